/** The learning matrix, Red Riding Hood and the leg, under a finger. */

import { expect, swipe, test, widget } from "./harness.js";

test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } });

/** The page position at these shares of the stage. */
async function placeOn(stage, across, down) {
  const { x, y, width, height } = await stage.boundingBox();
  return [x + across * width, y + down * height];
}

for (const id of ["learning-matrix", "riding-hood", "leg"]) {
  test(`a swipe over the stage of ${id} scrolls, and a tap edits`, async ({ page, site }) => {
    await page.goto(`${site.url}#${id}?step=0`);
    const { stage, call } = widget(page);
    const before = await call("link");
    await page.touchscreen.tap(...(await placeOn(stage, 0.37, 0.15)));
    await expect.poll(() => call("link")).not.toBe(before);

    const tapped = await call("link");
    const [x, y] = await placeOn(stage, 0.8, 0.7);
    const top = await page.evaluate(() => scrollY);
    await swipe(page, [x, y], [x, y - 120]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(top + 50);
    expect(await call("link")).toBe(tapped);
  });
}

test("a nine whose inputs are revived one by one is a nine", async ({ page, site }) => {
  await page.goto(`${site.url}#learning-matrix?preset=digits&memory=10&dead=6`);
  const { stage, status, button, call } = widget(page);
  await button("Kill").tap();
  for (let input = 14; input >= 9; input--) {
    await page.touchscreen.tap(...(await placeOn(stage, 0.14 + (0.5 * (input + 0.5)) / 15, 0.11)));
    await expect.poll(async () => (await call("read", "state"))[9]).toBe(24 - input);
  }
  await expect(status).toContainText("Recognised: 9, with a sum of 15 out of 15.");
});
