import { random } from "../tools.js";

/** Heat-bath updates in reading order, with a look-up table and an inline xorshift generator. */
function plainSweep(spins, width, height, chances, seed) {
  let bits = seed;
  for (let y = 0; y < height; y++) {
    const up = ((y + height - 1) % height) * width;
    const row = y * width;
    const down = ((y + 1) % height) * width;
    for (let x = 0; x < width; x++) {
      const sum =
        spins[up + x] +
        spins[down + x] +
        spins[row + (x === 0 ? width - 1 : x - 1)] +
        spins[row + (x === width - 1 ? 0 : x + 1)];
      bits ^= bits << 13;
      bits ^= bits >>> 17;
      bits ^= bits << 5;
      spins[row + x] = 2 * (bits < chances[sum + 4]) - 1;
    }
  }
  return bits;
}

function ising(width, height) {
  const [temperature, spins] = [2.27, Int8Array.from({ length: width * height }, () => (random() < 0.5 ? 1 : -1))];
  const run = Neuroid.open({ experiment: "ising", settings: { width, height, temperature }, data: { spins } });
  const chances = Int32Array.from(
    { length: 9 },
    (_, sum) => 2 ** 32 / (1 + Math.exp((-2 * (sum - 4)) / temperature)) - 2 ** 31,
  );
  let seed = 1;
  const loop = () => {
    for (let sweep = 0; sweep < 300; sweep++) seed = plainSweep(spins, width, height, chances, seed);
  };
  const entries = [
    ["Neuroid", 2000, () => run.step(2000)],
    ["JavaScript loop", 300, loop, 5],
  ];
  return { work: `Ising ${width}×${height}`, unit: "thousand sweeps/s", scale: 1e3, run, entries };
}

export default [() => ising(256, 256), () => ising(243, 271)];
