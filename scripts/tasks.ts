/** What `npm start`, `npm test` and the other scripts do. Further arguments go to the last program of a task. */

import { mkdirSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fuzz } from "./fuzz";
import { GENERATED } from "./inline-wasm";
import { writePackage } from "./package";
import { requireBuildTools, requireChromium, requireLinters, run } from "./tools";

const [name = "", ...extra] = process.argv.slice(2);

/** Listed one by one, because `cargo fmt` misses the modules that the catalogue macro declares. */
const rustFiles = ["crates", "fuzz/src", "fuzz/targets"].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".rs"))
    .map((file) => join(folder, file)),
);

function trunk(...parameters: string[]): void {
  requireBuildTools();
  mkdirSync(GENERATED, { recursive: true });
  // Panic messages name source files, and a published build must not show its builder's folders. Cargo adds this to
  // the flags in its configuration, but splits it at spaces.
  const crates = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  if (!/\s/.test(crates)) process.env.CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS = `--remap-path-prefix=${crates}=`;
  run("trunk", ...parameters);
}

async function buildPackage(): Promise<void> {
  trunk("build");
  // ts-rs writes the types of the view from within these tests.
  run("cargo", "test", "--locked", "--quiet", "--package", "neuroid-lab", "--lib", "export_bindings");
  await writePackage();
}

const tasks: Record<string, () => void | Promise<void>> = {
  start: () => trunk("serve", ...extra),
  build: () => trunk("build", ...extra),
  package: buildPackage,
  async prepare() {
    // npm builds a git dependency by this hook alone, but also calls it after every install in the checkout itself.
    if (process.env.npm_config_local_prefix !== process.cwd()) await buildPackage();
  },
  format() {
    requireLinters();
    run("rustfmt", ...rustFiles);
    run("biome", "check", "--write");
    process.env.UPDATE_DOCS = "1";
    run("cargo", "test", "--quiet", "--package", "neuroid-lab", "--test", "lab", "reference::");
  },
  async test() {
    requireLinters();
    requireChromium();
    run("rustfmt", "--check", ...rustFiles);
    run("biome", "ci", "--error-on-warnings");
    run("cargo", "clippy", "--locked", "--all-targets", "--", "--deny", "warnings");
    // The type check needs the declarations that the Rust tests and the build write.
    run("cargo", "test", "--locked");
    trunk("build");
    run("tsc");
    await writePackage();
    run("playwright", "test", ...extra);
  },
  installs() {
    requireChromium();
    run("playwright", "test", "--config", "tests/install", ...extra);
  },
  browsers() {
    requireChromium();
    trunk("build");
    run("node", "tests/engines/compare.js", ...extra);
  },
  fuzz: () => fuzz(...extra),
  bench() {
    requireChromium();
    trunk("build");
    run("node", "tests/bench/run.js", ...extra);
  },
};

const task = tasks[name];
if (!task) throw new Error(`There is no task "${name}". Choose from: ${Object.keys(tasks).join(", ")}.`);
await task();
