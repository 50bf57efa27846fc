/** On the site, no work is lost by a reload, by Back, or by the store's cleaning. */

import { readFileSync } from "node:fs";
import { drag, expect, expectStored, importTable, storedRuns, test, violations, widget } from "./harness.js";

async function storeDrawing(page, row) {
  const { button, cell, stage } = widget(page);
  await button("Clear").click();
  await button("Draw").click();
  await stage.scrollIntoViewIfNeeded();
  await drag(page, await cell(2, row), await cell(17, row));
  await button("Store").click();
}

const memories = async (page) => (await widget(page).call("get", "names"))?.length ?? 6;

test("a preset and a thing to try are navigation, so Back returns to the drawings, after a reload too", async ({
  page,
  site,
}) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  const { lab, button, call } = widget(page);
  for (const row of [3, 9, 15]) await storeDrawing(page, row);
  const drawn = await call("get", "patterns");
  for (const leave of [button("Letters"), lab.locator(".tries a").first()]) {
    await leave.click();
    expect(await call("get", "patterns")).toBe(null);
    await expect(button("Undo")).toBeDisabled();
    await page.reload();
    await page.goBack();
    await expect.poll(() => call("get", "patterns")).toEqual(drawn);
  }
  await page.goForward();
  await expect.poll(() => call("get", "patterns")).toBe(null);
});

test("after Back, Undo takes back the last Store and stays in the experiment", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  await storeDrawing(page, 3);
  await storeDrawing(page, 9);
  await page.getByRole("link", { name: /^Spirals/ }).click();
  await expect(page).toHaveTitle(/Spirals/);
  await page.goBack();
  await expect(page).toHaveTitle(/Hopfield/);
  await widget(page).button("Undo").click();
  expect(await memories(page)).toBe(7);
  await page.goForward();
  await expect(page).toHaveTitle(/Spirals/);
});

test("an edit outlasts a reload at once, a second reload, and Back with Forward", async ({ page, site }) => {
  await page.goto(`${site.url}#spirals?step=0`);
  await page.goto(`${site.url}#hopfield?step=0`);
  await storeDrawing(page, 3);
  await page.reload();
  expect(await memories(page)).toBe(7);
  await page.reload();
  expect(await memories(page)).toBe(7);
  await storeDrawing(page, 9);
  await page.goBack();
  await expect(page).toHaveTitle(/Spirals/);
  await page.goForward();
  await expect.poll(() => memories(page)).toBe(8);
});

test("Open in the editor is navigation", async ({ page, site }) => {
  await page.goto(`${site.url}#ring?step=0`);
  await page.goto(`${site.url}#chaos?step=0`);
  const { button, call } = widget(page);
  const experiment = async () => (await call("scene")).experiment;
  await expect.poll(experiment).toBe("chaos");
  await button("Open in the editor").click();
  expect(await experiment()).toBe("net");
  await page.goBack();
  await expect.poll(experiment).toBe("chaos");
});

test("a gallery card opens its experiment even if that is open already", async ({ page, site }) => {
  await page.goto(site.url);
  const card = page.getByRole("link", { name: /^Spirals/ });
  for (let visit = 0; visit < 2; visit++) {
    await card.click();
    await expect(widget(page).stage).toBeInViewport();
  }
});

for (const rows of [40, 30_000]) {
  test(`training on ${rows} imported rows outlasts a reload in play, and stays out of the address`, async ({
    page,
    site,
    browser,
  }) => {
    await page.goto(`${site.url}#backprop?step=0`);
    const { step, call, button } = widget(page);
    await importTable(page, rows);
    await expect(page).toHaveURL(/#backprop\?work=\w+$/);
    await expectStored(page);
    await expect.poll(step).toBeGreaterThan(2);
    const before = await step();
    await page.reload();
    expect(await step()).toBeGreaterThanOrEqual(before);
    expect(await call("get", "names")).toEqual(["exam", "essay", "result"]);

    await button("Step").click();
    const trained = await call("read", "state");
    await page.reload();
    expect(await call("read", "state")).toEqual(trained);

    await expectStored(page);
    const bookmark = await page.context().newPage();
    await bookmark.goto(page.url());
    expect(await widget(bookmark).call("get", "names")).toEqual(["exam", "essay", "result"]);
    const stranger = await (await browser.newContext()).newPage();
    await stranger.goto(page.url());
    await expect(stranger.getByRole("alert")).toContainText("this browser does not have it");
  });
}

test("play is stored every few seconds, without any event of leaving", async ({ page, site }) => {
  await page.goto(`${site.url}#backprop?speed=5`);
  const moments = new Set();
  await expect
    .poll(async () => {
      for (const { moment } of await storedRuns(page)) moments.add(moment);
      return moments.size;
    })
    .toBeGreaterThanOrEqual(2);
});

test("a second tab on the same run goes on with a copy", async ({ page, site, context }) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  await storeDrawing(page, 3);
  await expectStored(page);
  const second = await context.newPage();
  await second.goto(`${site.url}#hopfield?work=${await page.evaluate(() => history.state.run)}`);
  await expect.poll(() => memories(second)).toBe(7);
  await storeDrawing(second, 9);
  await expectStored(second);
  await page.reload();
  expect(await memories(page)).toBe(7);
});

test("what a teacher wrote in Share outlasts a reload", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  const { lab, button } = widget(page);
  const openNote = async () => {
    await button("Share").click();
    await lab.getByText("Title and note").click();
    return lab.getByRole("textbox", { name: "Note or task" });
  };
  await (await openNote()).fill("Find the limit.");
  await page.reload();
  await expect(await openNote()).toHaveValue("Find the limit.");
});

test("My work opens, names, saves and deletes runs", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  const myWork = page.getByRole("dialog", { name: "My work" });
  const show = () => page.getByRole("button", { name: "My work" }).click();
  await show();
  await expect(myWork).toContainText("Nothing yet");
  await page.keyboard.press("Escape");
  await storeDrawing(page, 3);
  const scene = await widget(page).call("scene");
  await page.goto(`${site.url}#spirals?step=0`);
  await page.reload();

  await show();
  const name = "<b>bar</b> & é🧠";
  await myWork.getByRole("textbox").fill(name);
  await page.keyboard.press("Enter");
  await expect(myWork.locator("img")).toHaveAttribute("src", /^data:image/);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    myWork.getByRole("button", { name: `Save as a file: ${name}` }).click(),
  ]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toEqual(scene);
  expect(await violations(page)).toEqual([]);
  await myWork.getByRole("link", { name: `Open ${name}` }).click();
  await expect.poll(() => widget(page).call("scene")).toEqual(scene);

  await show();
  await myWork.getByRole("button", { name: /^Delete:/ }).click();
  await myWork.getByRole("button", { name: /^Delete for good/ }).click();
  await expect(myWork).toContainText("Nothing yet");
  expect(await storedRuns(page)).toEqual([]);
});

/** Calls `change` with a transaction over these stores, and waits for it. */
function inStore(page, change, parameter) {
  return page.evaluate(
    async ([change, parameter]) => {
      const request = indexedDB.open("neuroid-work");
      await new Promise((resolve) => request.addEventListener("success", resolve));
      const transaction = request.result.transaction(["summaries", "scenes", "names"], "readwrite");
      new Function(`return ${change}`)()((name) => transaction.objectStore(name), parameter);
      await new Promise((resolve) => transaction.addEventListener("complete", resolve));
      request.result.close();
    },
    [String(change), parameter],
  );
}

test("cleaning takes the oldest runs, but none that has a name or is open in a tab", async ({
  page,
  site,
  context,
}) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  await storeDrawing(page, 3);
  await expectStored(page);
  const [open] = await storedRuns(page);
  await inStore(
    page,
    (store, open) => {
      for (let run = 0; run < 120; run++) {
        store("summaries").put({ ...open, id: `r${run}`, savedAt: open.savedAt + 1 + run }, `r${run}`);
      }
      store("names").put("dear", "r0");
    },
    open,
  );
  const later = await context.newPage();
  await later.clock.setSystemTime(Date.now() + 400 * 24 * 3600 * 1000);
  await later.goto(`${site.url}#hopfield?step=0`);
  await storeDrawing(later, 9);
  await expect.poll(async () => (await storedRuns(later)).length).toBe(103);
  const ids = (await storedRuns(later)).map(({ id }) => id);
  expect([open.id, "r0", "r1", "r19", "r20"].map((id) => ids.includes(id))).toEqual([true, true, false, false, true]);
});

test("a stored run that no longer opens is kept, and can be saved", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  await storeDrawing(page, 3);
  await expectStored(page);
  const [{ id }] = await storedRuns(page);
  const scene = { experiment: "hopfield", version: 99, data: { precious: "yes" } };
  await page.goto(`${site.url}embed.html`);
  await page.evaluate(() => localStorage.clear());
  await inStore(page, (store, [id, scene]) => store("scenes").put({ scene, notes: {} }, id), [id, scene]);
  await page.goto(`${site.url}#hopfield?work=${id}`);
  const { lab, button } = widget(page);
  await expect(lab.getByRole("alert")).toContainText("no longer opens");
  await storeDrawing(page, 9);
  await expect.poll(async () => (await storedRuns(page)).length).toBe(2);
  const [download] = await Promise.all([page.waitForEvent("download"), button("Save it as a file").click()]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toEqual(scene);
});

test("when storage is full the run goes on, and one line offers a file once there is work to lose", async ({
  page,
  site,
}) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
    IDBObjectStore.prototype.put = refuse;
    Storage.prototype.setItem = refuse;
  });
  await page.goto(`${site.url}#hopfield?step=0`);
  const { lab, button, call } = widget(page);
  await button("Step").click();
  await expect(page).toHaveURL(/step=1&/);
  await expect(lab.getByRole("alert")).toHaveCount(0);
  await storeDrawing(page, 3);
  await expect(lab.getByRole("alert")).toHaveText(/could not store your work/);
  const [download] = await Promise.all([page.waitForEvent("download"), button("Save it as a file").click()]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toEqual(await call("scene"));
  await button("Dismiss").click();
  await storeDrawing(page, 9);
  const link = await call("link");
  await expect.poll(() => new URL(page.url()).hash).toBe(link);
  await expect(lab.getByRole("alert")).toHaveCount(0);
});

test("the page's title follows a scene file that opens at rest", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  const { lab, button } = widget(page);
  await button("Share").click();
  const buffer = Buffer.from(JSON.stringify({ experiment: "spirals", step: 0 }));
  await lab.locator(".choices input[type=file]").setInputFiles({ name: "net.json", mimeType: "text/plain", buffer });
  await expect(page).toHaveTitle("Spirals · Neuroid");
});
