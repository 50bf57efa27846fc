/** On a phone, a swipe scrolls unless it starts on a handle, or on the stage with a brush chosen. */

import { expect, swipe, test, widget } from "./harness.js";

test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } });

/** Brings the canvas to the middle of the screen, and gives the page position at these shares of it. */
async function placeOn(canvas, across, down) {
  await canvas.evaluate((canvas) => canvas.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await canvas.boundingBox();
  return [x + across * width, y + down * height];
}

const scrolled = (page) => page.evaluate(() => scrollY);
const weightsPlot = (page) =>
  widget(page)
    .lab.locator("figure", { hasText: /weights/i })
    .locator("canvas")
    .last();

for (const [name, link, canvas, place] of [
  ["a plot of weights", "#polarity?step=0", weightsPlot, [0.9, 0.2]],
  ["the plane of a net that learns", "#perceptron?step=0", (page) => widget(page).stage, [0.85, 0.1]],
  ["the editor's sheet", "#net?step=0", (page) => widget(page).stage, [0.08, 0.9]],
]) {
  test(`a swipe over ${name} scrolls, and a tap edits`, async ({ page, site }) => {
    await page.goto(site.url + link);
    const { call } = widget(page);
    const before = await call("link");
    const [x, y] = await placeOn(canvas(page), ...place);
    const top = await scrolled(page);
    await swipe(page, [x, y], [x, y - 120]);
    await expect.poll(() => scrolled(page)).toBeGreaterThan(top + 50);
    expect(await call("link")).toBe(before);

    await page.goto("about:blank");
    await page.goto(site.url + link);
    await call("link");
    await page.touchscreen.tap(...(await placeOn(canvas(page), ...place)));
    await expect.poll(() => call("link")).not.toBe(before);
  });
}

test("a finger that rests on a plot of weights can then draw on it", async ({ page, site }) => {
  await page.goto(`${site.url}#polarity?step=0`);
  const { call } = widget(page);
  await call("link");
  const [x, y] = await placeOn(weightsPlot(page), 0.9, 0.2);
  const top = await scrolled(page);
  let first;
  const restFirst = async () => {
    await expect.poll(() => call("get", "profile")).not.toBe(null);
    first = await call("get", "profile");
  };
  await swipe(page, [x, y], [x - 60, y + 60], { restFirst });
  await expect.poll(() => call("get", "profile")).not.toEqual(first);
  expect(await scrolled(page)).toBe(top);
});

test("on the stage, a brush draws and Inspect scrolls", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  const { stage, state, button } = widget(page);
  const before = await state();
  const [x, y] = await placeOn(stage, 0.5, 0.8);
  const top = await scrolled(page);
  await swipe(page, [x, y], [x, y - 120]);
  const drawn = await state();
  expect(drawn).not.toEqual(before);
  expect(await scrolled(page)).toBe(top);
  await button("Inspect").tap();
  const [, later] = await placeOn(stage, 0.5, 0.8);
  await swipe(page, [x, later], [x, later - 120]);
  await expect.poll(() => scrolled(page)).toBeGreaterThan(top + 50);
  expect(await state()).toEqual(drawn);
});
