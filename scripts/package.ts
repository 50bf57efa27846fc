/** Writes `lib/`, the part of the npm package that a site does not need: its two entry points and its types. */

import { appendFileSync, copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { buildSync } from "esbuild";
import { run } from "./tools";
import { GENERATED, inlineWasm } from "./wasm";

const TYPES = "lib/types";
const RELATIVE_IMPORT = /(?<=(?:from |import[ (])["'])\.\.?\/[\w./-]+/g;

function writeEntries(): void {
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
}

function writeTypes(): void {
  run("tsc", "--project", "tsconfig.package.json");
  copyFileSync(join(GENERATED, "neuroid-wasm.d.ts"), join(TYPES, "generated/neuroid-wasm.d.ts"));
  const modules = readdirSync(TYPES, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".d.ts"))
    .map((file) => ({ path: join(TYPES, file), name: file.replaceAll(sep, "/").replace(/\.d\.ts$/, "") }));
  // tsc drops an import that no exported type needs, and with it any events that the file declares.
  const globals = modules.filter(
    ({ path, name }) => name !== "module" && readFileSync(path, "utf8").includes("declare global"),
  );
  appendFileSync(join(TYPES, "module.d.ts"), globals.map(({ name }) => `import "./${name}";\n`).join(""));
  // Projects that resolve modules as Node does need the extensions.
  for (const { path } of modules) rewrite(path, (code) => code.replace(RELATIVE_IMPORT, "$&.js"));
}

export function writePackage(): void {
  rmSync("lib", { recursive: true, force: true });
  writeEntries();
  writeTypes();
}

function rewrite(file: string, change: (text: string) => string): void {
  writeFileSync(file, change(readFileSync(file, "utf8")));
}
