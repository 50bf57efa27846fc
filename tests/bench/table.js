/** `node tests/bench/table.js`, after a build: imports a table of 100,000 rows and 20 columns, and trains on it. */

import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { exposeWasmMemory, launchOptions, serve } from "../serve.js";

const folder = mkdtempSync(join(tmpdir(), "neuroid-"));
const file = join(folder, "table.csv");
const row = () => {
  const cells = Array.from({ length: 19 }, () => 100 * Math.random());
  return [...cells.map((cell) => cell.toFixed(4)), cells[0] > cells[1] ? "cat" : cells[2] > 50 ? "dog" : "emu"];
};
writeFileSync(file, [[..."abcdefghijklmnopqrs", "kind"], ...Array.from({ length: 100_000 }, row)].join("\n"));

const [site, browser] = [await serve(["dist"]), await chromium.launch(launchOptions)];
const page = await browser.newPage({ viewport: { width: 1366, height: 900 } });
await page.addInitScript(exposeWasmMemory);
await page.goto(`${site.origin}/#backprop?rate=0.0001&step=0`);
await page.getByRole("button", { name: "Your data…" }).click();
const tools = await page.context().newCDPSession(page);
async function megabytes() {
  const { usedSize, backingStorageSize = 0 } = await tools.send("Runtime.getHeapUsage");
  return Math.round((usedSize + backingStorageSize + (await page.evaluate(() => wasmBytes()))) / 2 ** 20);
}

const accept = page.getByRole("button", { name: "Use this table" });
const start = performance.now();
await page.locator("dialog.transfer input[type=file]").setInputFiles(file);
await accept.waitFor({ state: "attached" });
const figures = {
  "file, MB": Math.round(statSync(file).size / 2 ** 20),
  "to the preview, ms": Math.round(performance.now() - start),
};
figures["memory at the preview, MB"] = await megabytes();
figures["from there to training, ms"] = await accept.evaluate((button) => {
  const start = performance.now();
  button.click();
  return Math.round(performance.now() - start);
});
figures["memory then, MB"] = await megabytes();
const training = await page.evaluate(async () => {
  const times = [];
  for (let frame = 0; frame <= 300; frame++) times.push(await new Promise(requestAnimationFrame));
  return {
    "frames/s while training": Math.round(300_000 / (times[300] - times[0])),
    "longest frame, ms": Math.round(Math.max(...times.slice(1).map((time, index) => time - times[index]))),
    "epochs in 300 frames": document.querySelector("neuroid-lab").run.status().step,
  };
});
console.table({ ...figures, ...training, "memory after training, MB": await megabytes() });
await browser.close();
site.close();
rmSync(folder, { recursive: true });
