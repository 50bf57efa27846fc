const SCENE = {
  experiment: "hopfield",
  settings: { width: 5, height: 1 },
  data: { patterns: [[1, 1, -1, -1, 1]], cue: [-1, 1, -1, -1, 1] },
};

/** By way of a link, as a teacher who marks one would. */
export async function recall(neuroid) {
  await neuroid.ready;
  const run = neuroid.open(neuroid.open(SCENE).link());
  run.relax();
  return run.read("state").join(" ");
}
