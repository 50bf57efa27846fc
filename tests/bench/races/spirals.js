import { expectSame, random } from "../tools.js";

/** Without branches in the count, which makes it faster than the usual loop. */
function spiralsLoop(width, height, start, steps) {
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

function spirals(width, height) {
  const cells = Uint8Array.from({ length: width * height }, () => random() * 3);
  const run = Neuroid.open({ experiment: "spirals", settings: { width, height }, data: { cells } });
  const loop = spiralsLoop(width, height, cells, 60);
  run.step(60);
  expectSame(run.read("state"), loop());
  const entries = [
    ["Neuroid", cells.length * 3000, () => run.step(3000)],
    ["JavaScript loop", cells.length * 60, loop, 100],
  ];
  return { work: `spirals ${width}×${height}`, unit: "million cells/s", scale: 1e6, run, entries };
}

export default [() => spirals(512, 512), () => spirals(499, 531)];
