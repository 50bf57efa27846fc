/** WCAG 2.3.1, measured on the pixels of all a widget's canvases over four seconds at 60 Hz. */

import { expect, settle, takeOverFrames, test } from "./harness.js";

/** A quarter of the standard's field of 341×256 px. */
const LIMIT = 148 * 148;

/**
 * Of the pixels that flash more than three times in some second: their area on the stage, and the most in any field
 * of the page. Also whether any canvas's mean does so, and how the picture was calmed.
 */
function measureFlashes() {
  const lab = document.querySelector("neuroid-lab").shadowRoot.querySelector(".lab");
  const linear = Array.from({ length: 256 }, (_, byte) =>
    byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
  );
  const spacing = 7;

  class Series {
    low = Infinity;
    high = -Infinity;
    direction = 0;
    swings = [];
    flashes = false;

    add(value, frame) {
      this.low = Math.min(this.low, value);
      this.high = Math.max(this.high, value);
      const turn =
        this.direction <= 0 && value - this.low >= 0.1 ? 1 : this.direction >= 0 && this.high - value >= 0.1 ? -1 : 0;
      if (!turn) return;
      [this.low, this.high, this.direction] = [value, value, turn];
      this.swings.push(frame);
      if (frame - this.swings.at(-7) < 60) this.flashes = true;
    }
  }

  const watched = [...lab.querySelectorAll("canvas")].map((canvas) => {
    const box = canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((side) => Math.max(1, Math.round(side / spacing)));
    // Drawn small and without smoothing, it keeps single pixels.
    const samples = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    Object.assign(samples, { imageSmoothingEnabled: false, fillStyle: getComputedStyle(lab).backgroundColor });
    const series = Array.from({ length: width * height }, () => new Series());
    const it = { canvas, box, width, height, samples, series, mean: new Series(), isStale: true };
    // A canvas that has not been cleared has not changed.
    canvas.getContext("2d").clearRect = function (...area) {
      it.isStale = true;
      Object.getPrototypeOf(this).clearRect.apply(this, area);
    };
    return it;
  });
  const calmings = new Set();
  for (let frame = 0; frame < 240 && (frame === 0 || !isIdle()); frame++) {
    nextFrames(1, 1000 / 60);
    for (const space of lab.querySelectorAll("[calmed]"))
      calmings.add(`${space.closest(".stage") ? "stage" : "companion"} ${space.getAttribute("calmed")}`);
    for (const it of watched.filter(({ isStale }) => isStale)) {
      it.isStale = false;
      it.samples.fillRect(0, 0, it.width, it.height);
      it.samples.drawImage(it.canvas, 0, 0, it.width, it.height);
      const { data } = it.samples.getImageData(0, 0, it.width, it.height);
      let total = 0;
      it.series.forEach((series, probe) => {
        const at = 4 * probe;
        const luminance = 0.2126 * linear[data[at]] + 0.7152 * linear[data[at + 1]] + 0.0722 * linear[data[at + 2]];
        series.add(luminance, frame);
        total += luminance;
      });
      it.mean.add(total / it.series.length, frame);
    }
  }

  const flashing = watched.flatMap(({ canvas, box, width, series }) =>
    series.flatMap(({ flashes }, probe) =>
      flashes ? [{ x: box.x + spacing * (probe % width), y: box.y + spacing * Math.floor(probe / width), canvas }] : [],
    ),
  );
  let most = 0;
  for (const top of new Set(flashing.map(({ y }) => y))) {
    const places = flashing
      .filter(({ y }) => y >= top && y < top + 256)
      .map(({ x }) => x)
      .sort((a, b) => a - b);
    for (let first = 0, last = 0; last < places.length; last++) {
      while (places[last] - places[first] >= 341) first++;
      most = Math.max(most, last - first + 1);
    }
  }
  return {
    stageArea: flashing.filter(({ canvas }) => canvas.closest(".stage")).length * spacing ** 2,
    fieldArea: most * spacing ** 2,
    meanFlashes: watched.some(({ mean }) => mean.flashes),
    calmings: [...calmings],
  };
}

async function openPage({ page, host }) {
  await page.addInitScript(takeOverFrames);
  await host("");
}

/** In place of the page's last widget. */
async function measure(page, attributes, data = {}) {
  await page.evaluate((attributes) => {
    document.querySelector("neuroid-lab")?.run.close();
    document.body.innerHTML = `<neuroid-lab ${attributes} autoplay></neuroid-lab>`;
  }, attributes);
  await settle(page);
  await page.locator("neuroid-lab").evaluate((lab, data) => Object.keys(data).length && lab.run.set(data), data);
  const measured = await page.evaluate(measureFlashes);
  expect.soft(measured.fieldArea, attributes).toBeLessThan(LIMIT);
  expect.soft(measured.meanFlashes, attributes).toBe(false);
  return measured;
}

const halves = Array.from({ length: 400 }, (_, unit) => (unit < 200 ? 1 : -1));

const rasters = {
  "threshold-1 spirals": [`experiment="spirals" threshold="1" width="48" height="48"`],
  "two-state spirals": [`experiment="spirals" states="2" threshold="1" theme="dark" width="100" height="100"`],
  "a synchronous 2-cycle": [`update="synchronous"`, { patterns: [halves], cue: Array(400).fill(1) }],
};

for (const [name, [attributes, data]] of Object.entries(rasters)) {
  test(`${name} loses contrast, and stays within three flashes`, async ({ page, host }) => {
    test.slow();
    await openPage({ page, host });
    for (const speed of [8, 15, 60]) {
      const { stageArea, calmings } = await measure(page, `${attributes} speed="${speed}"`, data);
      expect(stageArea).toBeLessThan(LIMIT);
      expect(calmings).toContain("stage contrast");
    }
  });
}

const shapes = {
  "a shaken Kohonen sheet": "clustering?units=400&rate=1&reach=0.05&cooling=10000&speed=60",
  "a tangled Kohonen chain": "clustering?layout=chain&units=400&rate=1&reach=0.01&cooling=10000&speed=60",
  "bars that switch slowly": "winner?inhibition=2&drive=clamped&example=equal&speed=8",
  "bars that switch in every frame": "winner?inhibition=2&drive=clamped&example=equal&speed=60&theme=dark",
  "a ring of cells that all flip": "polarity?near=0&far=5&body=ring&inhibition=10&pattern=spot&speed=30",
  "a racing wing, with its units and traces": "wing?preset=quick&speed=60",
};

for (const [name, link] of Object.entries(shapes)) {
  test(`the picture of ${name} is slowed, and stays within three flashes`, async ({ page, host }) => {
    test.slow();
    await openPage({ page, host });
    expect((await measure(page, `link="#${link}"`)).calmings).toContain("stage pace");
  });
}

test("a slowed picture comes back to the true one once the run is paused", async ({ page, host }) => {
  await openPage({ page, host });
  await measure(page, `link="#${shapes["bars that switch slowly"]}"`);
  const pictures = await page.locator("neuroid-lab").evaluate(async (lab) => {
    const canvas = lab.shadowRoot.querySelector(".stage canvas");
    await lab.pause();
    nextFrames(360, 1000 / 60);
    const [rests, after] = [isIdle() && !canvas.parentElement.hasAttribute("calmed"), canvas.toDataURL()];
    // This makes it draw afresh.
    canvas.dispatchEvent(new Event("blur"));
    nextFrames(1, 5000);
    return { rests, isTrue: after === canvas.toDataURL() };
  });
  expect(pictures).toEqual({ rests: true, isTrue: true });
});

/** These experiments' presets redraw thin lines so fast that, left alone, they come to the limit or pass it. */
const MAY_BE_SLOWED = ["clustering", "forecast"];

test("presets are drawn as they are at their own pace, and are within the limit", async ({ page, host }) => {
  test.setTimeout(900_000);
  await openPage({ page, host });
  const experiments = await page.evaluate(() => Neuroid.ready.then(Neuroid.experiments));
  for (const [id, preset] of experiments.flatMap(({ id, presets }) => presets.map((preset) => [id, preset]))) {
    const link = `#${id}?preset=${preset}`;
    const { stageArea, calmings } = await measure(page, `link="${link}"`);
    expect.soft(stageArea, link).toBeLessThan(LIMIT);
    expect
      .soft(MAY_BE_SLOWED.includes(id) ? ["stage pace", "companion pace"] : [], link)
      .toEqual(expect.arrayContaining(calmings));
  }
});
