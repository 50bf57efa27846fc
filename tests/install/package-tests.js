/** What the npm package owes a project that installs it, whichever way it comes. */

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, createServer, preview } from "vite";
import { expect, test, widget } from "../browser/harness.js";
import { output, outside, remove } from "./outside.js";

const RECALLED = "1 1 -1 -1 1";
const PAGES = ["index.html", "named.html"];
const ADDRESS = { host: "127.0.0.1", port: 0 };

/** `source` gives the parameters of `npm install`, and may put files in the project's folder. */
export function testPackage(source) {
  let folder;
  const vite = (options) => ({ root: folder, configFile: false, logLevel: "error", ...options });

  test.beforeAll(async () => {
    folder = outside();
    cpSync("tests/install/project", folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    await output(folder, "npm", "install", "--no-audit", "--loglevel=warn", ...(await source(folder)));
    // Share gets at the script's source in this way. The test does so too, whatever Share looks like.
    const script = join(folder, "node_modules/neuroid/dist/neuroid.js");
    const text = readFileSync(script, "utf8");
    expect(/^\(function NEUROID_SCRIPT\(\)\{"use strict";\p{ASCII}*\}\)\(\);\n?$/u.test(text)).toBe(true);
    writeFileSync(script, text.replace('"use strict";', "$&globalThis.ownSource=()=>String(NEUROID_SCRIPT);"));
  });

  test.afterAll(() => remove(folder));

  test("Node recalls a pattern through the global and through the named export", async () => {
    for (const file of ["global.js", "named.js"]) expect(await output(folder, "node", file)).toBe(RECALLED);
  });

  test("the types hold for bundlers and for Node's resolution", async () => {
    const tsc = join(process.cwd(), "node_modules/typescript/bin/tsc");
    for (const module of ["preserve", "nodenext"]) {
      const options = ["--noEmit", "--strict", "--lib", "es2020", "--module", module];
      expect(await output(folder, "node", tsc, ...options, "typed.ts")).toBe("");
    }
  });

  async function recallsInPages(page, server) {
    try {
      for (const file of PAGES) {
        const printed = page.waitForEvent("console", (message) => /^-?1 /.test(message.text()));
        await page.goto(server.resolvedUrls.local[0] + file);
        expect((await printed).text()).toBe(RECALLED);
        await expect(widget(page).stage).toBeVisible();
      }
      const script = await page.evaluate(() => ownSource());
      await page.goto("about:blank");
      await page.setContent('<neuroid-lab experiment="hopfield"></neuroid-lab>');
      await page.addScriptTag({ content: `(${script})();` });
      await widget(page).call("relax");
      await expect(widget(page).status).toContainText("Recalled");
    } finally {
      await server.close();
    }
  }

  test("Vite's dev server recalls a pattern, and the script can still give its own source", async ({ page }) => {
    const server = await createServer(vite({ server: { ...ADDRESS, watch: null } }));
    await recallsInPages(page, await server.listen());
  });

  test("Vite's build recalls a pattern, and the script can still give its own source", async ({ page }) => {
    await build(vite({ build: { rolldownOptions: { input: PAGES.map((file) => join(folder, file)) } } }));
    await recallsInPages(page, await preview(vite({ preview: ADDRESS })));
  });
}
