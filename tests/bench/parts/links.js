/** Links and scene files that are made to be costly. However long they take, they must not hold the page up. */

import { BLANK, visitWith } from "../browser.js";
import { experiments, largestPresets, sizes, wanted } from "../cases.js";
import { TASK_AIMS } from "../summary.js";
import { stroke } from "../widget.js";

export const aims = TASK_AIMS;

/** Settings that are no sizes, but multiply what a size costs. */
const COMBINED = [
  "#hopfield?width=128&height=128&random=10&cut=0.5&asymmetry=0.1&update=synchronous",
  "#hopfield?width=45&height=45&random=990&rule=storkey",
  "#hopfield?width=45&height=45&random=500&rule=projection&cut=0.5",
  "#capacity?study=errors&units=500&memories=1000&rule=storkey",
  "#capacity?study=census&units=20&memories=1000&diagonal=true",
  "#receptive-field?field=bank&spread=5&width=512&height=512",
  "#spirals?pattern=wheel&states=16&width=2048&height=2048",
  "#hopfield?sweep=overlap,noise:0..1:1000,hide:0..1:100,seeds:1",
  "#hopfield?sweep=overlap,noise:0..1:1000,hide:0..1:5,seeds:20",
];
const list = (count, item) => Array.from({ length: count }, (_, index) => item(index));
const noise = (count, size = 1) => list(count, () => Math.round(200 * Math.random() - 100) * (size / 100));
const ring = (units) => list(units, (to) => list(units, (from) => (from === (to + 1) % units ? -2 : 0)));
const dense = (units) => ({ weights: list(units, () => noise(units, 3 / Math.sqrt(units))), start: noise(units) });
const table = (rows, columns) => ({ inputs: list(rows, () => noise(columns)), targets: list(rows, (row) => row % 2) });
/** The most data that each experiment takes, or that fits in a link. */
const FILLED = [
  ["filter", "100,000 cells", { recurrent: true }, { signal: noise(100_000), kernel: noise(255, 0.002) }],
  ["filter", "nearly unstable", { recurrent: true, cells: 1000 }, { kernel: list(255, () => 0.99999 / 254) }],
  ["net", "1,024 units", {}, { weights: ring(1024), start: noise(1024) }],
  ["net", "24 units' basins", { activation: "tanh" }, dense(24)],
  ["net", "128 units' bifurcations", { activation: "tanh", analysis: "bifurcation" }, dense(128)],
  ["receptive-field", "1,000 strokes", { width: 512, height: 512 }, { strokes: list(1000, () => [1, 0, 0, 0.7, 0.7]) }],
  ["spirals", "2,048² cells", { width: 2048, height: 2048 }, { cells: list(2048 ** 2, (cell) => cell % 3) }],
  ["backprop", "a table of 1 MB", {}, table(5000, 20)],
  ["perceptron", "3,000 points", {}, table(3000, 20)],
];
const MAX_EDITS = 20_000;

/** Watches the beginning of whatever follows. A refusal is thrown, since it would mean that the case measures nothing. */
async function watch({ link, scene }) {
  const wait = () => new Promise((resolve) => setTimeout(resolve, 400));
  if (scene) await bench.open("#neuroid");
  await bench.longestTask();
  const opening = scene ? bench.lab().open(scene) : bench.open(link);
  const first = await bench.openingTask();
  await Promise.race([wait(), opening.then(wait)]);
  return { ...first, "longest task afterwards, ms": await bench.longestTask() };
}

/** A scene with as many edits as there can be, all alike: the stroke that was drawn, or else a change of a setting. */
function repeatEdit({ settings, count }) {
  const { run } = bench.lab();
  for (const { key } of settings) {
    if (run.scene().edits.length > 0) break;
    if (bench.lab().session.overrideOf(key)) continue;
    run.step(1);
    run.set(key, run.get(key));
  }
  const scene = run.scene();
  return scene.edits.length > 0 && JSON.stringify({ ...scene, edits: Array(count).fill(scene.edits[0]) });
}

async function withManyEdits(page, { link, settings }) {
  await page.evaluate((link) => bench.open(link), `${link}&step=1`);
  await stroke(page, 1);
  const scene = await page.evaluate(repeatEdit, { settings, count: MAX_EDITS });
  return scene ? page.evaluate(watch, { scene }) : {};
}

export default async function (isWanted) {
  const catalogue = await experiments();
  const largest = await largestPresets();
  const cases = [...largest, ...COMBINED.map((link) => ({ name: link, link }))];
  for (const { id, settings } of catalogue) {
    const link = largest.find((each) => each.id === id)?.link ?? `#${id}?seed=1`;
    const { key, default: usual } = settings.find((setting) => !Array.isArray(setting.default));
    cases.push({ name: `${id}, compared`, link: `${link}&compare=seed:2` });
    cases.push({ name: `${id}, swept`, link: `${link}&sweep=settled,${key}:${usual},seeds:100000` });
  }
  for (const [experiment, what, settings, data] of FILLED)
    cases.push({ name: `${experiment}, ${what}`, scene: JSON.stringify({ experiment, settings, data, step: 1000 }) });
  const rows = await visitWith(BLANK, wanted(cases, isWanted), (page, { link, scene }) =>
    page.evaluate(watch, scene ? { scene } : { link: `${link}&step=1000` }),
  );
  const sized = await sizes();
  const edited = catalogue.map(({ id, settings }) => ({
    name: `${id}, ${MAX_EDITS} edits`,
    link: sized.findLast((each) => each.id === id).link,
    settings,
  }));
  return [...rows, ...(await visitWith(BLANK, wanted(edited, isWanted), withManyEdits))];
}
