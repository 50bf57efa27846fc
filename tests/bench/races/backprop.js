import * as tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-core/dist/register_all_gradients.js";
import convnet from "convnetjs";
import { random } from "../tools.js";

function backpropConvNet(layers, inputs, targets, { batch, rate, epochs }) {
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

function backprop(layers, batch, promised) {
  const inputs = Array.from({ length: 500 }, () => [2 * random() - 1, 2 * random() - 1]);
  const targets = inputs.map(([x, y]) => (x * x + y * y < 0.5 ? 1 : -1));
  const settings = { layers, batch, rate: 0.03, optimizer: "sgd", holdout: 0, task: "regress" };
  const run = Neuroid.open({ experiment: "backprop", settings, data: { inputs, targets } });
  const epochs = layers[0] > 20 ? 5 : 100;
  const entries = [
    ["Neuroid", 500 * epochs * 10, () => run.train(epochs * 10)],
    ["ConvNetJS", 500 * epochs, backpropConvNet(layers, inputs, targets, { ...settings, epochs }), promised],
  ];
  return {
    work: `backprop 2-${layers.join("-")}-1, batch ${batch}`,
    unit: "million examples/s",
    scale: 1e6,
    run,
    entries,
  };
}

/** The same net, loss and update. Its batches are cut beforehand, and are not shuffled. */
function classifierTensorFlow(sizes, inputs, labels, { batch, rate, optimizer }) {
  const layers = sizes.slice(1).map((size, depth) => {
    const reach = Math.sqrt(6 / sizes[depth]);
    return [tf.variable(tf.randomUniform([sizes[depth], size], -reach, reach)), tf.variable(tf.zeros([size]))];
  });
  const batches = Array.from({ length: inputs.length / batch }, (_, index) => {
    const rows = (all) => all.slice(index * batch, (index + 1) * batch);
    return [tf.tensor2d(rows(inputs)), tf.cast(tf.oneHot(rows(labels), sizes.at(-1)), "float32")];
  });
  const layer = (a, [b, bias], depth) =>
    tf.fused.matMul({ a, b, bias, activation: depth + 1 < layers.length ? "relu" : "linear" });
  const trainer = tf.train[optimizer](rate);
  return () => {
    for (const [x, y] of batches) trainer.minimize(() => tf.losses.softmaxCrossEntropy(y, layers.reduce(layer, x)));
    layers[0][0].dataSync();
  };
}

function classifier(sizes, batch, optimizer, promised) {
  const inputs = Array.from({ length: 100 * batch }, () => Array.from({ length: sizes[0] }, () => 2 * random() - 1));
  const targets = inputs.map((_, row) => row % sizes.at(-1));
  const settings = { layers: sizes.slice(1, -1), activation: "rectifier", batch, rate: 0.001, optimizer, holdout: 0 };
  const run = Neuroid.open({ experiment: "backprop", settings, data: { inputs, targets } });
  const entries = [
    ["Neuroid", 500, () => run.train(5)],
    ["TensorFlow.js wasm", 100, classifierTensorFlow(sizes, inputs, targets, settings), promised],
  ];
  return {
    work: `backprop ${sizes.join("-")}, batch ${batch}, ${optimizer}`,
    unit: "batches/s",
    scale: 1,
    run,
    entries,
  };
}

export default [
  () => backprop([8, 8], 10, 20),
  () => backprop([7, 9], 9, 20),
  () => backprop([64, 64], 10, 10),
  () => backprop([61, 67], 11, 10),
  () => classifier([64, 128, 128, 10], 32, "sgd", 5),
  () => classifier([64, 128, 128, 10], 32, "adam", 5),
  () => classifier([61, 131, 125, 11], 30, "sgd"),
];
