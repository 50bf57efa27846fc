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

export default [
  () => backprop([8, 8], 10, 20),
  () => backprop([7, 9], 9, 20),
  () => backprop([64, 64], 10, 10),
  () => backprop([61, 67], 11, 10),
];
