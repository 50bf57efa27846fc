import * as tf from "@tensorflow/tfjs-core";
import { random } from "../tools.js";

/** As in Neuroid, each net stores its patterns and recalls five of them until nothing changes. */
const RECALLS = 5;

const patternsOf = (count, units) => Int8Array.from({ length: count * units }, () => (random() < 0.5 ? 1 : -1));

/** From the overlaps, like Neuroid, and in reading order, which spares it the shuffle. */
function plainNet(count, units) {
  const byUnit = patternsOf(count, units);
  for (let memory = 0; memory < RECALLS; memory++) {
    const state = Int8Array.from({ length: units }, (_, unit) => byUnit[unit * count + memory]);
    const overlaps = new Int32Array(count);
    const follow = (unit, change) => {
      for (let index = 0; index < count; index++) overlaps[index] += change * byUnit[unit * count + index];
    };
    state.forEach((value, unit) => {
      follow(unit, value);
    });
    for (let hasChanged = true; hasChanged; ) {
      hasChanged = false;
      for (let unit = 0; unit < units; unit++) {
        let field = -count * state[unit];
        for (let index = 0; index < count; index++) field += overlaps[index] * byUnit[unit * count + index];
        if (field * state[unit] >= 0) continue;
        state[unit] = -state[unit];
        follow(unit, 2 * state[unit]);
        hasChanged = true;
      }
    }
  }
}

/** Synchronously and all five at once, as a tensor library must. A 2-cycle ends a recall too. */
function tensorNet(count, units) {
  tf.tidy(() => {
    const patterns = tf.tensor2d(Float32Array.from(patternsOf(count, units)), [count, units]);
    const weights = tf.matMul(tf.transpose(patterns), patterns);
    const update = (states) => tf.sign(tf.sub(tf.matMul(states, weights), tf.mul(states, count - 0.5)));
    let [states, before] = [tf.slice(patterns, [0, 0], [RECALLS, units])];
    do [before, states] = [states, update(update(states))];
    while (tf.sum(tf.abs(tf.sub(states, before))).dataSync()[0] > 0);
  });
}

function capacity(units) {
  const counts = Array.from({ length: 20 }, (_, point) => Math.round((units * (point + 1)) / 80));
  const run = Neuroid.open({ experiment: "capacity", settings: { units } });
  const each = (net) => () => counts.map((count) => net(count, units));
  const entries = [
    ["Neuroid", 100, () => run.step(100)],
    ["JavaScript loop", 20, each(plainNet), 10],
    ["TensorFlow.js wasm", 20, each(tensorNet), 10],
  ];
  return { work: `capacity, ${units} units, loads to 0.25`, unit: "nets/s", scale: 1, run, entries };
}

export default [() => capacity(1000), () => capacity(950)];
