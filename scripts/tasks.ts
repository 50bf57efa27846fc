/** What `npm start`, `npm test` and the other scripts do. Further arguments go to the last program of a task. */

import { parseArgs } from "node:util";
import { writeSite } from "./bundle";
import { fuzz } from "./fuzz";
import { writePackage } from "./package";
import { serve } from "./serve";
import { requireChromium, requireLinters, run } from "./tools";
import { buildWasm, type Profile } from "./wasm";

/** Trunk names the folder when it runs the build as its hook. */
const SITE = process.env.TRUNK_STAGING_DIR ?? "dist";
const DEFAULT_PORT = "8080";

const [name = "", ...extra] = process.argv.slice(2);

/** The fuzzers are a workspace of their own. */
function formatRust(...options: string[]): void {
  for (const manifest of ["Cargo.toml", "fuzz/Cargo.toml"])
    run("cargo", "fmt", "--manifest-path", manifest, "--all", ...options);
}

async function build(profile: Profile = "release"): Promise<void> {
  await buildWasm(profile);
  await writeSite(SITE, profile);
}

function buildOptions(): { profile: Profile; port: number } {
  const options = { quick: { type: "boolean" }, port: { type: "string", default: DEFAULT_PORT } } as const;
  const { quick, port } = parseArgs({ args: extra, options }).values;
  return { profile: quick ? "quick" : "release", port: Number(port) };
}

async function buildPackage(): Promise<void> {
  await build();
  // ts-rs writes the types of the view from within these tests.
  run("cargo", "test", "--locked", "--quiet", "--package", "neuroid-lab", "--lib", "export_bindings");
  writePackage();
}

const tasks: Record<string, () => void | Promise<void>> = {
  async start() {
    const { profile, port } = buildOptions();
    await build(profile);
    await serve(SITE, port, extra);
  },
  build: () => build(buildOptions().profile),
  package: buildPackage,
  async prepare() {
    // npm builds a git dependency by this hook alone, but also calls it after every install in the checkout itself.
    if (process.env.npm_config_local_prefix !== process.cwd()) await buildPackage();
  },
  format() {
    requireLinters();
    formatRust();
    run("biome", "check", "--write");
    process.env.UPDATE_DOCS = "1";
    run("cargo", "test", "--quiet", "--package", "neuroid-lab", "--test", "lab", "reference::");
  },
  async test() {
    requireLinters();
    requireChromium();
    formatRust("--check");
    run("biome", "ci", "--error-on-warnings");
    run("cargo", "clippy", "--locked", "--all-targets", "--", "--deny", "warnings");
    // The type check needs the declarations that the Rust tests and the build write.
    run("cargo", "test", "--locked");
    await build();
    run("tsc");
    writePackage();
    run("playwright", "test", ...extra);
  },
  installs() {
    requireChromium();
    run("playwright", "test", "--config", "tests/install", ...extra);
  },
  async browsers() {
    requireChromium();
    await build();
    run("node", "tests/engines/compare.js", ...extra);
  },
  fuzz: () => fuzz(...extra),
  async bench() {
    requireChromium();
    await build();
    run("node", "tests/bench/run.js", ...extra);
  },
};

const task = tasks[name];
if (!task) throw new Error(`There is no task "${name}". Choose from: ${Object.keys(tasks).join(", ")}.`);
await task();
