/** Imports a table of 100,000 × 20, or of 10,000 × 785, and trains on it. */

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { visit } from "../browser.js";
import { RESPONSIVE } from "../summary.js";

export const isShort = true;
export const aims = { "longest task in training, ms": RESPONSIVE };

function row() {
  const cells = Array.from({ length: 19 }, () => 100 * Math.random());
  return [...cells.map((cell) => cell.toFixed(4)), cells[0] > cells[1] ? "cat" : cells[2] > 50 ? "dog" : "emu"];
}

/** A label and the 784 pixels of a picture, most of them blank. */
function pictureRow(_, index) {
  const pixels = Array.from({ length: 784 }, () => (Math.random() < 0.2 ? Math.floor(256 * Math.random()) : 0));
  return [index % 10, ...pixels];
}

async function importAndTrain(page, file) {
  await page.getByRole("button", { name: "Your data…" }).click();
  const accept = page.getByRole("button", { name: "Use this table" });
  const start = performance.now();
  await page.locator("dialog.transfer input[type=file]").setInputFiles(file);
  await accept.and(page.locator(":enabled")).waitFor({ state: "attached" });
  const figures = { "to the preview, ms": Math.round(performance.now() - start) };
  figures["to training, ms"] = await accept.evaluate((button) => bench.time(() => button.click()));
  await page.evaluate(() => bench.longestTask());
  figures["frames/s"] = await page.evaluate(() => bench.frameRate(3000, false));
  figures["longest task in training, ms"] = await page.evaluate(() => bench.longestTask());
  const tools = await page.context().newCDPSession(page);
  const { usedSize, backingStorageSize = 0 } = await tools.send("Runtime.getHeapUsage");
  const bytes = usedSize + backingStorageSize + (await page.evaluate(() => wasmBytes()));
  return { ...figures, "heap and wasm, MB": Math.round(bytes / 2 ** 20) };
}

export default async function () {
  const folder = mkdtempSync(join(tmpdir(), "neuroid-"));
  const [file, rows] = [join(folder, "table.csv"), []];
  writeFileSync(file, [[..."abcdefghijklmnopqrs", "kind"], ...Array.from({ length: 100_000 }, row)].join("\n"));
  for (const name of ["batch=10", "batch=100000&layers=64,64"])
    rows.push({ name, ...(await visit(`#backprop?rate=0.0001&step=0&${name}`, (page) => importAndTrain(page, file))) });
  const pixels = Array.from({ length: 784 }, (_, pixel) => `pixel${pixel}`);
  writeFileSync(file, [["label", ...pixels], ...Array.from({ length: 10_000 }, pictureRow)].join("\n"));
  rows.push({ name: "785 columns", ...(await visit("#backprop?step=0", (page) => importAndTrain(page, file))) });
  rmSync(folder, { recursive: true });
  return rows;
}
