import * as tf from "@tensorflow/tfjs-core";
import { expectSame, iterate, random } from "../tools.js";

function diffusionLoop(width, height, walls, goal, steps) {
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
function diffusionTensorFlow(width, height, walls, goal, steps) {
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

function diffusion(width, height) {
  const goal = Math.floor(height / 2) * width + Math.floor(width / 2);
  const walls = Uint8Array.from({ length: width * height }, (_, cell) => random() < 0.1 && cell !== goal);
  const run = Neuroid.open({ experiment: "diffusion", settings: { width, height }, data: { walls, goal } });
  const ours = () => {
    run.restart();
    run.step(1000);
  };
  const loop = diffusionLoop(width, height, walls, goal, 1000);
  ours();
  expectSame([Math.exp(run.read("state")[goal])], loop());
  const entries = [
    ["Neuroid", walls.length * 1000, ours],
    ["JavaScript loop", walls.length * 1000, loop, 2],
    ["TensorFlow.js wasm", walls.length * 300, diffusionTensorFlow(width, height, walls, goal, 300), 5],
  ];
  return { work: `diffusion ${width}×${height}`, unit: "million cells/s", scale: 1e6, run, entries };
}

export default [() => diffusion(256, 256), () => diffusion(241, 283)];
