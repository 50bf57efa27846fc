import { expect, test, widget } from "./harness.js";

test("a script runs a sweep, which then travels with the run", async ({ page, host }) => {
  await host("");
  const [points, shared, csv] = await page.evaluate(async () => {
    await Neuroid.ready;
    const run = Neuroid.open({ experiment: "hopfield" });
    const points = run.sweep({
      reading: "overlap",
      over: { noise: { from: 0, to: 1, count: 2 }, rule: ["hebb", "projection"] },
      seeds: 3,
    });
    return [points, Neuroid.open(run.link()).sweep(), run.read("sweep")];
  });
  expect(points[1]).toEqual({
    settings: { noise: 1, rule: "hebb" },
    results: [-1, -1, -1],
    mean: -1,
    error: 0,
    diverged: 0,
    failed: 0,
  });
  expect([points.map((point) => point.mean), shared]).toEqual([[1, -1, 1, -1], points]);
  expect(csv.split("\n").slice(0, 3)).toEqual([
    "noise,rule,seed,steps taken,overlap,ending",
    "0,hebb,1,0,1,done",
    "1,hebb,1,0,-1,done",
  ]);
});

test("a sweep is set up in the form, refused when too large, cancelled and opened at a point", async ({
  page,
  site,
}) => {
  await page.goto(`${site.url}#ising?step=0`);
  const { lab, button, call } = widget(page);
  await lab.getByText("Sweep", { exact: true }).click();
  await lab.getByRole("textbox", { name: "Vary: values" }).fill("1,5; 3");
  await lab.getByRole("combobox", { name: "Run" }).selectOption("after");
  await lab.getByRole("textbox", { name: "Number of sweeps" }).fill("200");
  await lab.getByRole("textbox", { name: "Seeds" }).fill("90000");
  await button("Run the sweep").click();
  await expect(lab.getByRole("alert")).toContainText("180000 runs");
  await lab.getByRole("textbox", { name: "Seeds" }).fill("9000");
  await button("Run the sweep").click();
  await expect(lab.locator(".progress")).toContainText(/\d\d of 18000 runs/);
  await button("Cancel").click();
  await expect(button("Go on")).toBeVisible();

  const plot = lab.locator(".companions canvas").first();
  const { width, height } = await plot.boundingBox();
  await plot.click({ position: { x: 0.9 * width, y: 0.4 * height } });
  const [, , steps, value] = (await call("read", "sweep")).split("\n")[2].split(",").map(Number);
  expect([await call("get", "temperature"), (await call("status")).step, await call("read", "magnetisation")]).toEqual([
    3,
    steps,
    value,
  ]);
  await button("Sweep as CSV").click();
  await expect(lab.getByRole("textbox", { name: "Every run" })).toHaveValue(/^temperature,seed,/);
});

test("a run is forked, and both play side by side", async ({ page, site }) => {
  await page.goto(`${site.url}#spirals?step=50`);
  const { lab, stage, button, call } = widget(page);
  await lab.getByText("Compare", { exact: true }).click();
  await lab.getByRole("combobox", { name: "A twin with another" }).selectOption("threshold");
  await lab.getByRole("textbox", { name: "The twin's value" }).fill("4");
  await button("Fork the run").click();
  await expect(stage).toHaveCount(2);
  expect([(await call("status")).step, await call("read", "difference")]).toEqual([50, 0]);
  await button("Play").click();
  await expect.poll(() => call("read", "difference")).toBeGreaterThan(0.3);
  await button("End the comparison").click();
  await expect(stage).toHaveCount(1);
});
