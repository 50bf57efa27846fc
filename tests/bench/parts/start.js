/** How soon the site shows its first picture. */

import { site, visit } from "../browser.js";

export const isShort = true;

function noteFirstPicture() {
  const { fill } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fill = function () {
    globalThis.firstPicture ??= new Promise((resolve) => setTimeout(() => resolve(performance.now())));
    fill.call(this);
  };
}

async function sinceScript(page) {
  await page.waitForFunction(() => globalThis.firstPicture);
  const since = async (script) => (await firstPicture) - performance.getEntriesByName(script)[0].responseEnd;
  return Math.round(await page.evaluate(since, `${site.origin}/neuroid.js`));
}

export default async function () {
  const times = [];
  for (let round = 0; round < 7; round++) times.push(await visit("", sinceScript, noteFirstPicture));
  times.sort((a, b) => a - b);
  return [{ name: "first picture after the script's arrival, ms", median: times[3], worst: times[6] }];
}
