/** What `npm start`, `npm test` and the other scripts do. Further arguments go to the last program of a task. */

import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { requireBuildTools, requireChromium, requireLinters, run } from "./tools";

const [name = "", ...extra] = process.argv.slice(2);

/** Listed one by one, because `cargo fmt` misses the modules that the catalogue macro declares. */
const rustFiles = readdirSync("crates", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".rs"))
  .map((file) => join("crates", file));

function trunk(...parameters: string[]): void {
  requireBuildTools();
  mkdirSync("web/generated", { recursive: true });
  run("trunk", ...parameters);
}

const tasks: Record<string, () => void> = {
  start: () => trunk("serve", ...extra),
  build: () => trunk("build", ...extra),
  format() {
    requireLinters();
    run("rustfmt", ...rustFiles);
    run("biome", "check", "--write");
    process.env.UPDATE_DOCS = "1";
    run("cargo", "test", "--quiet", "--package", "neuroid-lab", "--test", "lab", "reference::");
  },
  test() {
    requireLinters();
    requireChromium();
    run("rustfmt", "--check", ...rustFiles);
    run("biome", "ci", "--error-on-warnings");
    run("cargo", "clippy", "--locked", "--all-targets", "--", "--deny", "warnings");
    // The type check needs the declarations that the Rust tests and the build write.
    run("cargo", "test", "--locked");
    trunk("build");
    run("tsc");
    run("playwright", "test", ...extra);
  },
  bench() {
    requireChromium();
    trunk("build");
    run("node", "tests/bench/run.js", ...extra);
  },
};

const task = tasks[name];
if (!task) throw new Error(`There is no task "${name}". Choose from: ${Object.keys(tasks).join(", ")}.`);
task();
