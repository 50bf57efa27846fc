/** Writes the site: its pages, and the one script `neuroid.js`, which holds the wasm, its glue and the page's code. */

import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type Plugin, transform } from "esbuild";
import { BROWSERS } from "./browsers";
import { writeCourse } from "./course";
import { inlineWasm, type Profile } from "./wasm";

/** This ceiling keeps the script from growing unnoticed. */
const MAX_KILOBYTES = 1000;
const COPIED = ["index.html", "embed.html", "web/site/icon.svg"];

const styleSheetsAsText: Plugin = {
  name: "style sheets as text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, "utf8"), { loader: "css", minify: true, target: BROWSERS });
      return { contents: code, loader: "text" };
    });
  },
};

async function bundle(): Promise<string> {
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
    define: inlineWasm(),
    plugins: [styleSheetsAsText],
  });

  // esbuild leaves tagged templates and comments as they are, and a host page may not be in UTF-8.
  const escaped = (symbol: string) => `\\u${symbol.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return outputFiles.map((file) => file.text.replace(/[\u0080-\uffff]/g, escaped)).join("");
}

export async function writeSite(folder: string, profile: Profile): Promise<void> {
  const script = await bundle();
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "neuroid.js"), script);
  for (const file of COPIED) copyFileSync(file, join(folder, basename(file)));
  writeCourse(folder);
  if (profile === "quick") return;
  const kilobytes = Math.round(gzipSync(script).length / 1000);
  console.log(`neuroid.js: ${kilobytes} kB gzipped`);
  if (kilobytes > MAX_KILOBYTES) throw new Error(`neuroid.js has grown past ${MAX_KILOBYTES} kB gzipped.`);
}
