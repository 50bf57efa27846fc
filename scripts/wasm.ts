/** Compiles the wasm, writes its bindings, and packs it for a script to carry. */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";
import { requireWasmTarget, run, WASM_TARGET } from "./tools";

export type Profile = "release" | "quick";

export const GENERATED = "web/generated";
const BOUND_WASM = join(GENERATED, "neuroid-wasm_bg.wasm");
const PACKED_WASM = join(GENERATED, "neuroid-wasm.gz");
/** The hash of the compiled wasm that the files above were made from. */
const SOURCE_HASH = join(GENERATED, "neuroid-wasm.sha256");

const OPTIMISATIONS = [
  "-O2",
  // Inlining a kernel into its long-running caller would keep it from the browser's optimising compiler.
  "--one-caller-inline-max-function-size=40",
  // Ordered by name, like functions lie together and pack better.
  "--reorder-functions-by-name",
  "--strip-debug",
  "--enable-simd",
  "--enable-bulk-memory",
  "--enable-nontrapping-float-to-int",
];

/** Returns the path of the result. */
function compile(profile: Profile): string {
  requireWasmTarget();
  // Panic messages name source files, and a published build must not show its builder's folders. Cargo adds this to
  // the flags in its configuration, but splits it at spaces.
  const crates = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  if (!/\s/.test(crates)) process.env.CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS = `--remap-path-prefix=${crates}=`;
  run("cargo", "build", "--locked", "--package", "neuroid-wasm", "--target", WASM_TARGET, "--profile", profile);
  return join(process.env.CARGO_TARGET_DIR ?? "target", WASM_TARGET, profile, "neuroid_wasm.wasm");
}

async function pack(profile: Profile): Promise<Uint8Array> {
  if (profile === "quick") return gzipSync(readFileSync(BOUND_WASM), { level: 1 });
  run("wasm-opt", ...OPTIMISATIONS, BOUND_WASM, "--output", BOUND_WASM);
  // Zopfli writes ordinary gzip, 5% smaller than zlib does.
  return gzipAsync(readFileSync(BOUND_WASM), { numiterations: 3 });
}

export async function buildWasm(profile: Profile): Promise<void> {
  const compiled = compile(profile);
  const hash = createHash("sha256").update(readFileSync(compiled)).update(OPTIMISATIONS.join()).digest("hex");
  if (existsSync(SOURCE_HASH) && readFileSync(SOURCE_HASH, "utf8") === hash) return;
  mkdirSync(GENERATED, { recursive: true });
  run("cargo", "run", "--locked", "--quiet", "--package", "xtask", "--", compiled, GENERATED);
  writeFileSync(PACKED_WASM, await pack(profile));
  writeFileSync(SOURCE_HASH, hash);
}

/** esbuild's `define` for a bundle that carries the wasm, and so has no address to fetch it from. */
export function inlineWasm(): Record<string, string> {
  return { PACKED_WASM: JSON.stringify(readFileSync(PACKED_WASM, "base64")), "import.meta.url": '""' };
}
