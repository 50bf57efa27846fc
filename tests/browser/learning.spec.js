import { expect, test, widget } from "./harness.js";

/** Opens a paused experiment, and sets data as a script does. */
async function openWith(page, url, data) {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(url);
  const lab = widget(page);
  if (data) await lab.call("set", data);
  return lab;
}

/** For `addInitScript`: keeps all text that canvases are given. */
function recordTexts() {
  globalThis.texts = [];
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    globalThis.texts.push(text);
    fillText.call(this, text, ...place);
  };
}

test("Step goes through slow motion one phase at a time", async ({ page, site }) => {
  const { button, status } = await openWith(page, `${site.url}#backprop?preset=slow`);
  for (const phase of ["forward to layer 1", "forward to the output", "the output's error"]) {
    await button("Step").click();
    await expect(status).toContainText(phase);
  }
  await button("Step back").click();
  await expect(status).toContainText("forward to the output");
});

test("a click changes an imported table only once a tool is chosen", async ({ page, site }) => {
  const inputs = [
    [0, 0],
    [0, 10],
    [10, 0],
    [10, 10],
  ];
  const table = { inputs, targets: ["a", "b", "c", "a"], names: ["width", "height", "kind"] };
  const { button, call, stage } = await openWith(page, `${site.url}#backprop`, table);
  const rows = async () => (await call("table", "data")).rows.map((row) => row.slice(0, 2));
  await expect(button("Inspect")).toHaveAttribute("aria-pressed", "true");
  await stage.click();
  expect(await rows()).toEqual(inputs);
  await button("Move").click();
  await stage.click();
  expect(await rows()).not.toEqual(inputs);
});

test("ticks tell close values apart, and a dated series has dates", async ({ page, site }) => {
  await page.addInitScript(recordTexts);
  const values = Array.from({ length: 120 }, (_, month) => 101_325 + 3 * Math.sin(month));
  const dates = values.map((_, month) => new Date(Date.UTC(1990, month)).toISOString().slice(0, 7));
  await openWith(page, `${site.url}#forecast`, { values, dates });
  await expect
    .poll(() => page.evaluate(() => globalThis.texts))
    .toEqual(expect.arrayContaining(["101,324", "101,326", "1996", "1998"]));
});
