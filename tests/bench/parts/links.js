/** Links and scene files that are made to be costly. However long they take, they must not hold the page up. */

import { BLANK, visitWith } from "../browser.js";
import { experiments, largestPresets, sizes, wanted } from "../cases.js";
import { RESPONSIVE } from "../summary.js";
import { stroke } from "../widget.js";

export const aims = { "longest task, ms": RESPONSIVE };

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
const MOST_EDITS = 20_000;

/** Opens the link, and then drops the scene on it if there is one. It watches the beginning of whatever follows. */
async function watch({ link, scene }) {
  const wait = () => new Promise((resolve) => setTimeout(resolve, 300));
  await bench.longestTask();
  const opening = bench.open(link);
  if (scene) {
    await opening;
    await bench.longestTask();
    await bench.drop(scene);
  }
  await Promise.race([wait(), opening.then(wait)]);
  return { "longest task, ms": await bench.longestTask() };
}

/** A scene with as many edits as there can be, all alike: the stroke that was drawn, or else a change of a setting. */
function repeatEdit({ settings, count }) {
  const { run } = bench.lab();
  for (const { key } of settings) {
    if (run.scene().edits.length > 0) break;
    run.step(1);
    run.set(key, run.get(key));
  }
  const scene = run.scene();
  return scene.edits.length > 0 && JSON.stringify({ ...scene, edits: Array(count).fill(scene.edits[0]) });
}

async function withManyEdits(page, { link, settings }) {
  await page.evaluate((link) => bench.open(link), `${link}&step=1`);
  await stroke(page, 1);
  const scene = await page.evaluate(repeatEdit, { settings, count: MOST_EDITS });
  return scene ? page.evaluate(watch, { link: "#neuroid", scene }) : {};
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
  const rows = await visitWith(BLANK, wanted(cases, isWanted), (page, { link }) =>
    page.evaluate(watch, { link: `${link}&step=1000` }),
  );
  const sized = await sizes();
  const edited = catalogue.map(({ id, settings }) => ({
    name: `${id}, ${MOST_EDITS} edits`,
    link: sized.findLast((each) => each.id === id).link,
    settings,
  }));
  return [...rows, ...(await visitWith(BLANK, wanted(edited, isWanted), withManyEdits))];
}
