/** Runs the examples of the manual, as they stand in its Markdown. */

import { readFileSync } from "node:fs";
import { marked } from "marked";
import { expect, test, widget } from "./harness.js";

const PAGES = ["README.md", "docs/scripting.md", "docs/embedding.md", "docs/challenges.md"];
/** A line such as `run.read("state"); // Int8Array [1, -1]`. Words may follow the value after a comma. */
const CLAIM = /^(?!const |let )(\S.*); \/\/ ((?:\w+Array )?\[[^\]]*\]|"[^"]*"|-?\d[\d.]*|true|false|null)(?:, .*)?$/gm;
/** Examples that speak to a widget find this one. */
const WIDGET = '<neuroid-lab experiment="hopfield"></neuroid-lab><iframe></iframe>';

async function runScript(page, host, code) {
  await host(WIDGET);
  const body = code.replace(CLAIM, "found.push($1);");
  const found = await page.evaluate(
    `Neuroid.ready.then(async () => { const found = []; {\n${body}\n} return found; })`,
  );
  const bare = (text) => text.replace(/\s/g, "");
  const spelled = (value) =>
    ArrayBuffer.isView(value) ? value.constructor.name + JSON.stringify([...value]) : JSON.stringify(value);
  expect(found.map(spelled).map(bare)).toEqual([...code.matchAll(CLAIM)].map(([, , claim]) => bare(claim)));
}

async function openMarkup(page, site, code) {
  site.pages.set("example.html", {
    body: `<!doctype html><meta charset="utf-8"><script defer src="neuroid.js"></script>${code}`,
  });
  await page.goto(`${site.url}example.html`);
  const labs = await page.locator("neuroid-lab").all();
  for (const frame of await page.locator("iframe").all()) {
    await frame.scrollIntoViewIfNeeded();
    labs.push(widget(frame.contentFrame()).lab);
  }
  expect(labs.length).toBeGreaterThan(0);
  for (const lab of labs) {
    await lab.scrollIntoViewIfNeeded();
    await lab.evaluate((lab) => lab.ready);
    await expect(lab.locator("canvas").first()).toBeVisible();
  }
}

for (const file of PAGES) {
  const blocks = marked.lexer(readFileSync(file, "utf8")).filter(({ lang }) => ["js", "html"].includes(lang));
  for (const [index, { lang, text }] of blocks.entries()) {
    test(`${file}: example ${index + 1} works`, ({ page, site, host }) =>
      lang === "js" ? runScript(page, host, text) : openMarkup(page, site, text));
  }
}
