/** A link that is made after ten minutes of default play, opened in a widget. */

import { BLANK, visitWith } from "../browser.js";
import { defaults, wanted } from "../cases.js";
import { atMost, RESPONSIVE } from "../summary.js";

export const aims = { "open, ms": atMost(1000), "longest task, ms": RESPONSIVE };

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
  const time = await bench.time(() => bench.open(link));
  return { steps, characters: link.length, "open, ms": time, "longest task, ms": await bench.longestTask() };
}

export default async function (isWanted) {
  return visitWith(BLANK, wanted(await defaults(), isWanted), (page, { link }) => page.evaluate(playAndReopen, link));
}
