/** A link that is made after ten minutes of default play, opened in a widget. */

import { BLANK, visitWith } from "../browser.js";
import { defaults, wanted } from "../cases.js";
import { atMost, RESPONSIVE } from "../summary.js";

export const aims = { "open, ms": atMost(1000), "longest task, ms": RESPONSIVE };

async function playAndReopen(start) {
  await bench.open(start);
  const { run } = bench.lab();
  // Any rest is played through, which can only make the way longer.
  const steps = Math.round(600 * bench.stepsPerSecond());
  run.seek(steps);
  const link = run.link();
  await bench.longestTask();
  const time = await bench.time(() => bench.open(link));
  return { steps, characters: link.length, "open, ms": time, "longest task, ms": await bench.longestTask() };
}

export default async function (isWanted) {
  return visitWith(BLANK, wanted(await defaults(), isWanted), (page, { link }) => page.evaluate(playAndReopen, link));
}
