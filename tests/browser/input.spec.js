import { changedCells, drag, expect, test, widget } from "./harness.js";

const page20 = '<neuroid-lab experiment="hopfield"></neuroid-lab><div style="height: 2000px"></div>';

for (const deviceScaleFactor of [1, 1.25, 2, 3]) {
  test.describe(`at pixel ratio ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor });

    test("a click and a drag hit the same cells, and a stroke is one undo", async ({ page, host }) => {
      await host(page20);
      const { cell, state, button, stage } = widget(page);
      const before = await state();
      await page.mouse.click(...(await cell(19, 7)));
      expect(changedCells(before, await state())).toEqual([7 * 20 + 19]);
      await button("Undo").click();
      await drag(page, await cell(19, 7), await cell(14, 7), 2);
      expect(changedCells(before, await state())).toEqual([154, 155, 156, 157, 158, 159]);
      await page.keyboard.press("Control+z");
      expect(await state()).toEqual(before);
      expect(await stage.evaluate((canvas) => canvas.width / canvas.clientWidth)).toBeCloseTo(deviceScaleFactor, 2);
    });
  });
}

test("under a slide's scale the canvas is sharp, follows the scale, and is hit in the right cell", async ({
  page,
  host,
}) => {
  await host(`<div id="slide" style="width: 400px; transform: scale(1.5); transform-origin: 0 0">
    <neuroid-lab experiment="hopfield" controls="minimal"></neuroid-lab></div>`);
  const { stage, cell, state } = widget(page);
  const sharpness = () => stage.evaluate((canvas) => canvas.width / canvas.clientWidth);
  await expect.poll(sharpness).toBeCloseTo(1.5, 2);
  for (const scale of [1, 2]) {
    await page
      .locator("#slide")
      .evaluate(({ style }, scale) => style.setProperty("transform", `scale(${scale})`), scale);
    await expect.poll(sharpness).toBeCloseTo(scale, 2);
  }
  const before = await state();
  await page.mouse.click(...(await cell(19, 7)));
  expect(changedCells(before, await state())).toEqual([7 * 20 + 19]);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 700 } });

  test("a brush does not scroll the page, and any other swipe does", async ({ page, host, context }) => {
    await host(`<meta name="viewport" content="width=device-width">${page20}`);
    const { cell, state, button } = widget(page);
    const [before, device] = [await state(), await context.newCDPSession(page)];
    const swipe = async () => {
      const [x, y] = await cell(10, 15);
      for (const [move, type] of ["touchStart", ...Array(8).fill("touchMove"), "touchEnd"].entries()) {
        await device.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: type === "touchEnd" ? [] : [{ x, y: y - 15 * move }],
        });
      }
    };
    await swipe();
    const drawn = await state();
    expect([changedCells(before, drawn).length > 5, await page.evaluate(() => scrollY)]).toEqual([true, 0]);
    await button("Inspect").evaluate((button) => button.click());
    await swipe();
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
    expect(await state()).toEqual(drawn);
  });
});

test("the wheel scrolls the page over a stage", async ({ page, host }) => {
  await host(page20);
  await widget(page).stage.hover();
  await page.mouse.wheel(0, 200);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
});

test("the keyboard inspects, flips and drags as the pointer does", async ({ page, host }) => {
  await host(page20);
  const { lab, stage, state } = widget(page);
  const before = await state();
  await stage.focus();
  for (const key of ["ArrowRight", "ArrowUp", "Enter", "ArrowUp"]) await page.keyboard.press(key);
  await expect(lab.getByRole("status").last()).toContainText("Unit at column 11, row 8");
  await page.keyboard.down("Shift");
  for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await page.keyboard.up("Shift");
  expect(changedCells(before, await state())).toEqual([169, 170, 171, 191]);
  await page.keyboard.press("Control+z");
  expect(changedCells(before, await state())).toEqual([191]);
});

test("walls are painted and the goal is dragged, and the path follows at once", async ({ page, host }) => {
  await host('<neuroid-lab experiment="diffusion" width="21" height="24"></neuroid-lab>');
  const { cell, call, status, button } = widget(page);
  const goal = (await call("read", "path")).at(-1);
  await drag(page, await cell(71.5, 36, 100), await cell(90, 10, 100));
  expect((await call("read", "path")).at(-1)).toBeLessThan(goal - 42);
  await drag(page, await cell(50, 3, 100), await cell(50, -5, 100));
  await drag(page, await cell(50, 3, 100), await cell(50, 102, 100));
  await expect(status).toContainText("No path");
  await button("Erase").click();
  await drag(page, await cell(45, 50, 100), await cell(55, 50, 100));
  await expect(status).toContainText("Path found");
});

test("points, layers and a drawn weight are edited by hand", async ({ page, host }) => {
  await host('<neuroid-lab experiment="backprop" layers="1"></neuroid-lab>');
  const { lab, cell, call, state, button } = widget(page);
  await page.mouse.click(...(await cell(17, 1)));
  const added = (await call("get", "inputs")).at(240);
  await drag(page, await cell(17, 1), await cell(4, 1));
  expect((await call("get", "inputs")).at(240)).toEqual([expect.closeTo(-0.75, 0), added[1]]);
  await button("Delete").click();
  await page.mouse.click(...(await cell(4, 1)));
  expect(await call("get", "inputs")).toHaveLength(240);

  const [before, { x, y, width, height }] = [
    await state(),
    await lab.locator(".companions canvas").first().boundingBox(),
  ];
  const link = [x + 0.7 * width, y + (3.1 / 6.8) * height];
  await drag(page, link, [link[0], link[1] - 50]);
  expect(changedCells(before, await state())).toEqual([3]);
  expect((await state())[3]).toBeCloseTo(before[3] + 1, 1);

  for (const name of ["Add a unit to layer 1", "Add a layer", "Add a unit to layer 2", "Remove layer 1"])
    await button(name).click();
  expect(await call("get", "layers")).toEqual([3]);
});
