/** One pointer move in every frame, on the controls that cost most to follow. */

import { visit } from "../browser.js";
import { SMOOTH } from "../summary.js";

export const isShort = true;
export const aims = { "frames/s": SMOOTH };

const [STAGE, SLIDER] = [".stage canvas", ".controls [type=range]"];
const PICTURE = "#receptive-field?width=512&height=512";
const weights = Array.from({ length: 50 }, (_, to) =>
  Array.from({ length: 50 }, (_, from) => Math.sin(to * from + to + 1) / 3),
);
const drags = [
  ["a unit of a fully linked 50-unit net", "#net", STAGE, [0.5, 0.145], { weights, start: weights[1] }],
  ["a weight, with basins", "#net?preset=flip-flop", STAGE, [0.5, 0.465]],
  ["a weight, with a bifurcation diagram", "#net?preset=chaos", STAGE, [0.5, 0.465]],
  ["a field's width on a 512² picture", PICTURE, SLIDER, [0.5, 0.5]],
  ["a bank's width on a 512² picture", `${PICTURE}&preset=bank`, SLIDER, [0.35, 0.5]],
  ["the widest bank's width on a 512² picture", `${PICTURE}&preset=bank`, SLIDER, [0.9, 0.5]],
  ["the attractor's offset", "#attractor", SLIDER, [0.5, 0.5]],
  ["the growth in chaos", "#chaos", SLIDER, [0.9, 0.5]],
];

export default async function (isWanted) {
  const rows = [];
  for (const [name, link, selector, [across, down], data = {}] of drags.filter(([name]) => isWanted(name))) {
    const measure = async (page) => {
      await page.locator("neuroid-lab").evaluate((lab, data) => lab.ready.then(() => lab.run.set(data)), data);
      await page.waitForTimeout(1000);
      const { x, y, width, height } = await page.locator(selector).first().boundingBox();
      const [left, top] = [x + across * width, y + down * height];
      await page.mouse.move(left, top);
      await page.mouse.down();
      const rate = page.evaluate(() => bench.frameRate(1500, false));
      // Each move returns once the page has taken it, which happens once in a frame.
      for (let move = 0; move < 120; move++)
        await page.mouse.move(left + 25 * Math.sin(move / 9), top + 25 * Math.cos(move / 9));
      return rate;
    };
    rows.push({ name, "frames/s": await visit(link, measure) });
  }
  return rows;
}
