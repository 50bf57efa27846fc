/** The short cuts that drawing takes must end in the picture that a newly opened widget shows. */

import { expect, settle, takeOverFrames, test, widget } from "./harness.js";

test.beforeEach(({ page }) => page.addInitScript(takeOverFrames));

const CLASSES = '<neuroid-lab experiment="backprop" preset="classes"></neuroid-lab>';

/** Keeps the pixels of each canvas, and returns the largest difference of each from the last call. */
function differences() {
  const canvases = [...document.querySelector("neuroid-lab").shadowRoot.querySelectorAll("canvas")];
  const pictures = canvases.map((canvas) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.fillRect(0, 0, canvas.width, canvas.height);
    copy.drawImage(canvas, 0, 0);
    return copy.getImageData(0, 0, canvas.width, canvas.height).data;
  });
  const before = globalThis.pictures ?? pictures;
  globalThis.pictures = pictures;
  return pictures.map((pixels, index) =>
    pixels.reduce((most, byte, at) => Math.max(most, Math.abs(byte - before[index][at])), 0),
  );
}

/** Frames a second apart give the flash guard no cause to act. */
async function change(page, work) {
  await page.evaluate(`{ const lab = document.querySelector("neuroid-lab"); ${work} }`);
  await page.evaluate(() => nextFrames(1, 1000));
}

/** Each look at the clock finds that five milliseconds have passed. */
function slowDown() {
  const { now } = performance;
  let lost = 0;
  performance.now = () => now() + ++lost * 5;
}

const CHANGES = {
  "more training": "lab.run.step(1)",
  "other points": 'lab.run.set("seed", 5); lab.run.step(3)',
  "the other theme": 'lab.setAttribute("theme", "dark")',
  "another width": 'lab.style.width = "700px"',
};

for (const [name, work] of Object.entries(CHANGES)) {
  test(`points that stood still are drawn rightly after ${name}`, async ({ page, host }) => {
    await host(CLASSES);
    await settle(page);
    for (let step = 0; step < 3; step++) await change(page, "lab.run.step(1)");
    await change(page, work);
    await settle(page);
    await page.evaluate(differences);
    await change(
      page,
      'const copy = lab.cloneNode(); copy.removeAttribute("preset"); copy.removeAttribute("experiment"); copy.setAttribute("link", lab.run.link()); lab.replaceWith(copy)',
    );
    await settle(page);
    const [stage] = await page.evaluate(differences);
    // Blending twice rounds twice.
    expect(stage).toBeLessThanOrEqual(4);
  });
}

test("on a slow machine the stage is drawn in every frame, and the other panels in turn", async ({ page, host }) => {
  await host(CLASSES);
  await settle(page);
  await page.evaluate(differences);
  await page.evaluate(slowDown);
  const drawn = [];
  for (let frame = 0; frame < 4; frame++) {
    await change(page, "lab.run.step(1)");
    drawn.push((await page.evaluate(differences)).map((difference) => difference > 0));
  }
  const panels = drawn[0].map((_, panel) => drawn.filter((frame) => frame[panel]).length);
  expect(drawn.map((frame) => frame.filter(Boolean).length)).toEqual([2, 2, 2, 2]);
  expect(panels[0]).toBe(4);
  expect(Math.min(...panels)).toBeGreaterThan(0);
});

test("a change of theme waits for no frame, since printing draws none", async ({ page, host }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await host(CLASSES);
  await settle(page);
  await page.evaluate(differences);
  await page.emulateMedia({ colorScheme: "light" });
  await expect.poll(async () => Math.min(...(await page.evaluate(differences)))).toBeGreaterThan(50);
});

test("on a slow machine the text follows a playing run less often, and is right once it rests", async ({
  page,
  host,
}) => {
  await host('<neuroid-lab experiment="backprop" preset="classes" autoplay></neuroid-lab>');
  await settle(page);
  await page.evaluate(slowDown);
  const nextFrame = () =>
    widget(page).lab.evaluate((lab) => {
      nextFrames(1, 1000 / 60);
      return [lab.shadowRoot.querySelector(".timeline").textContent.trim(), lab.session.view.status.step];
    });
  const frames = [];
  for (let frame = 0; frame < 30; frame++) frames.push(await nextFrame());
  const distinct = (column) => new Set(frames.map((frame) => frame[column])).size;
  expect(distinct(0)).toBeGreaterThan(1);
  expect(2 * distinct(0)).toBeLessThan(distinct(1));
  await page.evaluate(() => nextFrames(400, 1000 / 60));
  expect(await page.evaluate(() => isIdle())).toBe(true);
  const { step, text } = await widget(page).call("status");
  await expect(widget(page).lab.locator(".timeline")).toHaveText(`epoch ${step}`);
  await expect(widget(page).status).toContainText(text);
});
