import { expectSame, random } from "../tools.js";

const SIDE = 256;
const REACH = 6;
const STRIDE = SIDE + 2 * REACH;

function discs() {
  const [offsets, weights] = [[], []];
  for (let y = -REACH; y <= REACH; y++) {
    for (let x = -REACH; x <= REACH; x++) {
      if (x * x + y * y > REACH * REACH) continue;
      offsets.push(y * STRIDE + x);
      weights.push(x * x + y * y <= 9 ? 3 : -1);
    }
  }
  return [Int32Array.from(offsets), Int32Array.from(weights)];
}

/** A margin copied from the far side spares the inner loop any wrapping. */
function patternStep(cells, padded, offsets, weights) {
  for (let y = 0; y < STRIDE; y++) {
    const row = ((y + SIDE - REACH) % SIDE) * SIDE;
    for (let x = 0; x < STRIDE; x++) padded[y * STRIDE + x] = cells[row + ((x + SIDE - REACH) % SIDE)];
  }
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      const at = (y + REACH) * STRIDE + x + REACH;
      let field = 0;
      for (let tap = 0; tap < offsets.length; tap++) field += weights[tap] * padded[at + offsets[tap]];
      if (field !== 0) cells[y * SIDE + x] = field > 0 ? 1 : -1;
    }
  }
}

function patterns() {
  const start = Int8Array.from({ length: SIDE * SIDE }, () => (random() < 0.5 ? 1 : -1));
  const settings = { width: SIDE, height: SIDE };
  const run = Neuroid.open({ experiment: "polarity", preset: "labyrinth", settings, data: { start } });
  const ours = (steps) => {
    run.restart();
    run.step(steps);
    return run.read("state");
  };
  const loop = () => {
    const [cells, padded, taps] = [start.slice(), new Int8Array(STRIDE * STRIDE), discs()];
    for (let step = 0; step < 8; step++) patternStep(cells, padded, ...taps);
    return cells;
  };
  expectSame(ours(8), loop());
  const entries = [
    ["Neuroid", 400, () => ours(400)],
    ["JavaScript loop", 8, loop, 50],
  ];
  return { work: `two-disc patterns ${SIDE}²`, unit: "steps/s", scale: 1, run, entries };
}

export default [patterns];
