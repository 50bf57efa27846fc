import * as tf from "@tensorflow/tfjs-core";
import { expectSame, iterate, random } from "../tools.js";

/** Synchronous recall, either by the full matrix or by the two thin products that Neuroid uses. */
function hopfieldTensorFlow(patterns, cues, sweeps, isFactored) {
  const stored = tf.tensor2d(patterns.map((pattern) => [...pattern]));
  const transposed = tf.transpose(stored);
  const matrix = isFactored ? undefined : tf.matMul(transposed, stored);
  const field = (state) => (matrix ? tf.matMul(state, matrix) : tf.matMul(tf.matMul(state, transposed), stored));
  // Takes out the self-connections, all but a trace that keeps the state in a tie.
  const own = tf.scalar(patterns.length - 0.5);
  const update = (state) => tf.sign(tf.sub(field(state), tf.mul(state, own)));
  return () => cues.map((cue) => iterate(tf.tensor2d(Float32Array.from(cue), [1, cue.length]), sweeps, update)).at(-1);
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
  const [factored, full] = [true, false].map((isFactored) => hopfieldTensorFlow(patterns, cues, 10, isFactored));
  expectSame(recall(cues.at(-1)), factored());
  const entries = [
    ["Neuroid", 400, () => cues.map(recall)],
    ["TensorFlow.js wasm, full matrix", 400, full, 10],
    ["TensorFlow.js wasm, factored", 400, factored],
  ];
  return { work: `Hopfield, ${width * height} units, ${count} patterns`, unit: "sweeps/s", scale: 1, run, entries };
}

export default [() => hopfield(50, 40, 200), () => hopfield(47, 45, 181)];
