import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

export const GENERATED = "web/generated";

/** esbuild's `define` for a bundle that carries the wasm, and so has no address to fetch it from. */
export function inlineWasm(): Record<string, string> {
  const wasm = gzipSync(readFileSync(join(GENERATED, "neuroid-wasm_bg.wasm")), { level: 9 });
  return { PACKED_WASM: JSON.stringify(wasm.toString("base64")), "import.meta.url": '""' };
}
