/** Trunk's last step: folds the wasm, its glue and the page's code into the one script `neuroid.js`. */

import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type Plugin, transform } from "esbuild";
import { writeCourse } from "./course";
import { GENERATED, inlineWasm } from "./inline-wasm";

/** The aim is 300, which is not met. This ceiling only keeps the script from growing unnoticed. */
const MOST_KILOBYTES = 750;
const BROWSERS = ["safari16.4", "chrome105", "firefox115"];
const staging = process.env.TRUNK_STAGING_DIR ?? "dist";

for (const file of readdirSync(staging).filter((file) => file.startsWith("neuroid-wasm"))) {
  renameSync(join(staging, file), join(GENERATED, file));
}

const styleSheetsAsText: Plugin = {
  name: "style sheets as text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, "utf8"), { loader: "css", minify: true, target: BROWSERS });
      return { contents: code, loader: "text" };
    });
  },
};

const { outputFiles } = await build({
  entryPoints: ["web/main.ts"],
  bundle: true,
  minify: true,
  write: false,
  format: "esm",
  // A function can give its own source, which is how Share writes a page that needs no other file.
  banner: { js: '(function NEUROID_SCRIPT(){"use strict";' },
  footer: { js: "})();" },
  target: BROWSERS,
  define: await inlineWasm(),
  plugins: [styleSheetsAsText],
});

// esbuild leaves tagged templates and comments as they are, and a host page may not be in UTF-8.
const escaped = (symbol: string) => `\\u${symbol.charCodeAt(0).toString(16).padStart(4, "0")}`;
const script = outputFiles.map((file) => file.text.replace(/[\u0080-\uffff]/g, escaped)).join("");
writeFileSync(join(staging, "neuroid.js"), script);
const kilobytes = Math.round(gzipSync(script).length / 1000);
console.log(`neuroid.js: ${kilobytes} kB gzipped`);
if (kilobytes > MOST_KILOBYTES) throw new Error(`neuroid.js has grown past ${MOST_KILOBYTES} kB gzipped.`);
writeCourse(staging);
