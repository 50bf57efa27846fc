import { readFileSync } from "node:fs";
import { expect, test } from "./harness.js";

test.beforeEach(async ({ page, host }) => {
  await host("");
  await page.evaluate(() => Neuroid.ready);
});

test("the script is plain ASCII", () => {
  expect(readFileSync("dist/neuroid.js").every((byte) => byte < 128)).toBe(true);
});

test("experiments describe their presets and settings", async ({ page }) => {
  const hopfield = await page.evaluate(() => Neuroid.experiments().find(({ id }) => id === "hopfield"));
  expect(hopfield.presets).toContain("letters");
  expect(hopfield.settings.find(({ key }) => key === "noise")).toMatchObject({
    label: "Noise",
    default: 0.3,
    min: 0,
    max: 1,
  });
  expect(hopfield.settings.find(({ key }) => key === "rule").choices).toEqual(["hebb", "storkey", "projection"]);
});

test("a run steps, seeks, undoes and travels as a link or a scene", async ({ page }) => {
  const found = await page.evaluate(() => {
    const settings = { width: 2, height: 1, update: "synchronous" };
    const run = Neuroid.open({
      experiment: "hopfield",
      settings,
      data: { patterns: [new Int8Array([1, -1])], cue: [-1, -1] },
    });
    const state = (run) => [...run.read("state")];
    run.step(3);
    const copies = [run.link(), run.scene(), JSON.stringify(run.scene())].map((source) => state(Neuroid.open(source)));
    const found = { status: run.status(), energy: run.read("energy"), copies };
    run.seek(2);
    run.read("state").fill(0);
    found.sought = state(run);
    run.set("cue", [1, -1]);
    found.cued = run.status();
    run.undo();
    return { ...found, undone: run.status().step };
  });
  expect(found.status).toMatchObject({ step: 3, outcome: "cycle", period: 2, verdict: "period 2" });
  expect(found).toMatchObject({ energy: 0.5, copies: Array(3).fill([1, 1]), sought: [-1, -1], undone: 2 });
  expect(found.cued).toMatchObject({ step: 0, outcome: "settled" });
});

test("a net trains on plain or typed rows and predicts their labels", async ({ page }) => {
  const labels = await page.evaluate(() => {
    const inputs = [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ].map((row) => new Float32Array(row));
    const run = Neuroid.open({ experiment: "backprop", settings: { rate: 0.03 } });
    run.set({ inputs, targets: new Uint8Array([3, 7, 7, 3]) });
    run.train(500);
    return [...run.predict(inputs)];
  });
  expect(labels).toEqual([3, 7, 7, 3]);
});

test("bad input throws an Error that names the cause, and leaves the run as it was", async ({ page }) => {
  const [messages, isUnchanged] = await page.evaluate(() => {
    const run = Neuroid.open("#hopfield?step=1");
    const [before, loop] = [run.link(), {}];
    loop.self = loop;
    const attempts = [
      () => run.set("noise", Number.NaN),
      () => run.set("width", "wide"),
      () => run.set("noise"),
      () => run.set("cue", [...Array(399).fill(1), "1"]),
      () => run.set("cue", Array(400)),
      () => run.set("cue", new Float32Array(400).fill(0.5)),
      () => run.set("cue", loop),
      () => run.set("cue", () => 1),
      () => run.step(Number.POSITIVE_INFINITY),
      () => run.seek(-1),
      () => run.read(7),
      () => run.train(1),
      () => Neuroid.open(),
    ];
    const message = (attempt) => {
      try {
        return `no error: ${attempt()}`;
      } catch (error) {
        return error instanceof Error && error.message;
      }
    };
    const [messages, isUnchanged] = [attempts.map(message), run.link() === before];
    run.close();
    return [[...messages, message(() => run.step())], isUnchanged];
  });
  const expected = [
    "noise cannot be NaN: it must be a number from 0 to 1.",
    'width cannot be "wide": it must be a whole number from 1 to 128.',
    "noise needs a value",
    'cue[399] cannot be "1"',
    "cue[0] cannot be missing",
    "cue[0] cannot be 0.5: it must be one of -1, 0, 1.",
    "contain itself",
    "numbers, text, lists or plain objects",
    "steps cannot be Infinity",
    "step cannot be -1",
    "name cannot be 7",
    "train does not apply",
    "experiment cannot be missing",
    "closed",
  ];
  expect(messages).toEqual(expected.map((text) => expect.stringContaining(text)));
  expect(isUnchanged).toBe(true);
});

test("a reading can fill the caller's array, which must fit it", async ({ page, host }) => {
  await host("");
  const found = await page.evaluate(async () => {
    await Neuroid.ready;
    const isSame = ["receptive-field", "spirals", "hopfield", "diffusion"].map((experiment) => {
      const run = Neuroid.open({ experiment, step: 2 });
      const into = run.read("state").fill(7);
      return run.read("state", into) === into && into.join() === run.read("state").join();
    });
    const refusal = (...parameters) => {
      try {
        Neuroid.open("#hopfield").read(...parameters);
      } catch (error) {
        return error.message;
      }
    };
    return [isSame, refusal("state", new Int8Array(3)), refusal("state", []), refusal("patterns", new Int8Array(3))];
  });
  const causes = ["this reading has 400", "typed array", "is text"].map((cause) => expect.stringContaining(cause));
  expect(found).toEqual([[true, true, true, true], ...causes]);
});

test("a script lists the panels and reads their tables", async ({ page, host }) => {
  await host("");
  const [panels, grid, cores, read] = await page.evaluate(async () => {
    await Neuroid.ready;
    const run = Neuroid.open("#spirals?width=3&height=2&step=2");
    return [
      run.panels(),
      run.table("grid"),
      run.table("cores"),
      { state: [...run.read("state")], cores: run.read("cores") },
    ];
  });
  expect(panels[0]).toEqual({ id: "grid", title: "The grid" });
  expect(grid).toEqual({
    columns: ["state (row \\ column)", "0", "1", "2"],
    rows: [
      [0, ...read.state.slice(0, 3)],
      [1, ...read.state.slice(3)],
    ],
  });
  expect([cores.columns, cores.rows.length, cores.rows[2]]).toEqual([["step", "cores"], 3, [2, read.cores]]);
});
