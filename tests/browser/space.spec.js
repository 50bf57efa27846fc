/** The tools of the experiments on grids, and the user's work in them. */

import { drag, expect, test, widget } from "./harness.js";

test.use({ reducedMotion: "reduce", hasTouch: true });

test("a tap cuts the animal in two, and both pieces grow whole", async ({ page, site }) => {
  await page.goto(`${site.url}#polarity?step=8`);
  const { stage, status, state, call, button } = widget(page);
  const whole = await state();
  await button("Cut in two").click();
  await stage.tap();
  await expect(status).toContainText("The upper piece lacks 10 cells, and the lower 10.");
  await call("step", 30);
  expect(await state()).toEqual([...whole, ...whole]);
});

test("a drag across a wave leaves two spirals", async ({ page, site }) => {
  await page.goto(`${site.url}#spirals?preset=wave&step=30`);
  const { call, cell, button } = widget(page);
  await button("Cut").click();
  await drag(page, await cell(40, 80, 160), await cell(90, 80, 160));
  await call("step", 200);
  expect(await call("read", "cores")).toBe(2);
});

test("a preset is tried out on the user's picture", async ({ page, site }) => {
  await page.goto(`${site.url}#receptive-field`);
  const { call, button } = widget(page);
  await call("set", { width: 3, height: 1, image: [-128, 0, 127] });
  await button("Gabor").click();
  await expect.poll(() => call("get", "field")).toBe("gabor");
  expect(await call("read", "input")).toEqual([-128, 0, 127]);
});
