/** Every preset plays on the site, and then again with the CPU throttled. */

import { visitWith } from "../browser.js";
import { presets, wanted } from "../cases.js";
import { atLeast, SMOOTH, TASK_AIMS } from "../summary.js";

export const aims = { "frames/s": SMOOTH, "throttled 4×, frames/s": atLeast(30), ...TASK_AIMS };

export default async function (isWanted) {
  let tools;
  return visitWith("", wanted(await presets(), isWanted), async (page, { link }) => {
    tools ??= await page.context().newCDPSession(page);
    const frameRate = () => page.evaluate(() => bench.frameRate(400, true));
    const row = await page.evaluate(
      (link) =>
        bench
          .longestTask()
          .then(() => bench.open(link))
          .then(bench.openingTask),
      link,
    );
    row["frames/s"] = await frameRate();
    row["longest task afterwards, ms"] = await page.evaluate(() => bench.longestTask());
    await tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    row["throttled 4×, frames/s"] = await frameRate();
    await tools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
    return row;
  });
}
