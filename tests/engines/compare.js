/** `npm run browsers`: every preset and fixture must give one result in Chromium, Firefox and WebKit. */

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { FIXTURE_STEPS, fixtures, results } from "../fixtures.js";
import { serve } from "../serve.js";
import { BROWSERS } from "./drivers.js";

const PRESET_STEPS = 200;
/** Here one differing bit would have grown to change everything. */
const CHAOTIC = ["#chaos?growth=3.9", "#net?preset=chaos"].map((source) => ({ name: source, source, steps: 10_000 }));
const { screenshots } = parseArgs({ options: { screenshots: { type: "string" } } }).values;

const released = fixtures.flatMap(({ file, link, scene, hashes }) => [
  { name: `${file}, link`, source: link, steps: FIXTURE_STEPS, hashes },
  // As text, since WebDriver need not keep every bit of a number.
  { name: `${file}, scene`, source: JSON.stringify(scene), steps: FIXTURE_STEPS, hashes },
]);

async function presetLinks(steps) {
  await Neuroid.ready;
  return Neuroid.experiments().flatMap(({ id, presets }) =>
    presets.map((preset) => {
      const run = Neuroid.open({ experiment: id, preset });
      const source = run.link();
      run.close();
      return { name: `${id}, ${preset}`, source, steps };
    }),
  );
}

async function drawn() {
  await Neuroid.ready;
  await document.querySelector("neuroid-lab").ready;
  for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame);
}

/** Browsers differ most in how they set MathML. */
function showEquation() {
  const equation = document.querySelector("neuroid-lab").shadowRoot.querySelector("math[display=block]");
  equation.scrollIntoView({ block: "center", behavior: "instant" });
}

/** Each experiment on the site, paused at one step so that the pictures can be compared. */
async function photograph(browser, name) {
  mkdirSync(screenshots, { recursive: true });
  const save = async (title) => writeFileSync(join(screenshots, `${title}-${name}.png`), await browser.screenshot());
  for (const id of await browser.evaluate(() => Neuroid.experiments().map(({ id }) => id))) {
    // The query makes each a new page, and not a change of fragment.
    await browser.goto(`${site.origin}/index.html?${id}#${id}?step=20`);
    await browser.evaluate(drawn);
    await save(id);
    await browser.evaluate(showEquation);
    await save(`${id}-equation`);
  }
}

// Ending by way of `exit` closes the browsers.
process.once("SIGINT", () => process.exit(130));
const blank = { body: '<!doctype html><script src="neuroid.js"></script>' };
const site = await serve(["dist"], new Map([["blank.html", blank]]));
const first = new Map();
let cases;
for (const [name, start] of Object.entries(BROWSERS)) {
  const browser = await start();
  try {
    await browser.goto(`${site.origin}/blank.html`);
    cases ??= [...(await browser.evaluate(presetLinks, PRESET_STEPS)), ...CHAOTIC, ...released];
    let agreeing = 0;
    for (const one of cases) {
      const found = await browser.evaluate(results, one);
      if (!first.has(one)) first.set(one, { ...found, hashes: one.hashes ?? found.hashes });
      const differing = Object.keys(found).filter((key) => !isDeepStrictEqual(found[key], first.get(one)[key]));
      if (differing.length === 0) agreeing++;
      else console.error(`${name} differs on ${one.name}: ${differing.join(", ")}`);
    }
    console.log(`${name} (${browser.version}): ${agreeing} of ${cases.length} agree`);
    if (agreeing < cases.length) process.exitCode = 1;
    if (screenshots) await photograph(browser, name);
  } finally {
    await browser.close();
  }
}
site.close();
