/** Uses a widget as a visitor does, at each of the three sizes. */

import { visitWith } from "./browser.js";
import { sizes, wanted } from "./cases.js";
import { atLeast, SMOOTH, TASK_AIMS } from "./summary.js";

const USABLE = atLeast(20);
const smoothByDefault = (rate, { name }) => (name.endsWith("default") ? SMOOTH : USABLE)(rate);

export const aims = {
  "play, frames/s": smoothByDefault,
  ...TASK_AIMS,
};

async function openAndPlay(link) {
  await bench.longestTask();
  const figures = { "open, ms": await bench.time(() => bench.open(link)), ...(await bench.openingTask()) };
  figures["play, frames/s"] = await bench.frameRate(400, true);
  const timeline = bench.find("[aria-label=Timeline]");
  if (timeline) {
    const shown = () => timeline.getAttribute("aria-valuetext");
    figures["seek, ms"] = await bench.time(async () => {
      timeline.value = Math.floor(timeline.max / 2);
      timeline.dispatchEvent(new Event("input"));
      // The label changes in every frame of the way.
      for (let last; last !== shown(); await bench.frame()) last = shown();
    });
  }
  figures["longest task afterwards, ms"] = await bench.longestTask();
  return figures;
}

async function useFiles() {
  const press = async (button) => {
    const time = button && (await bench.time(() => button.click()));
    bench.find("dialog[open]")?.close();
    return time;
  };
  const buttons = [...bench.lab().shadowRoot.querySelectorAll("button")];
  const figures = {
    "make a link, ms": await press(bench.find("[aria-label=Share]")),
    "export, ms": await press(buttons.find((button) => button.textContent.startsWith("Export"))),
  };
  const scene = JSON.stringify(bench.lab().run.scene());
  figures["import a scene, ms"] = await bench.time(() => bench.drop(scene));
  return figures;
}

/** Each move returns once the page has taken it, which happens once in a frame. */
export async function stroke(page, moves) {
  const { x, y, width, height } = await page.locator(".stage figure").first().boundingBox();
  await page.mouse.move(x + 0.3 * width, y + 0.4 * height);
  await page.mouse.down();
  const start = performance.now();
  await page.mouse.move(x + 0.7 * width, y + 0.6 * height, { steps: moves });
  const rate = Math.round((1000 * moves) / (performance.now() - start));
  await page.mouse.up();
  return { "stroke, moves/s": rate };
}

export async function useWidget(path, isWanted) {
  return visitWith(path, wanted(await sizes(), isWanted), async (page, { link }) => ({
    ...(await page.evaluate(openAndPlay, `${link}&autoplay`)),
    ...(await stroke(page, 10)),
    ...(await page.evaluate(useFiles)),
  }));
}
