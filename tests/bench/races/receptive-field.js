import * as tf from "@tensorflow/tfjs-core";
import { expectSame, random } from "../tools.js";

const SIDE = 512;
const TAPS = 19;
const numbers = (count, scale) => Array.from({ length: count }, () => scale * (random() - 0.5));

/** A form gives a random kernel as rows for Neuroid, and as the passes that TensorFlow.js makes. */
const forms = {
  general() {
    const rows = Array.from({ length: TAPS }, () => numbers(TAPS, 0.02));
    return { rows, passes: [tf.tensor(rows.flat(), [TAPS, TAPS, 1, 1])] };
  },
  separable() {
    const [row, column] = [numbers(TAPS, 0.2), numbers(TAPS, 0.2)];
    const rows = column.map((down) => row.map((across) => down * across));
    return { rows, passes: [tf.tensor(row, [1, TAPS, 1, 1]), tf.tensor(column, [TAPS, 1, 1, 1])] };
  },
};

/** Each picture is filtered with another kernel than the last, and copied out: to a new array, or by both to a `kept` one. */
function filter(form, count, kept) {
  const image = Float32Array.from(numbers(SIDE * SIDE, 2));
  const kernels = [forms[form](), forms[form]()];
  const run = Neuroid.open({ experiment: "receptive-field", settings: { width: SIDE, height: SIDE }, data: { image } });
  const ours = ({ rows }) => {
    run.set("kernel", rows);
    return run.read("state", kept?.[0]);
  };
  const input = tf.tensor(image, [1, SIDE, SIDE, 1]);
  const theirs = ({ passes }) => {
    const output = tf.tidy(() => passes.reduce((picture, pass) => tf.conv2d(picture, pass, 1, "same"), input));
    // Outside tidy, which would search the whole array for tensors.
    const result = kept ? kept[1] : output.dataSync();
    kept?.[1].set(tf.backend().typedArrayFromHeap(output));
    output.dispose();
    return result;
  };
  const entry = (name, once, count, promised) => {
    expectSame(ours(kernels[1]), once(kernels[1]));
    const round = () => {
      for (let index = 0; index < count; index++) once(kernels[index % 2]);
    };
    return [name, count, round, promised];
  };
  const entries = [entry("Neuroid", ours, 10 * count), entry("TensorFlow.js wasm", theirs, count, 10)];
  const work = `${form} ${TAPS}×${TAPS} kernel on ${SIDE}², into ${kept ? "a kept" : "a new"} array`;
  return { work, unit: "pictures/s", scale: 1, run, entries };
}

export default [
  () => filter("general", 2),
  () => filter("separable", 6),
  () => filter("separable", 6, [new Float32Array(SIDE * SIDE), new Float32Array(SIDE * SIDE)]),
];
