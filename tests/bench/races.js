/** Runs in the page: Neuroid's script interface against the peers, on the same inputs. */

import * as peers from "./peers.js";

const ROUNDS = 7;

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

function expectSame(ours, theirs) {
  if (!theirs.every((value, index) => Math.abs(value - ours[index]) < 1e-6)) throw new Error("The results differ.");
}

/** Every race gives entries of a name, the work in one round, the round, and the ratio that is promised against it. */
function spirals(width, height) {
  const cells = Uint8Array.from({ length: width * height }, () => random() * 3);
  const run = Neuroid.open({ experiment: "spirals", settings: { width, height }, data: { cells } });
  const loop = peers.spiralsLoop(width, height, cells, 60);
  run.step(60);
  expectSame(run.read("state"), loop());
  const entries = [
    ["Neuroid", cells.length * 3000, () => run.step(3000)],
    ["JavaScript loop", cells.length * 60, loop, 100],
  ];
  return { work: `spirals ${width}×${height}`, unit: "million cells/s", scale: 1e6, run, entries };
}

function diffusion(width, height) {
  const goal = Math.floor(height / 2) * width + Math.floor(width / 2);
  const walls = Uint8Array.from({ length: width * height }, (_, cell) => random() < 0.1 && cell !== goal);
  const run = Neuroid.open({ experiment: "diffusion", settings: { width, height }, data: { walls, goal } });
  const ours = () => {
    run.restart();
    run.step(1000);
  };
  const loop = peers.diffusionLoop(width, height, walls, goal, 1000);
  ours();
  expectSame([Math.exp(run.read("state")[goal])], loop());
  const entries = [
    ["Neuroid", walls.length * 1000, ours],
    ["JavaScript loop", walls.length * 1000, loop, 2],
    ["TensorFlow.js wasm", walls.length * 300, peers.diffusionTensorFlow(width, height, walls, goal, 300), 5],
  ];
  return { work: `diffusion ${width}×${height}`, unit: "million cells/s", scale: 1e6, run, entries };
}

function hopfield(width, height, count) {
  const pattern = () => Int8Array.from({ length: width * height }, () => (random() < 0.5 ? 1 : -1));
  const patterns = Array.from({ length: count }, pattern);
  const cues = patterns.slice(0, 40).map((pattern) => pattern.map((value) => (random() < 0.2 ? -value : value)));
  const settings = { width, height, update: "synchronous" };
  const run = Neuroid.open({ experiment: "hopfield", settings, data: { patterns } });
  const recall = (cue) => {
    run.set("cue", cue);
    run.step(10);
    return run.read("state");
  };
  const [factored, full] = [true, false].map((isFactored) => peers.hopfieldTensorFlow(patterns, cues, 10, isFactored));
  expectSame(recall(cues.at(-1)), factored());
  const entries = [
    ["Neuroid", 400, () => cues.map(recall)],
    ["TensorFlow.js wasm, full matrix", 400, full, 10],
    ["TensorFlow.js wasm, factored", 400, factored, 10],
  ];
  return { work: `Hopfield, ${width * height} units, ${count} patterns`, unit: "sweeps/s", scale: 1, run, entries };
}

function backprop(layers, batch, promised) {
  const inputs = Array.from({ length: 500 }, () => [2 * random() - 1, 2 * random() - 1]);
  const targets = inputs.map(([x, y]) => (x * x + y * y < 0.5 ? 1 : -1));
  const settings = { layers, batch, rate: 0.03, optimizer: "sgd", holdout: 0, task: "regress" };
  const run = Neuroid.open({ experiment: "backprop", settings, data: { inputs, targets } });
  const epochs = layers[0] > 20 ? 5 : 100;
  const entries = [
    ["Neuroid", 500 * epochs * 10, () => run.train(epochs * 10)],
    ["ConvNetJS", 500 * epochs, peers.backpropConvNet(layers, inputs, targets, { ...settings, epochs }), promised],
  ];
  return {
    work: `backprop 2-${layers.join("-")}-1, batch ${batch}`,
    unit: "million examples/s",
    scale: 1e6,
    run,
    entries,
  };
}

const RACES = [
  () => spirals(512, 512),
  () => spirals(499, 531),
  () => diffusion(256, 256),
  () => diffusion(241, 283),
  () => hopfield(50, 40, 200),
  () => hopfield(47, 45, 181),
  () => backprop([8, 8], 10, 20),
  () => backprop([7, 9], 9, 20),
  () => backprop([64, 64], 10, 10),
  () => backprop([61, 67], 11, 10),
];

globalThis.race = async () => {
  await Promise.all([Neuroid.ready, peers.startPeers()]);
  const rows = [];
  for (const prepare of RACES) {
    const { work, unit, scale, run, entries } = prepare();
    const best = entries.map(() => 0);
    // Taking turns spreads any disturbance over all of them.
    for (let round = 0; round < ROUNDS; round++) {
      entries.forEach(([, amount, once], index) => {
        const start = performance.now();
        once();
        best[index] = Math.max(best[index], (1000 * amount) / scale / (performance.now() - start));
      });
      await new Promise((resolve) => setTimeout(resolve));
    }
    run.close();
    const short = (value) => Number(value.toPrecision(3));
    for (const [index, [peer, , , promised]] of [...entries.entries()].slice(1)) {
      const ratio = short(best[0] / best[index]);
      rows.push({ work, unit, ours: short(best[0]), peer, theirs: short(best[index]), ratio, promised });
    }
  }
  return rows;
};
