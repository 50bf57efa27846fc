/**
 * `npm run bench`, or one part for names with a word in them: `npm run bench -- races spirals`.
 *
 * Each file in `parts/` exports a function that measures rows, and the `aims` that some of their columns have.
 */

import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { browser, close } from "./browser.js";
import { summary } from "./summary.js";

const RESULTS = "target/bench";
const parts = readdirSync("tests/bench/parts").map((file) => file.replace(".js", ""));
const [chosen, word = ""] = process.argv.slice(2);

try {
  if (chosen && !parts.includes(chosen)) throw new Error(`There is no part "${chosen}". Choose from: ${parts}.`);
  mkdirSync(RESULTS, { recursive: true });
  console.log(`Chromium ${browser.version()}. Every row is also written to ${RESULTS}.`);
  for (const part of chosen ? [chosen] : parts) {
    const { default: measure, aims = {}, isShort } = await import(`./parts/${part}.js`);
    const start = performance.now();
    const rows = await measure((name) => name.includes(word));
    writeFileSync(`${RESULTS}/${part}.json`, `[\n${rows.map((row) => JSON.stringify(row)).join(",\n")}\n]\n`);
    console.log(`\n${part}: ${rows.length} rows in ${Math.round((performance.now() - start) / 1000)} s`);
    if (isShort || word) console.table(rows);
    console.log(summary(rows, aims, !isShort).join("\n"));
  }
} finally {
  await close();
}
