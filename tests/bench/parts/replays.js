/** A link that is made after ten minutes of default play, opened in a widget. */

import { BLANK, visitWith } from "../browser.js";
import { defaults, wanted } from "../cases.js";
import { atMost, TASK_AIMS } from "../summary.js";

export const aims = { "open, ms": atMost(1000), ...TASK_AIMS };

async function playAndReopen(start) {
  await bench.open(`${start}&autoplay`);
  const [{ run }, due] = [bench.lab(), 600 * bench.stepsPerSecond()];
  let steps = 0;
  // Playing stops at a rest. Leaps of a half each overshoot that by little.
  while (steps < due && bench.find("[aria-label=Pause]")) {
    steps = Math.min(Math.ceil(due), Math.ceil(1.5 * steps) + 10);
    run.seek(steps);
    await bench.frame();
    await bench.frame();
  }
  const link = run.link();
  await bench.longestTask();
  let opening;
  const time = await bench.time(() => {
    opening = bench.openingTask();
    return bench.open(link);
  });
  const tasks = { ...(await opening), "longest task afterwards, ms": await bench.longestTask() };
  return { steps, characters: link.length, "open, ms": time, ...tasks };
}

export default async function (isWanted) {
  return visitWith(BLANK, wanted(await defaults(), isWanted), (page, { link }) => page.evaluate(playAndReopen, link));
}
