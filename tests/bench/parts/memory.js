/** The wasm's memory over an hour's worth of default play, and after hard use of the largest sizes. */

import { BLANK, visit } from "../browser.js";
import { sizes, wanted } from "../cases.js";
import { atMost } from "../summary.js";

export const aims = { "growth in the second half, MB": atMost(4) };

/** A run that is too slow for all of that goes as far as it gets in a few seconds. */
async function play({ link, size }) {
  await bench.open(link);
  const [{ run }, rounds] = [bench.lab(), 12];
  const megabytes = () => Math.round(wasmBytes() / 2 ** 20);
  const due = (3600 * bench.stepsPerSecond()) / rounds;
  const affordable = (size === "default" ? 400 : 50) / bench.timeEach((count) => run.step(count));
  const steps = Math.floor(Math.min(due, affordable));
  let halfway;
  for (let round = 1; round <= rounds; round++) {
    run.step(steps);
    if (size === "largest") {
      run.seek(run.status().step - (steps >> 1));
      if (round % 4 === 0) run.set("seed", round);
    }
    await bench.frame();
    if (round === rounds / 2) halfway = megabytes();
  }
  if (size === "largest") return { "largest size, MB": megabytes() };
  return {
    played: `${Math.round(steps < Math.floor(due) ? (60 * steps) / due : 60)} minutes`,
    "after an hour, MB": megabytes(),
    "growth in the second half, MB": megabytes() - halfway,
  };
}

export default async function (isWanted) {
  const rows = [];
  // Wasm memory never shrinks, so each case needs a page of its own.
  for (const each of wanted(await sizes(), isWanted).filter(({ size }) => size !== "awkward"))
    rows.push({ name: each.name, ...(await visit(BLANK, (page) => page.evaluate(play, each))) });
  return rows;
}
