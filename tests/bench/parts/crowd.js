/** A course page with thirty paused widgets, each with all its controls. */

import { execFileSync } from "node:child_process";
import { BLANK, browser, site, visit } from "../browser.js";

export const isShort = true;

const WIDGETS = 30;
const IDLE_MS = 2000;

/** The memory of its own that the largest renderer holds, canvases included. Only Linux tells. */
async function rendererMegabytes() {
  if (process.platform !== "linux") return undefined;
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const files = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => `/proc/${id}/status`);
  const sizes = execFileSync("grep", ["-hs", "RssAnon", ...files], { encoding: "utf8" }).match(/\d+/g);
  return Math.round(Math.max(...sizes) / 1024);
}

async function measure(page) {
  const ready = await page.evaluate(() => allReady);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const busy = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  await page.waitForTimeout(IDLE_MS);
  const atFirst = await rendererMegabytes();
  for (const lab of await page.locator("neuroid-lab").all()) {
    await lab.scrollIntoViewIfNeeded();
    await page.waitForTimeout(200);
  }
  await page.waitForTimeout(IDLE_MS);
  const before = await busy();
  await page.waitForTimeout(IDLE_MS);
  return {
    "all ready, ms": Math.round(ready),
    "MB at first": atFirst,
    "MB once all were seen": await rendererMegabytes(),
    "CPU at rest, %": Number(((100_000 * ((await busy()) - before)) / IDLE_MS).toFixed(2)),
  };
}

export default async function () {
  const ids = await visit(BLANK, (page) => page.evaluate(() => Neuroid.experiments().map(({ id }) => id)));
  const labs = Array.from(
    { length: WIDGETS },
    (_, index) => `<p>Text<neuroid-lab experiment="${ids[index % ids.length]}"></neuroid-lab>`,
  );
  const timing = `allReady = Promise.all([...document.querySelectorAll("neuroid-lab")].map((lab) => lab.ready))
    .then(() => new Promise(requestAnimationFrame)).then(() => performance.now())`;
  site.pages.set("crowd.html", {
    body: `<!doctype html>${labs.join("")}<script src="neuroid.js"></script><script>${timing}</script>`,
  });
  const rows = [];
  for (const round of [1, 2, 3])
    rows.push({ name: `${WIDGETS} widgets, load ${round}`, ...(await visit("crowd.html", measure)) });
  return rows;
}
