/** The browser and the site that all parts share. */

import { chromium } from "@playwright/test";
import { exposeWasmMemory, launchOptions, serve } from "../serve.js";
import { addInstruments } from "./instruments.js";

export const site = await serve(["dist", "node_modules/@tensorflow/tfjs-backend-wasm/dist"]);
export const browser = await chromium.launch(launchOptions);
/** A page with nothing but the script. */
export const BLANK = "blank.html";
site.pages.set(BLANK, { body: '<!doctype html><script src="neuroid.js"></script>' });

export async function visit(path, measure, prepare = exposeWasmMemory) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 900 } });
  await page.addInitScript(prepare);
  await page.addInitScript(addInstruments);
  await page.goto(`${site.origin}/${path}`);
  await page.evaluate(() => Neuroid.ready);
  const result = await measure(page);
  await page.close();
  return result;
}

/** A row for each case, all from one page, which is quicker than a page for each. */
export function visitWith(path, cases, measure) {
  return visit(path, async (page) => {
    const rows = [];
    for (const each of cases) rows.push({ name: each.name, ...(await measure(page, each)) });
    return rows;
  });
}

export async function close() {
  await browser.close();
  site.close();
}
