/** Writes `lib/`, the part of the npm package that a site does not need: its two entry points and its types. */

import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { GENERATED, inlineWasm } from "./inline-wasm";
import { run } from "./tools";

const TYPES = "lib/types";

export function writePackage(): void {
  rmSync("lib", { recursive: true, force: true });
  buildSync({
    entryPoints: ["web/node.ts"],
    outdir: "lib",
    bundle: true,
    format: "esm",
    target: "node20",
    define: inlineWasm(),
  });

  // Browsers get the very script that a site serves, so that it can still give its own source.
  buildSync({ entryPoints: ["web/module.ts"], outdir: "lib", format: "esm" });
  rewrite("lib/module.js", (code) => code.replace('"./main"', '"../dist/neuroid.js"'));

  run("tsc", "--project", "tsconfig.package.json");
  copyFileSync(join(GENERATED, "neuroid-wasm.d.ts"), join(TYPES, "generated/neuroid-wasm.d.ts"));
  const declarations = readdirSync(TYPES, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
  for (const file of declarations) {
    // Projects that resolve modules as Node does need the extensions.
    rewrite(join(TYPES, file), (code) => code.replace(/(?<=(?:from |import[ (])["'])\.\.?\/[\w./-]+/g, "$&.js"));
  }
}

function rewrite(file: string, change: (text: string) => string): void {
  writeFileSync(file, change(readFileSync(file, "utf8")));
}
