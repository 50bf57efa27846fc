import * as tf from "@tensorflow/tfjs-core";
import { expectSame, iterate, random } from "../tools.js";

function plainStep(weights, offsets, state, next) {
  const count = state.length;
  for (let to = 0; to < count; to++) {
    let sum = 0;
    for (let from = 0, row = to * count; from < count; from++) sum += weights[row + from] * state[from];
    next[to] = Math.tanh(sum + offsets[to]);
  }
}

/** Weights strong enough for chaos keep every unit moving. */
function net(count, linksPerUnit, promised) {
  const weight = () => (random() < linksPerUnit / count ? ((2 * random() - 1) * 3) / Math.sqrt(linksPerUnit) : 0);
  const flat = Float64Array.from({ length: count * count }, weight);
  const [offsets, start] = [0.1, 1].map((size) => Float64Array.from({ length: count }, () => size * (random() - 0.5)));
  const weights = Array.from({ length: count }, (_, to) => flat.subarray(to * count, (to + 1) * count));
  const run = Neuroid.open({ experiment: "net", settings: { activation: "tanh" }, data: { weights, offsets, start } });
  const loop = (steps) => {
    let [state, next] = [start.slice(), start.slice()];
    for (let step = 0; step < steps; step++) {
      plainStep(flat, offsets, state, next);
      [state, next] = [next, state];
    }
    return state;
  };
  run.step(10);
  expectSame(run.read("state"), loop(10));

  const [matrix, bias] = [
    tf.transpose(tf.tensor2d(Float32Array.from(flat), [count, count])),
    tf.tensor1d([...offsets]),
  ];
  const update = (state) => tf.tanh(tf.add(tf.matMul(state, matrix), bias));
  const steps = Math.round(1e8 / count ** 2);
  const entries = [
    ["Neuroid", 3000, () => run.step(3000)],
    ["JavaScript loop", steps, () => loop(steps), promised],
    ["TensorFlow.js wasm, f32", steps, () => iterate(tf.tensor2d([[...start]]), steps, update), 2],
  ];
  return {
    work: `net of ${count} tanh units, ${linksPerUnit} links each`,
    unit: "thousand steps/s",
    scale: 1e3,
    run,
    entries,
  };
}

export default [() => net(256, 256, 3), () => net(237, 237, 3), () => net(1024, 8)];
