/** The user's work in the experiments on memory, and their saved figures. */

import { readFileSync } from "node:fs";
import { changedCells, drag, expect, test, widget } from "./harness.js";

test.use({ reducedMotion: "reduce", hasTouch: true });

test("a drawing outlasts the rule and the noise, and is recalled once stored", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield`);
  const { lab, state, call, cell, button, status } = widget(page);
  await button("Clear").click();
  await drag(page, await cell(2, 2), await cell(17, 17));
  const drawing = await state();
  await lab.getByRole("combobox", { name: "Learning rule" }).selectOption("projection");
  await expect(button("Discard drawing")).toBeVisible();
  expect(await state()).toEqual(drawing);

  const noise = lab.getByRole("slider", { name: "Noise" });
  await noise.press("End");
  await expect.poll(async () => changedCells(drawing, await state()).length).toBe(400);
  await noise.press("Home");
  await expect.poll(state).toEqual(drawing);

  await button("Store").click();
  await expect(button("Choose memory 7")).toHaveAttribute("aria-pressed", "true");
  await call("set", "noise", 0.2);
  await call("relax");
  await expect(status).toContainText("Recalled: memory 7.");
});

test("picks outlast the aim, which turns the optimum round", async ({ page, site }) => {
  await page.goto(`${site.url}#assignment?step=0`);
  const { lab, cell, call, status } = widget(page);
  await expect(status).toContainText("has not begun");
  await page.touchscreen.tap(...(await cell(0, 0, 6)));
  await expect(status).toContainText("You have 10 with 1 of 6.");
  await lab.getByRole("combobox", { name: "Aim" }).selectOption("least");
  await call("relax");
  await expect(status).toContainText("and nothing costs less. You have 10 with 1 of 6.");
});

test("the saved memories have their bars and their warnings", async ({ page, host }) => {
  await host('<neuroid-lab experiment="hopfield" preset="letters" rule="storkey" theme="light"></neuroid-lab>');
  const { lab, call, button } = widget(page);
  const unstable = (await call("read", "stable")).filter((isStable) => !isStable).length;
  const overlaps = await call("read", "overlaps");
  expect(unstable).toBeGreaterThan(0);
  await lab.getByRole("button", { name: "Numbers and export: Memories" }).click();
  const save = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
    return readFileSync(await download.path());
  };

  const svg = String(await save("Save SVG"));
  expect(svg).toContain(">not stable</text>");
  // One more stands in the legend.
  expect(svg.match(/>!<\/text>/g)).toHaveLength(unstable + 1);
  const bars = await page.evaluate((svg) => {
    document.body.insertAdjacentHTML("beforeend", svg);
    const shapes = document.querySelectorAll('body > svg [fill="rgb(31,95,198)"]');
    return [...shapes]
      .map((shape) => shape.getBBox())
      .filter(({ height }) => height === 4)
      .map(({ width }) => width);
  }, svg);
  expect(bars).toEqual(overlaps.map((overlap) => expect.closeTo(90 * overlap, 1)));

  const png = await save("Save PNG");
  const markArea = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      const pixels = new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer);
      const accent = 0xff6b25c9;
      return pixels.filter((pixel) => pixel === accent).length / (image.width / 640) ** 2;
    },
    [...png],
  );
  // A mark is a disc of about 165 square pixels, less its exclamation mark.
  expect(markArea / (unstable + 1)).toBeGreaterThan(110);
  expect(markArea / (unstable + 1)).toBeLessThan(170);
});
