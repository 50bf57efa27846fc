/** Starts the fuzzers in `fuzz/`, each on one core and under a cap on memory and time. */

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { requireFuzzer, run } from "./tools";

const TARGETS = ["link", "scene", "edits", "texts"];
const MAX_MEGABYTES = 1024;
const MAX_SECONDS_PER_INPUT = 10;

function examples(target: string): string[] {
  if (target === "edits") return [];
  const files = readdirSync("tests/fixtures", { recursive: true, encoding: "utf8" });
  const fixtures = files
    .filter((file) => file.endsWith(".json"))
    .map((file) => JSON.parse(readFileSync(join("tests/fixtures", file), "utf8")));
  // A typed link has no checksum, so more of its changes get past the reader.
  const typed = (link: string) => link.replace(/v=\d+&|&z=.*/g, "");
  return fixtures.flatMap(({ link, scene }) => (target === "link" ? [link, typed(link)] : [JSON.stringify(scene)]));
}

function fuzzRust(target: string, seconds: string, flags: string[]): void {
  requireFuzzer();
  const corpus = join("fuzz/corpus", target);
  mkdirSync(corpus, { recursive: true });
  for (const [index, text] of examples(target).entries()) writeFileSync(join(corpus, `example-${index}`), text);
  const limits = [`-max_total_time=${seconds}`, `-timeout=${MAX_SECONDS_PER_INPUT}`, `-rss_limit_mb=${MAX_MEGABYTES}`];
  // Links and scenes have one reader. Sanitizers need nightly Rust, and our crates have no unsafe code for them.
  const program = target === "link" ? "scene" : target;
  run("cargo", "fuzz", "run", "--sanitizer=none", program, corpus, "--", "-max_len=4096", ...limits, ...flags);
}

/** Further parameters are libFuzzer's flags, or the seed for `texts`. */
export function fuzz(chosen = "all", seconds = "180", ...others: string[]): void {
  if (chosen === "all") for (const target of TARGETS) fuzz(target, seconds);
  else if (!TARGETS.includes(chosen)) throw new Error(`Choose what to fuzz from: all, ${TARGETS.join(", ")}.`);
  else if (chosen === "texts") run("tsx", `--max-old-space-size=${MAX_MEGABYTES}`, "fuzz/texts.ts", seconds, ...others);
  else fuzzRust(chosen, seconds, others);
}
