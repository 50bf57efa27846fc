import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipAsync } from "@gfx/zopfli";

export const GENERATED = "web/generated";

/** esbuild's `define` for a bundle that carries the wasm, and so has no address to fetch it from. */
export async function inlineWasm(): Promise<Record<string, string>> {
  // Zopfli writes ordinary gzip, 5% smaller than zlib does.
  const wasm = Buffer.from(
    await gzipAsync(readFileSync(join(GENERATED, "neuroid-wasm_bg.wasm")), { numiterations: 3 }),
  );
  return { PACKED_WASM: JSON.stringify(wasm.toString("base64")), "import.meta.url": '""' };
}
