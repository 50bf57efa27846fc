/**
 * Runs in the page: Neuroid's script interface against the peers, on the same inputs.
 *
 * Each file in `races/` exports functions that prepare one race. Its entries are a name, the work in one round, the
 * round itself, and the ratio that is promised against that peer. Neuroid's entry comes first.
 */

import { short } from "./summary.js";
import { startPeers } from "./tools.js";

const ROUNDS = 7;

export async function race(races) {
  await Promise.all([Neuroid.ready, startPeers()]);
  const rows = [];
  for (const prepare of races) {
    const { work, unit, scale, run, entries } = prepare();
    const best = entries.map(() => 0);
    // Taking turns spreads any disturbance over all of them.
    for (let round = 0; round < ROUNDS; round++) {
      entries.forEach(([, amount, once], index) => {
        const start = performance.now();
        once();
        best[index] = Math.max(best[index], (1000 * amount) / scale / (performance.now() - start));
      });
      await new Promise((resolve) => setTimeout(resolve));
    }
    run.close();
    for (const [index, [peer, , , promised]] of [...entries.entries()].slice(1)) {
      const ratio = short(best[0] / best[index]);
      rows.push({ name: work, unit, ours: short(best[0]), peer, theirs: short(best[index]), ratio, promised });
    }
  }
  return rows;
}
