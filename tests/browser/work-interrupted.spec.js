/** Work outlasts awkward moments: a second tab, a page left half-way, a store that has lost a part. */

import { readFileSync } from "node:fs";
import { expect, expectStored, importTable, storedRuns, test, widget } from "./harness.js";

async function setNoise(page, text) {
  const field = widget(page).lab.getByRole("textbox", { name: "Noise" });
  await field.fill(text);
  await field.press("Enter");
}

const runId = (page) => page.evaluate(() => history.state.run);

/** Large enough to be stored apart from its scene. */
const importLargeTable = (page) => importTable(page, 30_000);

test("a second tab's copy outlasts a reload before it is changed", async ({ page, site, context }) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  await setNoise(page, "45");
  await expectStored(page);
  const second = await context.newPage();
  await second.goto(`${site.url}#hopfield?work=${await runId(page)}`);
  expect(await widget(second).call("get", "noise")).toBe(0.45);
  await second.reload();
  expect(await widget(second).call("get", "noise")).toBe(0.45);
});

test("a run that a tab has long left is free for another tab", async ({ page, site, context }) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  await setNoise(page, "45");
  await expectStored(page);
  const id = await runId(page);
  for (let seed = 2; seed < 12; seed++) {
    await page.goto(`${site.url}#chaos?step=0&seed=${seed}`);
    await expect.poll(() => widget(page).call("get", "seed")).toBe(seed);
  }
  const second = await context.newPage();
  await second.goto(`${site.url}#hopfield?work=${id}`);
  expect(await widget(second).call("get", "noise")).toBe(0.45);
  expect(await runId(second)).toBe(id);
});

test("the address follows a change that is saved early, as when the tab is hidden", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  const { lab } = widget(page);
  await lab.getByRole("textbox", { name: "Noise" }).fill("45");
  await lab.evaluate((lab) => {
    lab.shadowRoot.activeElement.blur();
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await expect(page).toHaveURL(/noise=0\.45/);
});

test("text that is typed but not entered stays with its run, through Back and a reload", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=0&noise=0.1`);
  const { lab, call } = widget(page);
  await call("status");
  await page.goto(`${site.url}#hopfield?step=0&noise=0.2`);
  const field = lab.getByRole("textbox", { name: "Noise" });
  await expect(field).toHaveValue("20");
  await field.fill("45");
  await page.goBack();
  await expect(field).toHaveValue("10");
  await field.press("Enter");
  expect(await call("get", "noise")).toBe(0.1);
  await page.goForward();
  await expect(field).toHaveValue("45");
  await field.fill("55");
  await page.reload();
  expect(await call("get", "noise")).toBe(0.55);
});

test("a stroke that Back interrupts goes no further on the page before", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=0&noise=0.1`);
  const { call, cell, state } = widget(page);
  const before = await state();
  await page.goto(`${site.url}#hopfield?step=0&noise=0.2`);
  await expect.poll(() => call("get", "noise")).toBe(0.2);
  await page.mouse.move(...(await cell(2, 2)));
  await page.mouse.down();
  await page.mouse.move(...(await cell(8, 2)), { steps: 3 });
  await page.goBack();
  await expect.poll(() => call("get", "noise")).toBe(0.1);
  await page.mouse.move(...(await cell(17, 2)), { steps: 3 });
  await page.mouse.up();
  expect(await state()).toEqual(before);
});

test("Ctrl+Z in the middle of a stroke ends it, and leaves the edit before", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  const { cell, stage, state } = widget(page);
  await stage.click();
  const before = await state();
  await page.mouse.move(...(await cell(2, 2)));
  await page.mouse.down();
  await page.mouse.move(...(await cell(8, 2)), { steps: 3 });
  await page.keyboard.press("Control+z");
  await page.mouse.move(...(await cell(17, 2)), { steps: 3 });
  await page.mouse.up();
  expect(await state()).toEqual(before);
});

test("a reload in the middle of a stroke keeps what was drawn", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  const { cell, state } = widget(page);
  const before = await state();
  await page.mouse.move(...(await cell(2, 2)));
  await page.mouse.down();
  await page.mouse.move(...(await cell(17, 2)), { steps: 3 });
  const drawn = await state();
  expect(drawn).not.toEqual(before);
  await page.reload();
  expect(await state()).toEqual(drawn);
});

test("a run whose table is missing from the store says so, and can be saved", async ({ page, site }) => {
  await page.goto(`${site.url}#backprop?step=0`);
  await importLargeTable(page);
  await expect(page).toHaveURL(/work=/);
  await expectStored(page);
  const address = page.url();
  await page.goto(`${site.url}course/index.html`);
  await page.evaluate(async () => {
    const request = indexedDB.open("neuroid-work");
    await new Promise((resolve) => request.addEventListener("success", resolve));
    const transaction = request.result.transaction("largeData", "readwrite");
    transaction.objectStore("largeData").clear();
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  });
  await page.goto(address);
  const { lab, button } = widget(page);
  await expect(lab.getByRole("alert")).toContainText("The browser has lost its table or picture");
  const [download] = await Promise.all([page.waitForEvent("download"), button("Save it as a file").click()]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8")).experiment).toBe("backprop");
});

test("a record that has lost its notes or its scene leaves the challenge working", async ({ page, host }) => {
  await host('<neuroid-lab challenge="overlap:-1"></neuroid-lab>');
  await setNoise(page, "45");
  await expect.poll(async () => (await storedRuns(page)).length).toBe(1);
  const [summary] = await storedRuns(page);
  await page.reload();
  await page.evaluate((summary) => localStorage.setItem(`neuroid-unsaved:${summary.id}`, JSON.stringify({ summary })), {
    ...summary,
    savedAt: summary.savedAt + 60_000,
  });
  await page.reload();
  expect(await widget(page).call("get", "noise")).toBe(0.45);
});

test("a page that Back brings out of the cache goes on from newer work", async ({ page, host, context }) => {
  await host('<neuroid-lab challenge="overlap:-1"></neuroid-lab>');
  await setNoise(page, "45");
  await expect.poll(async () => (await storedRuns(page)).length).toBe(1);
  // Playwright turns the cache off, so its events are sent by hand.
  const send = (type) =>
    page.evaluate((type) => dispatchEvent(new PageTransitionEvent(type, { persisted: true })), type);
  await send("pagehide");
  const meanwhile = await context.newPage();
  await meanwhile.goto(page.url());
  expect(await widget(meanwhile).call("get", "noise")).toBe(0.45);
  await setNoise(meanwhile, "55");
  await meanwhile.goto("about:blank");
  await send("pageshow");
  await expect.poll(() => widget(page).call("get", "noise")).toBe(0.55);
});

test("after a challenge has resumed, Undo leads to no other seed", async ({ page, host }) => {
  await host('<neuroid-lab challenge="overlap:-1" personal locked="seed"></neuroid-lab>');
  await setNoise(page, "45");
  await page.reload();
  const { button, call } = widget(page);
  expect(await call("get", "noise")).toBe(0.45);
  await expect(button("Undo")).toBeDisabled();
});

test("the data of a scene file stays out of the address, in the editor too", async ({ page, site }) => {
  await page.goto(`${site.url}#ring?step=0`);
  const { lab, button, call } = widget(page);
  await button("Share").click();
  const scene = await page.evaluate(() => {
    const run = Neuroid.open("#neuroid?step=0");
    run.set("weights", [0.123, 0.456]);
    return run.scene();
  });
  const buffer = Buffer.from(JSON.stringify(scene));
  await lab.locator(".choices input[type=file]").setInputFiles({ name: "a.json", mimeType: "text/plain", buffer });
  await expect(page).toHaveURL(/#neuroid\?work=\w+$/);
  await button("Open in the editor").click();
  expect((await call("scene")).experiment).toBe("net");
  await expect(page).toHaveURL(/#net\?work=\w+$/);
});

test("My work saves a file under a name that has only just been typed", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  await setNoise(page, "45");
  await page.getByRole("button", { name: "My work" }).click();
  await page.getByRole("dialog").getByRole("textbox").fill("noisy");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save as a file").click()]);
  expect(download.suggestedFilename()).toBe("noisy.neuroid.json");
});

test("Start again keeps the note as the author has corrected it", async ({ page, host }) => {
  const open = (note) => host(`<neuroid-lab challenge="overlap:-1" note="${note}"></neuroid-lab>`);
  await open("Invret it.");
  await setNoise(page, "45");
  await open("Invert it.");
  const { lab, button, call } = widget(page);
  expect(await call("get", "noise")).toBe(0.45);
  await button("Start again").click();
  expect(await call("get", "noise")).toBe(0.3);
  await expect(lab.locator(".note")).toHaveText("Invert it.");
});

test("Start again waits for the student, as the challenge did when it opened", async ({ page, host }) => {
  await host('<neuroid-lab experiment="chaos" challenge="period:4"></neuroid-lab>');
  const { button, step } = widget(page);
  await button("Step").click();
  await button("Start again").click();
  await expect(button("Play")).toBeVisible();
  expect(await step()).toBe(0);
});

test("another experiment that is opened from a challenge does not take its place", async ({ page, site, context }) => {
  const link = `${site.url}#hopfield?challenge=overlap:-1`;
  await page.goto(link);
  await setNoise(page, "45");
  const { lab, button, call } = widget(page);
  await button("Share").click();
  const buffer = Buffer.from(await page.evaluate(() => JSON.stringify(Neuroid.open("#chaos?step=3").scene())));
  await lab.locator(".choices input[type=file]").setInputFiles({ name: "a.json", mimeType: "text/plain", buffer });
  await expect.poll(async () => (await call("scene")).experiment).toBe("chaos");
  await page.goto("about:blank");
  const again = await context.newPage();
  await again.goto(link);
  expect((await widget(again).call("scene")).experiment).toBe("hopfield");
  expect(await widget(again).call("get", "noise")).toBe(0.45);
});
