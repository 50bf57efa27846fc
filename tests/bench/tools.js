/** What the races share. */

import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";

export async function startPeers() {
  setWasmPaths("./");
  await tf.setBackend("wasm");
  if (!(await tf.env().getAsync("WASM_HAS_SIMD_SUPPORT"))) throw new Error("TensorFlow.js has no SIMD here.");
}

/** Applies a TensorFlow.js update again and again, and reads the result. */
export function iterate(start, steps, update) {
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

let seed = 1;
export function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

export function expectSame(ours, theirs) {
  if (!theirs.every((value, index) => Math.abs(value - ours[index]) < 1e-6)) throw new Error("The results differ.");
}
