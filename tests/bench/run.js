/** `npm run bench`, or one part (`races`, `frames`, `drags`, `start`, `memory`) for names with a word: `-- races spirals`. */

import { readdirSync } from "node:fs";
import { chromium } from "@playwright/test";
import { build } from "esbuild";
import { exposeWasmMemory, launchOptions, serve } from "../serve.js";

const [part, word = ""] = process.argv.slice(2);
const isWanted = (name) => name.includes(word);
const site = await serve(["dist", "node_modules/@tensorflow/tfjs-backend-wasm/dist"]);
const browser = await chromium.launch(launchOptions);
site.pages.set("blank.html", { body: '<!doctype html><script src="neuroid.js"></script>' });

async function visit(path, measure, prepare = exposeWasmMemory) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 900 } });
  await page.addInitScript(prepare);
  await page.goto(`${site.origin}/${path}`);
  const result = await measure(page);
  await page.close();
  return result;
}

/** A run that rests is restarted, so that every frame has something to draw. */
async function countFrames(restarts = true) {
  const lab = document.querySelector("neuroid-lab");
  await lab.ready;
  const gaps = [];
  for (let frame = 0, last; frame < 110; frame++) {
    const time = await new Promise(requestAnimationFrame);
    if (frame >= 20) gaps.push(time - last);
    if (restarts && !lab.shadowRoot.querySelector("[aria-label=Pause]")) lab.run.restart();
    last = time;
  }
  const total = gaps.reduce((sum, gap) => sum + gap);
  return { "frames/s": Math.round((1000 * gaps.length) / total), "longest frame, ms": Math.round(Math.max(...gaps)) };
}

function noteFirstPicture() {
  const { fill } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fill = function () {
    globalThis.firstPicture ??= new Promise((resolve) => setTimeout(() => resolve(performance.now())));
    fill.call(this);
  };
}

const parts = {
  async races() {
    const rows = [];
    for (const file of readdirSync("tests/bench/races").filter(isWanted)) {
      const contents = `import { race } from "./race.js"; import races from "./races/${file}"; globalThis.start = (index) => race(races.slice(index, index + 1));`;
      const external = ["fs", "path", "os", "worker_threads", "perf_hooks"];
      const { outputFiles } = await build({
        stdin: { contents, resolveDir: "tests/bench" },
        bundle: true,
        write: false,
        logLevel: "error",
        external,
      });
      // A page for each race keeps what the compiler learnt in one from slowing a peer in the next.
      for (let index = 0, found; found?.length !== 0; index++) {
        const measure = (page) =>
          page.addScriptTag({ content: outputFiles[0].text }).then(() => page.evaluate(`start(${index})`));
        found = await visit("blank.html", measure);
        rows.push(...found);
      }
    }
    return rows;
  },

  async frames() {
    const experiments = await visit("blank.html", (page) =>
      page.evaluate(() => Neuroid.ready.then(Neuroid.experiments)),
    );
    const presets = experiments.flatMap(({ id, presets }) => presets.map((preset) => `#${id}?preset=${preset}`));
    const largest = [
      "#spirals?width=1024&height=1024&speed=60",
      "#spirals?width=2048&height=2048&speed=60",
      "#diffusion?layout=obstacles&width=512&height=512",
      "#hopfield?width=128&height=128",
      "#backprop?preset=spirals&layers=64,64",
      "#ring?length=64&speed=60",
    ];
    const rows = [];
    for (const link of [...presets, ...largest].filter(isWanted))
      rows.push({ link, ...(await visit(link, (page) => page.evaluate(countFrames))) });
    return rows;
  },

  /** One pointer move in every frame, on the part of the page that is named. */
  async drags() {
    const weights = Array.from({ length: 50 }, (_, to) =>
      Array.from({ length: 50 }, (_, from) => Math.sin(to * from + to + 1) / 3),
    );
    const drags = [
      ["a unit of a fully linked 50-unit net", { weights, start: weights[1] }, "#net", ".stage canvas", [0.5, 0.145]],
      ["a weight, with basins", {}, "#net?preset=flip-flop", ".stage canvas", [0.5, 0.465]],
      ["a weight, with a bifurcation diagram", {}, "#net?preset=chaos", ".stage canvas", [0.5, 0.465]],
      [
        "a field's spread on a 512² picture",
        {},
        "#receptive-field?width=512&height=512",
        ".controls [type=range]",
        [0.5, 0.5],
      ],
      ["the attractor's offset", {}, "#attractor", ".controls [type=range]", [0.5, 0.5]],
      ["the growth in chaos", {}, "#chaos", ".controls [type=range]", [0.9, 0.5]],
    ];
    const rows = [];
    for (const [what, data, link, selector, [across, down]] of drags.filter((drag) => isWanted(drag[2]))) {
      const measure = async (page) => {
        await page.locator("neuroid-lab").evaluate((lab, data) => lab.ready.then(() => lab.run.set(data)), data);
        await page.waitForTimeout(1000);
        const { x, y, width, height } = await page.locator(selector).first().boundingBox();
        await page.mouse.move(x + across * width, y + down * height);
        await page.mouse.down();
        const counting = page.evaluate(countFrames, false);
        // Each move returns once the page has taken it, which happens once in a frame.
        for (let move = 0; move < 120; move++)
          await page.mouse.move(
            x + across * width + 25 * Math.sin(move / 9),
            y + down * height + 25 * Math.cos(move / 9),
          );
        return counting;
      };
      rows.push({ drag: what, ...(await visit(link, measure)) });
    }
    return rows;
  },

  async start() {
    const sinceScript = async (page) => {
      await page.waitForFunction(() => globalThis.firstPicture);
      const script = `${site.origin}/neuroid.js`;
      return page.evaluate(
        async (name) => (await firstPicture) - performance.getEntriesByName(name)[0].responseEnd,
        script,
      );
    };
    const times = [];
    for (let round = 0; round < 7; round++) times.push(Math.round(await visit("", sinceScript, noteFirstPicture)));
    times.sort((a, b) => a - b);
    return [{ work: "first picture after the script's arrival, ms", median: times[3], worst: times[6] }];
  },

  async memory() {
    const useHard = async () => {
      const lab = document.querySelector("neuroid-lab");
      await lab.ready;
      for (let round = 1; round <= 60; round++) {
        lab.run.step(100);
        if (round % 4 === 0) lab.run.seek(lab.run.status().step - 30);
        if (round % 20 === 0) lab.run.set("seed", round);
        await new Promise(requestAnimationFrame);
      }
      return Math.round(wasmBytes() / 2 ** 20);
    };
    const rows = [];
    for (const link of [
      "#spirals?width=2048&height=2048",
      "#diffusion?width=512&height=512",
      "#hopfield?width=128&height=128",
      "#receptive-field?width=512&height=512",
      "#polarity?preset=coral&width=512&height=512",
      "#rabies?width=512&height=512",
      "#ising?width=1024&height=1024",
    ]) {
      rows.push({ link, "wasm memory, MB": await visit(link, (page) => page.evaluate(useHard)) });
    }
    return rows;
  },
};

console.log(`Chromium ${browser.version()}`);
for (const name of part ? [part] : Object.keys(parts)) console.table(await parts[name]());
await browser.close();
site.close();
