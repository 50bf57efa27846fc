/** Neuroid beside its peers. The races themselves are in `../races`. */

import { readdirSync } from "node:fs";
import { build } from "esbuild";
import { BLANK, visit } from "../browser.js";

export const isShort = true;
export const aims = { ratio: (ratio, { promised = 0 }) => ratio >= promised };

export default async function (isWanted) {
  const rows = [];
  for (const file of readdirSync("tests/bench/races").filter(isWanted)) {
    const contents = `import { race } from "./race.js"; import races from "./races/${file}"; globalThis.start = (index) => race(races.slice(index, index + 1));`;
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: "tests/bench" },
      bundle: true,
      write: false,
      logLevel: "error",
      external: ["fs", "path", "os", "worker_threads", "perf_hooks"],
    });
    // A page for each race keeps what the compiler learnt in one from slowing a peer in the next.
    for (let index = 0, found; found?.length !== 0; index++) {
      const measure = (page) =>
        page.addScriptTag({ content: outputFiles[0].text }).then(() => page.evaluate(`start(${index})`));
      found = await visit(BLANK, measure);
      rows.push(...found);
    }
  }
  return rows;
}
