/** WCAG 2.3.1, measured on the stage's own pixels over four seconds at 60 Hz. */

import { expect, settle, takeOverFrames, test } from "./harness.js";

/** The largest area that flashes more than three times in any second, and the same for the stage's mean. */
function measureFlashes() {
  const canvas = document.querySelector("neuroid-lab").shadowRoot.querySelector(".stage canvas");
  const linear = Array.from({ length: 256 }, (_, byte) =>
    byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
  );
  const spacing = 7;
  const films = [];
  let calmedFrames = 0;
  for (let frame = 0; frame < 240; frame++) {
    nextFrames(1, 1000 / 60);
    if (canvas.parentElement.hasAttribute("calmed")) calmedFrames++;
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const picture = [];
    for (let y = 0; y < height; y += spacing) {
      for (let at = 4 * y * width; at < 4 * (y + 1) * width; at += 4 * spacing) {
        picture.push(0.2126 * linear[data[at]] + 0.7152 * linear[data[at + 1]] + 0.0722 * linear[data[at + 2]]);
      }
    }
    films.push(picture);
  }
  const flashes = (series) => {
    let [low, high, direction] = [series[0], series[0], 0];
    const swings = [];
    series.forEach((value, frame) => {
      [low, high] = [Math.min(low, value), Math.max(high, value)];
      const turn = direction <= 0 && value - low >= 0.1 ? 1 : direction >= 0 && high - value >= 0.1 ? -1 : 0;
      if (turn) [low, high, direction, swings[swings.length]] = [value, value, turn, frame];
    });
    return swings.some((frame, index) => swings[index + 6] - frame < 60);
  };
  const area = films[0].filter((_, probe) => flashes(films.map((picture) => picture[probe]))).length * spacing ** 2;
  const meanFlashes = flashes(films.map((picture) => picture.reduce((sum, value) => sum + value) / picture.length));
  return { area, meanFlashes, calmedFrames };
}

async function measure({ page, host }, attributes, data = {}) {
  await page.addInitScript(takeOverFrames);
  await host(`<neuroid-lab ${attributes} autoplay></neuroid-lab>`);
  await settle(page);
  await page.locator("neuroid-lab").evaluate((lab, data) => Object.keys(data).length && lab.run.set(data), data);
  return page.evaluate(measureFlashes);
}

const halves = Array.from({ length: 400 }, (_, unit) => (unit < 200 ? 1 : -1));

for (const speed of [8, 15, 60]) {
  const worst = {
    "threshold-1 spirals": [`experiment="spirals" threshold="1" width="48" height="48"`],
    "two-state spirals": [`experiment="spirals" states="2" threshold="1" theme="dark" width="100" height="100"`],
    "a synchronous 2-cycle": [`update="synchronous"`, { patterns: [halves], cue: Array(400).fill(1) }],
  };
  for (const [name, [attributes, data]] of Object.entries(worst)) {
    test(`${name} at ${speed} steps a second stays within three flashes`, async ({ page, host }) => {
      const { area, meanFlashes, calmedFrames } = await measure({ page, host }, `${attributes} speed="${speed}"`, data);
      expect([area < 148 * 148, meanFlashes, calmedFrames > 0]).toEqual([true, false, true]);
    });
  }
}

test("every preset keeps its full contrast, and is within the limit", async ({ page, host }) => {
  test.setTimeout(600_000);
  await host("");
  const experiments = await page.evaluate(() => Neuroid.ready.then(Neuroid.experiments));
  for (const link of experiments.flatMap(({ id, presets }) => presets.map((preset) => `#${id}?preset=${preset}`))) {
    const { area, meanFlashes, calmedFrames } = await measure({ page, host }, `link="${link}"`);
    expect.soft([area < 148 * 148, meanFlashes, calmedFrames], link).toEqual([true, false, 0]);
  }
});
