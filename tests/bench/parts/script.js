/** Every experiment at three sizes, through the script interface. */

import { BLANK, visitWith } from "../browser.js";
import { sizes, wanted } from "../cases.js";
import { short } from "../summary.js";

function operate(link) {
  const each = (work) =>
    bench.timeEach((count) => {
      for (let round = 0; round < count; round++) work();
    });
  const run = Neuroid.open(link);
  const figures = { "open, ms": each(() => Neuroid.open(link).close()) };
  const stepTime = bench.timeEach((count) => run.step(count));
  // The browser's clock is too coarse for an experiment in which steps do nothing.
  if (stepTime > 1e-6) figures["steps/s"] = 1000 / stepTime;
  figures["read, ms"] = each(() => run.read("state"));
  const { step } = run.status();
  figures["seek back and forth, ms"] = each(() => [step >> 1, step].map((goal) => run.seek(goal)));
  // The rest would otherwise mostly replay steps.
  run.seek(Math.min(step, 1));
  const [made, file] = [run.link(), JSON.stringify(run.scene())];
  figures["make a link, ms"] = each(() => run.link());
  try {
    figures["open that link, ms"] = each(() => Neuroid.open(made).close());
  } catch (error) {
    if (!error.message.includes("too large for a link")) throw error;
  }
  figures["export a scene, ms"] = each(() => run.scene());
  figures["import it, ms"] = each(() => Neuroid.open(file).close());
  run.close();
  return figures;
}

export default async function (isWanted) {
  return visitWith(BLANK, wanted(await sizes(), isWanted), async (page, { link }) => {
    const figures = Object.entries(await page.evaluate(operate, link));
    return Object.fromEntries(figures.map(([column, value]) => [column, short(value)]));
  });
}
