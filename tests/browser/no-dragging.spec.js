/** Whatever a drag does can be done by taps alone and by keys alone (WCAG 2.5.7 and 2.1.1). */

import { changedCells, expect, test, widget } from "./harness.js";

/** Each panel that has handles or links to drag. */
const DRAGGABLE = [
  ["receptive-field", "Picture and response"],
  ["coarse-coding", "Fields"],
  ["diffusion", "Excitation"],
  ["rabies", "The map"],
  ["net", "The net", "link"],
  ["net", "The net"],
  ["net", "Phase plane"],
  ["neuroid", "Inputs, weights", "link"],
  ["neuroid", "Inputs, weights"],
  ["attractor", "Each colour"],
  ["winner", "Outputs, as bars"],
  ["ring", "The ring", "link"],
  ["wing", "The insect"],
  ["perceptron", "Where the unit fires"],
  ["perceptron", "The net", "link"],
  ["backprop", "What the net answers"],
  ["backprop", "What each unit", "link"],
  ["leg", "From above"],
  ["leg", "The net", "link"],
  ["event-selection", "Your box"],
  ["event-selection", "What each unit", "link"],
  ["forecast", "The net", "link"],
];

async function open(page, attributes, title) {
  await page.evaluate((attributes) => {
    document.querySelector("neuroid-lab")?.run.close();
    document.body.innerHTML = `<neuroid-lab ${attributes}></neuroid-lab>`;
  }, attributes);
  const lab = widget(page);
  await lab.call("status");
  const canvas = title ? lab.lab.locator(`canvas[aria-label^="${title}"]`).first() : lab.stage;
  await canvas.scrollIntoViewIfNeeded();
  await expect.poll(() => canvas.evaluate((it) => it.width === it.clientWidth)).toBe(true);
  const keys = async (keys) => {
    for (const key of keys.split(" ")) await canvas.press(key);
  };
  /** The scene as it would be saved. */
  const scene = async () => JSON.stringify(await lab.call("scene"));
  return { ...lab, canvas, keys, scene, spoken: canvas.locator("+ [aria-live]") };
}

/** Where on the canvas the keyboard's ring was last drawn. */
function noteRings() {
  const { arc } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.arc = function (x, y, ...rest) {
    this.canvas.ring = { x, y };
    arc.call(this, x, y, ...rest);
  };
}

test.use({ hasTouch: true });

test("every handle and link moves by keys, and by two taps", async ({ page, host }) => {
  test.setTimeout(600_000);
  await page.addInitScript(noteRings);
  await host("");
  for (const [id, title, kind] of DRAGGABLE) {
    const { lab, canvas, keys, scene, call, spoken, button } = await open(page, `experiment="${id}"`, title);
    const [before, name] = [await scene(), `${id}, ${title}`];
    const ring = () =>
      canvas.evaluate(
        (it) => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => resolve(it.ring)))),
      );
    await keys(kind === "link" ? "p" : "n");
    await expect(spoken, name).toContainText(kind === "link" ? "weight" : " at ");
    const [position, { width, height }] = [await ring(), await canvas.boundingBox()];
    const [isLeft, isHigh] = [position.x < width / 2, position.y < height / 2];
    await keys(
      `Shift+Alt+Arrow${isLeft ? "Right" : "Left"} Shift+Arrow${isLeft ? "Right" : "Left"} Shift+Arrow${isHigh ? "Down" : "Up"}`,
    );
    expect.soft(await scene(), `${name}, by keys`).not.toBe(before);
    while (await call("undo"));

    await lab
      .locator("figure", { has: page.locator(`canvas[aria-label^="${title}"]`) })
      .first()
      .getByRole("button")
      .tap();
    await lab.getByRole("checkbox", { name: "Drag with two taps" }).tap();
    await button("Close").tap();
    await canvas.tap({ position });
    expect.soft(await scene(), `${name}, after one tap`).toBe(before);
    await canvas.tap({ position: { x: position.x + (isLeft ? 30 : -30), y: position.y + (isHigh ? 40 : -40) } });
    expect.soft(await scene(), `${name}, by taps`).not.toBe(before);
    await call("undo");
    expect.soft(await scene(), `${name}, after one undo`).toBe(before);
  }
});

test("taps alone add, link, reweigh, move and delete in the net editor", async ({ page, host }) => {
  await host("");
  const { canvas, button, call } = await open(page, 'experiment="net" preset="blank"');
  const tap = async (...points) => {
    const { width, height } = await canvas.boundingBox();
    const scale = Math.min(width / 12, height / 9);
    for (const [x, y, rise = 0] of points)
      await canvas.tap({ position: { x: width / 2 + (x - 6) * scale, y: height / 2 + (y - 4.5) * scale - rise } });
  };
  await tap([3, 4.5], [9, 4.5]);
  await button("Link").tap();
  await tap([3, 4.5], [9, 4.5]);
  await button("Add or move").tap();
  await button("Drag with two taps").tap();
  await tap([6, 4.11], [6, 4.11, 50], [9, 4.5], [9, 7]);
  expect((await call("get", "weights"))[1][0]).toBeCloseTo(2, 1);
  expect((await call("get", "places"))[1]).toEqual([expect.closeTo(9, 0), expect.closeTo(7, 0)]);
  // A first tap is given up when the tool changes.
  await tap([9, 7]);
  await button("Delete").tap();
  await tap([3, 4.5], [3, 4.5]);
  expect(await call("get", "names")).toEqual(["2"]);
});

test("two taps make a brush's stroke, and one tap a dot again once that is switched off", async ({ page, host }) => {
  await host("");
  const { button, cell, state } = await open(page, 'experiment="hopfield"');
  const before = await state();
  await button("Drag with two taps").tap();
  await page.touchscreen.tap(...(await cell(2, 1)));
  await page.touchscreen.tap(...(await cell(5, 1)));
  await button("Drag with two taps").tap();
  await page.touchscreen.tap(...(await cell(0, 3)));
  expect(changedCells(before, await state())).toEqual([22, 23, 24, 25, 60]);
});

test("a zoom takes two taps, or two presses of Enter", async ({ page, host }) => {
  await host("");
  const { canvas, button, keys, call } = await open(page, 'experiment="chaos"');
  const width = async () => call("get", "window").then(([left, right]) => right - left);
  await button("Zoom in").tap();
  await canvas.tap({ position: { x: 100, y: 50 } });
  await canvas.tap({ position: { x: 250, y: 200 } });
  const tapped = await width();
  expect(tapped).toBeLessThan(1);
  await keys("Escape ArrowLeft Enter Alt+ArrowLeft Alt+ArrowUp Enter");
  expect(await width()).toBeCloseTo(tapped / 10, 2);
});

test("the keyboard walks through the links, changes one in tenths, and deletes it", async ({ page, host }) => {
  await host("");
  const { keys, spoken, call, button } = await open(page, 'experiment="net"');
  await keys("n n n n");
  await expect(spoken).toHaveText("Link 2 of 3, weight −2.5");
  await keys("Shift+ArrowUp Shift+ArrowUp Shift+Alt+ArrowDown");
  await expect(spoken).toHaveText("Link 2 of 3, weight −3.3");
  expect(await call("get", "weights")).toEqual([
    [2.5, -3.3],
    [2, 0],
  ]);
  await button("Delete").press("Enter");
  await keys("Enter");
  expect(await call("get", "weights")).toEqual([
    [2.5, 0],
    [2, 0],
  ]);
});
