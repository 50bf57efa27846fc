import { expectSame } from "../tools.js";

const SIDE = 256;

function rabiesStep(old, next, losses, rates) {
  for (let y = 0; y < SIDE; y++) {
    const [hasAbove, hasBelow, shift] = [y > 0, y < SIDE - 1, (y % 2) - 1];
    for (let x = 0, at = y * SIDE; x < SIDE; x++, at++) {
      const own = old[at];
      const hasLeft = x + shift >= 0;
      const hasRight = x + shift + 1 < SIDE;
      const sum =
        (x > 0 ? old[at - 1] : own) +
        (x < SIDE - 1 ? old[at + 1] : own) +
        (hasAbove && hasLeft ? old[at - SIDE + shift] : own) +
        (hasAbove && hasRight ? old[at - SIDE + shift + 1] : own) +
        (hasBelow && hasLeft ? old[at + SIDE + shift] : own) +
        (hasBelow && hasRight ? old[at + SIDE + shift + 1] : own);
      const mixed = 0.7 * own + 0.05 * sum;
      const level = (mixed > 0.05 ? 2 * mixed : mixed) - 1.5 * losses[at];
      if (level > 1) next[at] = 1;
      else if (level > 0) next[at] = level;
      else next[at] = 0;
      losses[at] += rates[at] * (own - losses[at]);
    }
  }
}

/** Both go on from where the epidemic has covered the map. */
function rabies() {
  const run = Neuroid.open({ experiment: "rabies", settings: { width: SIDE, height: SIDE } });
  run.step(1000);
  let [levels, next] = [run.read("state"), run.read("state")];
  const [losses, rates] = [run.read("loss"), run.read("rates")];
  const loop = (steps) => {
    for (let step = 0; step < steps; step++) {
      rabiesStep(levels, next, losses, rates);
      [levels, next] = [next, levels];
    }
    return levels;
  };
  // The epidemic is chaotic, so differences in rounding soon grow.
  run.step(1);
  expectSame(run.read("state"), loop(1));
  const entries = [
    ["Neuroid", 1500, () => run.step(1500)],
    ["JavaScript loop", 150, () => loop(150), 10],
  ];
  return { work: `rabies ${SIDE}²`, unit: "steps/s", scale: 1, run, entries };
}

export default [rabies];
