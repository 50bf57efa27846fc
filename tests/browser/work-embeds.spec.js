/** A course page, an iframe and an offline file keep their reader's work too. */

import { pathToFileURL } from "node:url";
import { launchOptions } from "../serve.js";
import { expect, storedRuns, test, widget } from "./harness.js";

// Playwright turns off the storage that browsers give a frame from another site. A later list replaces its own.
test.use({ launchOptions: { ...launchOptions, args: [...launchOptions.args, "--disable-features=Translate"] } });

const CHALLENGE = "#hopfield?challenge=overlap:-1&personal=true&locked=seed";
const PLAIN = "#hopfield?step=0";

async function setNoise(scope, text) {
  const field = widget(scope).lab.getByRole("textbox", { name: "Noise" });
  await field.fill(text);
  await field.press("Enter");
}

/** Each opens the link in one kind of host, and returns where the widget is. */
const HOSTS = {
  async "a course page"({ page, host }, link) {
    await host(`<neuroid-lab link="${link}"></neuroid-lab>`);
    return page;
  },
  async "an iframe"({ page, host, site }, link) {
    await host(`<iframe src="${site.url}embed.html${link}" width="1100" height="800"></iframe>`);
    return page.frameLocator("iframe");
  },
  async "an offline file"({ page, site }, link) {
    await page.goto(site.url + link.replace(/&personal.*/, ""));
    const { lab, button } = widget(page);
    await button("Share").click();
    if (link === CHALLENGE) {
      await lab.locator("summary", { hasText: "Challenge" }).click();
      await lab.getByRole("checkbox", { name: "Give each student a different seed" }).check();
    }
    await button("Files").click();
    const [download] = await Promise.all([page.waitForEvent("download"), button("Save HTML file").click()]);
    const path = test.info().outputPath("task.html");
    await download.saveAs(path);
    await page.goto(pathToFileURL(path).href);
    return page;
  },
};

for (const [name, open] of Object.entries(HOSTS)) {
  test(`in ${name}, a challenge resumes by itself with the same seed, and can start again`, async ({
    page,
    host,
    site,
  }) => {
    const scope = await open({ page, host, site }, CHALLENGE);
    const { call, button } = widget(scope);
    const seedAndNoise = async () => [await call("get", "seed"), await call("get", "noise")];
    const seed = await call("get", "seed");
    await page.reload();
    expect(await seedAndNoise()).toEqual([seed, 0.3]);
    await setNoise(scope, "45");
    for (let reloads = 0; reloads < 2; reloads++) {
      await page.reload();
      expect(await seedAndNoise()).toEqual([seed, 0.45]);
    }
    await button("Start again").click();
    expect(await seedAndNoise()).toEqual([seed, 0.3]);
    await page.reload();
    expect(await seedAndNoise()).toEqual([seed, 0.3]);
  });

  test(`in ${name}, any other widget opens as its author set it, and offers to continue`, async ({
    page,
    host,
    site,
  }) => {
    const scope = await open({ page, host, site }, PLAIN);
    const { call, button } = widget(scope);
    await setNoise(scope, "45");
    for (let reloads = 0; reloads < 2; reloads++) {
      await page.reload();
      expect(await call("get", "noise")).toBe(0.3);
      // Watching is no new work.
      await button("Step").click();
    }
    await button("Continue").click();
    await expect.poll(() => call("get", "noise")).toBe(0.45);
    await expect(button("Continue")).toHaveCount(0);
  });
}

test("a challenge's link on the site keeps its personal seed at the next opening", async ({ page, site, context }) => {
  await page.goto(site.url + CHALLENGE);
  const seed = await widget(page).call("get", "seed");
  await setNoise(page, "45");
  await page.goto("about:blank");
  const again = await context.newPage();
  await again.goto(site.url + CHALLENGE);
  expect([await widget(again).call("get", "seed"), await widget(again).call("get", "noise")]).toEqual([seed, 0.45]);
});

test("widgets that are alike keep their own work, whatever the author corrects in the note", async ({ page, host }) => {
  const open = (note) => host(`<neuroid-lab challenge="overlap:-1" note="${note}"></neuroid-lab>`.repeat(2));
  await open("Invret it.");
  await setNoise(page, "45");
  await open("Invert it.");
  const noises = await page.evaluate(() =>
    Promise.all([...document.body.children].map((lab) => lab.ready.then(() => lab.run.get("noise")))),
  );
  expect(noises).toEqual([0.45, 0.3]);
  await expect(widget(page).lab.locator(".note")).toHaveText("Invert it.");
});

test("a page's own script leaves no work behind", async ({ page, host }) => {
  await host('<neuroid-lab experiment="hopfield"></neuroid-lab>');
  await widget(page).call("set", "noise", 0.1);
  await page.reload();
  expect(await widget(page).call("get", "noise")).toBe(0.3);
  expect(await storedRuns(page)).toEqual([]);
  await expect(widget(page).button("Continue")).toHaveCount(0);
});

test("in a sandbox, where storage is blocked, the reader is told once and can copy the scene", async ({
  page,
  host,
  site,
}) => {
  await host(`<iframe sandbox="allow-scripts" src="${site.url}embed.html${PLAIN}" width="1100" height="800"></iframe>`);
  const frame = page.frameLocator("iframe");
  const { lab, button, call } = widget(frame);
  await setNoise(frame, "45");
  await expect(lab.getByRole("alert")).toHaveText(/could not store your work/);
  await button("Save it as a file").click();
  const text = await lab.getByRole("textbox", { name: "The scene file's text" }).inputValue();
  expect(JSON.parse(text)).toEqual(await call("scene"));
});

test("training a net before Continue does not hide the reader's earlier edit", async ({ page, host }) => {
  await host('<neuroid-lab experiment="backprop"></neuroid-lab>');
  const { button, call } = widget(page);
  await button("Add a layer").click();
  await page.reload();
  await expect(button("Continue")).toBeVisible();
  await button("Step").click();
  await page.reload();
  await button("Continue").click();
  await expect.poll(() => call("get", "layers")).toHaveLength(3);
});
