import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { drag, expect, test, violations, widget } from "./harness.js";

test("the first screen repairs a face by itself, from a static host or a file, and asks for nothing else", async ({
  page,
  site,
}) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url().split("/").at(-1)));
  for (const url of [site.url, pathToFileURL("dist/index.html").href]) {
    await page.goto(url);
    await expect(widget(page).status).toContainText("Recalled: face");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Can a net remember a picture?");
  }
  expect(requests.filter((name) => !["", "index.html", "neuroid.js", "icon.svg"].includes(name))).toEqual([]);
});

test("the gallery leads to every experiment, and going back restores the user's work", async ({ page, site }) => {
  await page.goto(site.url);
  const { button, call } = widget(page);
  await button("Clear").click();
  const cleared = await call("link");
  await page.getByRole("link", { name: /^Spirals/ }).click();
  await expect(page).toHaveTitle("Spirals · Neuroid");
  await page.goBack();
  await expect.poll(() => call("link")).toBe(cleared);
  await page.getByRole("button", { name: "Experiments" }).click();
  await expect(page.locator(".gallery canvas")).toHaveCount(await page.evaluate(() => Neuroid.experiments().length));
});

test("a dragged slider is one undo, and writes the address once without adding history", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  const { lab, call, button } = widget(page);
  const entries = await page.evaluate(() => {
    const replace = history.replaceState.bind(history);
    globalThis.writes = 0;
    history.replaceState = (...parameters) => replace(...parameters, writes++);
    return history.length;
  });
  const { x, y, width } = await lab.getByRole("slider", { name: "Noise" }).boundingBox();
  await drag(page, [x + 0.3 * width, y + 12], [x + width, y + 12], 40);
  await expect(page).toHaveURL(/noise=1&/);
  expect(await page.evaluate(() => [history.length, writes < 5])).toEqual([entries, true]);
  await button("Undo").click();
  expect(await call("get", "noise")).toBe(0.3);
  await expect(button("Undo")).toBeDisabled();
});

test("a bad link or typed value is reported in place, and the run stays", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=1`);
  const { lab, call } = widget(page);
  const before = await call("link");
  await lab.getByRole("textbox", { name: "Noise" }).fill("lots");
  await page.keyboard.press("Enter");
  await expect(lab.getByRole("alert")).toContainText('Noise cannot be "lots": it must be a number from 0% to 100%.');
  for (const [link, message] of [
    ["#spirals?width=100000", "1 to 2048"],
    [before.slice(0, -9), "cut short"],
  ]) {
    await page.goto(site.url + link);
    await expect(lab.getByRole("alert")).toContainText(message);
  }
  expect(await lab.evaluate((lab) => lab.run.link())).toBe(before);
  await lab.getByRole("textbox", { name: "Noise" }).fill("12,5");
  await page.keyboard.press("Enter");
  expect(await lab.evaluate((lab) => lab.run.get("noise"))).toBe(0.125);
});

test("Share copies a link to the exact moment, and the scene saves and opens as a file", async ({
  page,
  site,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${site.url}#backprop?step=30`);
  const { lab, button, call, state } = widget(page);
  await lab.getByRole("textbox", { name: "Weight of bias" }).fill("2.5");
  await page.keyboard.press("Enter");
  await button("Share").click();
  await expect(lab.getByText("Copied the link.")).toBeVisible();
  const [link, shared] = [await page.evaluate(() => navigator.clipboard.readText()), await state()];
  expect(shared.at(-1)).toBe(2.5);
  await button("Files").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button("Save scene file").click()]);
  await button("Close").click();

  const reader = widget(await context.newPage());
  await reader.lab.page().goto(link);
  expect([await reader.state(), await reader.step()]).toEqual([shared, 30]);
  await Promise.all([call("train", 5), reader.call("train", 5)]);
  expect(await reader.state()).toEqual(await state());

  const text = readFileSync(await download.path(), "utf8");
  const open = async (buffer) => {
    await button("Share").click();
    await lab.locator("dialog input[type=file]").setInputFiles({ name: "net.json", mimeType: "text/plain", buffer });
  };
  await open(Buffer.from(text.slice(0, 200)));
  await expect(lab.getByRole("alert")).toContainText("not a whole scene file");
  await open(Buffer.from(`\ufeff${text}\r\n`, "utf16le"));
  await expect.poll(state).toEqual(shared);
});

test("a memory's name stays text", async ({ page, site }) => {
  const name = "<img src=x onerror=alert(1)> a&b=c#d+50% é🧠";
  await page.goto(site.url);
  const { lab, call, status } = widget(page);
  await lab.getByRole("textbox", { name: "Name of face" }).fill(name);
  await page.keyboard.press("Enter");
  await call("relax");
  await page.goto(`${site.url}embed.html${await call("link")}`);
  await expect(status).toContainText(name);
  await expect(lab.locator("img")).toHaveCount(0);
});

test("a thing to try sets itself up, and overlapping memories are mended in one click", async ({ page, site }) => {
  await page.goto(site.url);
  const { lab, button, status } = widget(page);
  await lab.getByRole("link", { name: "Store ten letters" }).click();
  await expect(status).toContainText("These memories overlap");
  await expect(lab.getByRole("img", { name: /is not stable/ })).toHaveCount(10);
  await button("Use the projection rule").click();
  await expect(status).toContainText("Recalled: A");
});

test("the transport steps, rewinds, restarts and reseeds", async ({ page, site }) => {
  await page.goto(`${site.url}#spirals?step=10&width=40&height=40`);
  const { lab, button, call, state, step } = widget(page);
  const tenth = await state();
  await button("Step").click();
  await button("Step back").click();
  expect([await state(), await step()]).toEqual([tenth, 10]);
  await lab.getByRole("slider", { name: "Timeline" }).fill("4");
  expect(await step()).toBe(4);
  await button("Restart").click();
  await call("step", 10);
  expect(await state()).toEqual(tenth);
  await button("New seed").click();
  await call("step", 10);
  expect(await state()).not.toEqual(tenth);
});

test("a long replay shows its progress and can be cancelled", async ({ page, site }) => {
  await page.goto(`${site.url}#spirals?width=1024&height=1024&step=900000000`);
  const { lab, button, step } = widget(page);
  await expect(lab.getByRole("progressbar")).toBeVisible();
  await button("Cancel").click();
  expect(await step()).toBeLessThan(900_000_000);
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 320],
]) {
  test(`every experiment fits ${width} px and passes axe-core in the ${colorScheme} theme`, async ({ page, site }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 800 });
    await page.goto(site.url);
    for (const { id, title } of await page.evaluate(() => Neuroid.ready.then(Neuroid.experiments))) {
      await page.goto(`${site.url}#${id}`);
      await expect(page).toHaveTitle(`${title} · Neuroid`);
      await widget(page)
        .lab.locator(".controls details")
        .evaluateAll((all) => all.map((details) => details.toggleAttribute("open", true)));
      expect(await page.evaluate(() => document.documentElement.scrollWidth), id).toBe(width);
      expect(await violations(page), id).toEqual([]);
    }
  });
}

test("on a phone, the chip of a link's preset is in sight", async ({ page, site }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(`${site.url}#backprop?preset=encoder&step=0`);
  await expect(widget(page).button("8-3-8 encoder")).toBeInViewport({ ratio: 1 });
  await page.goto(`${site.url}#hopfield?step=0`);
  await expect(widget(page).button("Pictures")).toBeInViewport({ ratio: 1 });
});
