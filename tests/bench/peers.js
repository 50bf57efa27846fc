/** The same work as Neuroid's, done by the peers. Each returns a function that does one round and gives its result. */

import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import convnet from "convnetjs";

export async function startPeers() {
  setWasmPaths("./");
  await tf.setBackend("wasm");
  if (!(await tf.env().getAsync("WASM_HAS_SIMD_SUPPORT"))) throw new Error("TensorFlow.js has no SIMD here.");
}

/** Without branches in the count, which makes it faster than the usual loop. */
export function spiralsLoop(width, height, start, steps) {
  return () => {
    let [cells, next] = [start.slice(), new Uint8Array(start.length)];
    for (let step = 0; step < steps; step++) {
      spiralsStep(cells, next, width, height);
      [cells, next] = [next, cells];
    }
    return cells;
  };
}

function spiralsStep(cells, next, width, height) {
  for (let y = 0; y < height; y++) {
    const up = ((y + height - 1) % height) * width;
    const row = y * width;
    const down = ((y + 1) % height) * width;
    for (let x = 0; x < width; x++) {
      const left = x === 0 ? width - 1 : x - 1;
      const right = x === width - 1 ? 0 : x + 1;
      const state = cells[row + x];
      const want = state === 2 ? 0 : state + 1;
      const above = (cells[up + left] === want) + (cells[up + x] === want) + (cells[up + right] === want);
      const below = (cells[down + left] === want) + (cells[down + x] === want) + (cells[down + right] === want);
      next[row + x] = above + below + (cells[row + left] === want) + (cells[row + right] === want) >= 3 ? want : state;
    }
  }
}

export function diffusionLoop(width, height, walls, goal, steps) {
  const stride = width + 2;
  const slot = (cell) => (Math.floor(cell / width) + 1) * stride + (cell % width) + 1;
  const weights = new Float64Array(stride * (height + 2));
  walls.forEach((wall, cell) => {
    weights[slot(cell)] = wall ? 0 : 1 / 6;
  });
  return () => {
    let [field, next] = [new Float64Array(weights.length), new Float64Array(weights.length)];
    for (let step = 0; step < steps; step++) {
      diffusionStep(field, next, weights, width, height);
      next[slot(goal)] += 1;
      [field, next] = [next, field];
    }
    return [field[slot(goal)]];
  };
}

function diffusionStep(field, next, weights, width, height) {
  const stride = width + 2;
  for (let y = 1; y <= height; y++) {
    const up = -stride - (y % 2);
    const down = stride - (y % 2);
    for (let at = y * stride + 1, end = at + width; at < end; at++) {
      const sum =
        field[at - 1] + field[at + 1] + field[at + up] + field[at + up + 1] + field[at + down] + field[at + down + 1];
      next[at] = sum * weights[at];
    }
  }
}

/** One 3×3 convolution on a rhombus of as many hexagons, which spares it the alternating rows. */
export function diffusionTensorFlow(width, height, walls, goal, steps) {
  const shape = [1, height, width, 1];
  const open = tf.tensor(
    Float32Array.from(walls, (wall) => 1 - wall),
    shape,
  );
  const source = tf.tensor(
    Float32Array.from(walls, (_, cell) => Number(cell === goal)),
    shape,
  );
  const kernel = tf.tensor(
    [0, 1, 1, 1, 0, 1, 1, 1, 0].map((weight) => weight / 6),
    [3, 3, 1, 1],
  );
  const update = (field) => tf.add(tf.mul(tf.depthwiseConv2d(field, kernel, 1, "same"), open), source);
  return () => iterate(tf.zeros(shape), steps, update);
}

/** Synchronous recall, either by the full matrix or by the two thin products that Neuroid uses. */
export function hopfieldTensorFlow(patterns, cues, sweeps, isFactored) {
  const stored = tf.tensor2d(patterns.map((pattern) => [...pattern]));
  const transposed = tf.transpose(stored);
  const matrix = isFactored ? undefined : tf.matMul(transposed, stored);
  const field = (state) => (matrix ? tf.matMul(state, matrix) : tf.matMul(tf.matMul(state, transposed), stored));
  // Takes out the self-connections, all but a trace that keeps the state in a tie.
  const own = tf.scalar(patterns.length - 0.5);
  const update = (state) => tf.sign(tf.sub(field(state), tf.mul(state, own)));
  return () => cues.map((cue) => iterate(tf.tensor2d(Float32Array.from(cue), [1, cue.length]), sweeps, update)).at(-1);
}

function iterate(start, steps, update) {
  let state = start;
  for (let step = 0; step < steps; step++) {
    const last = state;
    state = tf.tidy(() => update(last));
    last.dispose();
  }
  const result = state.dataSync();
  state.dispose();
  return result;
}

export function backpropConvNet(layers, inputs, targets, { batch, rate, epochs }) {
  const net = new convnet.Net();
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: inputs[0].length },
    ...layers.map((size) => ({ type: "fc", num_neurons: size, activation: "tanh" })),
    { type: "regression", num_neurons: 1 },
  ]);
  const trainer = new convnet.Trainer(net, { method: "sgd", learning_rate: rate, momentum: 0, batch_size: batch });
  const examples = inputs.map((row, index) => [new convnet.Vol(row), [targets[index]]]);
  return () => {
    for (let epoch = 0; epoch < epochs; epoch++) for (const [input, target] of examples) trainer.train(input, target);
  };
}
