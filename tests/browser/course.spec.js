import { readdirSync, readFileSync } from "node:fs";
import { expect, test, violations } from "./harness.js";

const chapters = readdirSync("course").filter((file) => /^\d.*\.md$/.test(file));
const textOf = (file) => readFileSync(`course/${file}`, "utf8");
const challengesIn = (file) => [...textOf(file).matchAll(/challenge=".+?" heading="(.+?)"/g)].map((match) => match[1]);
const urlOf = (site, file) => `${site.url}course/${file.replace(/md$/, "html")}`;

/** The best assignment, by trying all of them. */
function best(rows, taken = []) {
  if (taken.length === rows.length)
    return { taken, sum: taken.reduce((sum, task, person) => sum + rows[person][task], 0) };
  const ways = rows.flatMap((_, task) => (taken.includes(task) ? [] : [best(rows, [...taken, task])]));
  return ways.reduce((a, b) => (b.sum > a.sum ? b : a));
}

const QUALITIES = [
  [10, 5, 4, 6, 5, 1],
  [6, 4, 9, 7, 3, 2],
  [1, 8, 3, 6, 4, 6],
  [5, 3, 7, 2, 1, 4],
  [3, 2, 5, 6, 8, 7],
  [7, 6, 4, 1, 3, 2],
];

/** What a student does, by the labels of the controls on show. */
const SOLUTIONS = {
  "Fire in the dark": { "Input x₁": -1, "Input x₂": -1, "Weight of x₁": -1, "Weight of x₂": -1 },
  "Exclusive or": { "Hidden AND unit": true },
  "Blind to even light": { "Layer 1, weight at -1": -0.5, "Layer 1, weight at 0": 1, "Layer 1, weight at 1": -0.5 },
  "Cover for the dead": { "Field width": 1 },
  "Six beats from three units": { Weight: -1 },
  "Tune the wing": { "Upper sensor": 6, "Lower sensor": 6 },
  "Leave one standing": { Inhibition: 0.15 },
  "Tip the decision": { "Offset of unit 1": 0.5 },
  "Build an oscillator": {
    taps: [
      [0.3, 0.5],
      [0.7, 0.5],
    ],
    "Weight from 1 to 2": 2,
    "Weight from 2 to 1": -2,
  },
  "Order inside chaos": { "Growth a₁": 3.835 },
  "Do the hidden layer's job": { "Feature x₁·x₂": true },
  "Get off the plateau": { "Identical units": false },
  "Every memory stable": { "Learning rule": "projection" },
  "Be the net": { taps: best(QUALITIES).taken.map((task, person) => [(task + 0.5) / 6, (person + 0.5) / 6]) },
  "End the epidemic": { Variety: 0 },
  "Order from nothing": { Temperature: 1.9 },
};

async function apply(lab, label, value) {
  const named = (role) => lab.getByRole(role, { name: label, exact: true });
  if (label === "taps") {
    const stage = lab.locator(".stage canvas");
    const { width, height } = await stage.boundingBox();
    for (const [across, down] of value) await stage.click({ position: { x: across * width, y: down * height } });
  } else if (typeof value === "boolean") await named("checkbox").setChecked(value);
  else if (typeof value === "string") await named("combobox").selectOption(value);
  else {
    await named("textbox").fill(String(value));
    await named("textbox").press("Enter");
  }
}

test("the course visits every experiment, and has at least twelve challenges", async ({ page, site }) => {
  await page.goto(site.url);
  const ids = await page.evaluate(() => Neuroid.ready.then(() => Neuroid.experiments().map(({ id }) => id)));
  const visited = chapters.flatMap((file) =>
    [...textOf(file).matchAll(/experiment="(.+?)"/g)].map((match) => match[1]),
  );
  expect(new Set(visited)).toEqual(new Set(ids));
  expect(chapters.flatMap(challengesIn)).toEqual(Object.keys(SOLUTIONS));
  expect(Object.keys(SOLUTIONS).length).toBeGreaterThanOrEqual(12);

  await page.getByRole("link", { name: "Course" }).click();
  await expect(page.getByRole("listitem")).toHaveCount(chapters.length);
  expect(await violations(page)).toEqual([]);
  await page.getByRole("link", { name: "Tune the wing" }).click();
  await expect(page.getByRole("heading", { name: "Tune the wing" })).toBeInViewport();
});

for (const file of chapters) {
  test(`${file} fits a phone and passes axe-core in both themes`, async ({ page, site }) => {
    await page.goto(urlOf(site, file));
    await page.evaluate(() => Promise.all([...document.querySelectorAll("neuroid-lab")].map((lab) => lab.ready)));
    for (const [colorScheme, width] of [
      ["light", 1000],
      ["dark", 320],
    ]) {
      await page.emulateMedia({ colorScheme });
      // Widgets far out of sight are not laid out.
      await page.setViewportSize({ width, height: 10_000 });
      await expect(page.getByRole("navigation")).toBeInViewport();
      await expect(page.locator(".stage neuroid-space").last()).toBeInViewport();
      await expect(page.locator(".lab").last()).toHaveCSS("color-scheme", colorScheme);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      expect(await violations(page)).toEqual([]);
    }
  });

  for (const heading of challengesIn(file)) {
    test(`"${heading}" is not solved by waiting, and can be solved with its controls`, async ({ page, site }) => {
      await page.goto(urlOf(site, file));
      const lab = page.locator(`neuroid-lab[heading="${heading}"]`);
      await lab.evaluate((lab) => lab.ready);
      await lab.scrollIntoViewIfNeeded();
      const handIn = lab.getByRole("button", { name: "Hand in" });
      await expect(handIn).toBeDisabled();
      const canPlay = (await lab.getByRole("button", { name: "Play", exact: true }).count()) > 0;
      // Stands in for pressing play and waiting, without depending on the machine's speed.
      const play = (isCopy) =>
        lab.evaluate(
          (lab, [isCopy, most]) => {
            const run = isCopy ? Neuroid.open(lab.run.link()) : lab.run;
            for (let step = 0; step < most && !run.challenge().solved; step++) run.step();
            return run.challenge();
          },
          [isCopy, canPlay ? 3000 : 0],
        );
      expect((await play(true)).solved).toBe(false);

      for (const [label, value] of Object.entries(SOLUTIONS[heading])) await apply(lab, label, value);
      expect(await play(false)).toMatchObject({ solved: true });
      await handIn.click();
      const link = await lab.getByRole("textbox", { name: "Link" }).inputValue();
      expect(await page.evaluate((link) => Neuroid.open(link).challenge().solved, link)).toBe(true);
    });
  }
}
