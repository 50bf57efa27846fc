/** A panel's numbers, and the files that its dialog saves. */

import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, settle, takeOverFrames, test, violations, widget } from "./harness.js";

async function openPanel(scope, title) {
  const { lab } = widget(scope);
  await lab.evaluate((lab) => lab.ready);
  await lab
    .getByRole("button", { name: `Numbers and export: ${title}` })
    .first()
    .click();
  const dialog = lab.getByRole("dialog");
  const press = (name) => dialog.getByRole("button", { name, exact: true }).click();
  const save = async (name) => {
    const [download] = await Promise.all([lab.page().waitForEvent("download"), press(name)]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  };
  const csv = async () => Papa.parse(String((await save("Save CSV")).bytes).trim(), { delimiter: "," }).data;
  return { dialog, press, save, csv };
}

test("a large grid is paged, and its CSV has every cell", async ({ page, host }) => {
  await host('<neuroid-lab experiment="ising" width="64" height="120"></neuroid-lab>');
  const { dialog, press, csv } = await openPanel(page, "The spins");
  const state = await widget(page).state();
  await expect(dialog.getByRole("cell")).toHaveCount(50 * 24);
  await press("Next columns");
  await dialog.getByLabel("Rows from").fill("119");
  await page.keyboard.press("Enter");
  await expect(dialog.getByRole("rowheader")).toHaveText(["118", "119"]);
  const shown = state.slice(119 * 64 + 24, 119 * 64 + 48).map((spin) => (spin > 0 ? "1" : "−1"));
  await expect(dialog.getByRole("row").last().getByRole("cell")).toHaveText(shown);
  expect((await csv()).slice(1).flatMap((row) => row.slice(1).map(Number))).toEqual(state);
  await page.keyboard.press("Escape");
  await expect(widget(page).button("Numbers and export: The spins")).toBeFocused();
});

test("curves and weights come out at full precision", async ({ page, host }) => {
  await host('<neuroid-lab experiment="net" step="12"></neuroid-lab>');
  const { call, state } = widget(page);
  const traces = await openPanel(page, "Traces");
  const rows = await traces.csv();
  expect([rows[0], rows.at(-1).map(Number)]).toEqual([
    ["step", "E", "I"],
    [12, ...(await state())],
  ]);
  await traces.press("Close");

  await call("set", "weights", [
    [Math.PI, -1e-9],
    [1 / 3, 0],
  ]);
  const [columns, ...units] = await (await openPanel(page, "The net")).csv();
  const weights = units.map((row) => row.filter((_, column) => columns[column].startsWith("weight from")));
  expect(weights).toEqual([
    [`${Math.PI}`, "-1e-9"],
    [`${1 / 3}`, "0"],
  ]);
});

test("names stay text in the table, the CSV and the SVG", async ({ page, host }) => {
  await host('<neuroid-lab experiment="hopfield"></neuroid-lab>');
  const names = ['=1+1,"é"', "<script>&</text>", "@SUM(A1)"];
  for (const [index, old] of ["face", "heart", "house"].entries()) {
    await page.getByLabel(`Name of ${old}`).fill(names[index]);
    await page.keyboard.press("Enter");
    await expect(page.getByLabel(`Name of ${names[index]}`)).toBeVisible();
  }
  const { dialog, csv, save } = await openPanel(page, "Memories");
  await expect(dialog.getByRole("cell")).toContainText(names);
  const rows = await csv();
  expect(rows.slice(1, 4).map(([, name]) => name)).toEqual([`'${names[0]}`, names[1], `'${names[2]}`]);
  expect(rows.slice(1).map(([, , overlap]) => Number(overlap))).toEqual(await widget(page).call("read", "overlaps"));
  const texts = (svg) =>
    [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map((it) => it.textContent);
  expect(await page.evaluate(texts, String((await save("Save SVG")).bytes))).toEqual(expect.arrayContaining(names));
});

/** The size of the PNG, its corner's colour, and the share of small blocks in which the SVG looks different. */
async function compare([png, svg]) {
  const load = async (type, base64) => {
    const image = Object.assign(new Image(), { src: `data:${type};base64,${base64}` });
    await image.decode();
    return image;
  };
  const images = [await load("image/png", png), await load("image/svg+xml", svg)];
  const { width, height } = images[0];
  const [first, second] = images.map((image) => {
    const full = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    full.drawImage(image, 0, 0, width, height);
    const small = new OffscreenCanvas(width / 12, height / 12).getContext("2d", { willReadFrequently: true });
    small.imageSmoothingQuality = "high";
    small.drawImage(full.canvas, 0, 0, small.canvas.width, small.canvas.height);
    return small.getImageData(0, 0, small.canvas.width, small.canvas.height).data;
  });
  const differing = first.filter((value, at) => Math.abs(value - second[at]) > 48).length;
  const inked = first.filter((value, at) => Math.abs(value - first[at % 4]) > 48).length;
  return { width, corner: [...first.slice(0, 4)], differing: differing / inked };
}

for (const [link, title, texts, paper] of [
  ["backprop?step=40", "Loss", ["Loss", "training", "validation", "epoch"], [255, 255, 255]],
  ["net?step=9&theme=dark", "The net", ["−2.5"], [20, 23, 30]],
  ["hopfield?step=1", "Weights into", ["Weights into one unit"], [255, 255, 255]],
]) {
  test(`the SVG of ${link} is all vectors and text, and looks like its PNG`, async ({ page, host }) => {
    await host(`<neuroid-lab link="#${link}"></neuroid-lab>`);
    const { save } = await openPanel(page, title);
    const [png, svg] = [await save("Save PNG"), await save("Save SVG")];
    for (const text of texts) expect(String(svg.bytes)).toContain(`>${text}</text>`);
    expect(String(svg.bytes)).not.toMatch(/<image|NaN/);
    const { width, corner, differing } = await page.evaluate(
      compare,
      [png, svg].map(({ bytes }) => bytes.toString("base64")),
    );
    expect([width, corner]).toEqual([1920, [...paper, 255]]);
    expect(differing).toBeLessThan(0.05);
  });
}

test("every panel of every experiment has a table, a CSV and, if it is drawn, a well-formed SVG", async ({
  page,
  host,
}) => {
  test.setTimeout(600_000);
  await host("");
  const faults = await page.evaluate(async () => {
    await Neuroid.ready;
    const [faults, files] = [[], []];
    URL.createObjectURL = (blob) => files.push(blob) && "";
    HTMLAnchorElement.prototype.click = () => {};
    for (const { id } of Neuroid.experiments()) {
      document.body.innerHTML = `<neuroid-lab experiment="${id}"></neuroid-lab>`;
      const lab = document.body.firstChild;
      await new Promise((resolve) => new IntersectionObserver(resolve).observe(lab));
      await lab.ready;
      for (const figure of lab.shadowRoot.querySelectorAll("figure")) {
        const check = (holds, what) =>
          holds || faults.push(`${id}, ${figure.textContent.trim().slice(0, 30)}: ${what}`);
        figure.querySelector(".numbers > button").click();
        const dialog = figure.querySelector("dialog");
        const saved = (label) => {
          [...dialog.querySelectorAll("button")].find((button) => button.textContent === label)?.click();
          return files.pop()?.text();
        };
        check(dialog.querySelector("tbody td"), "no table");
        check(/^.+\n.+/.test(await saved("Save CSV")), "no CSV");
        if (figure.querySelector("neuroid-space")) {
          const svg = new DOMParser().parseFromString(await saved("Save SVG"), "image/svg+xml");
          check(
            !svg.querySelector("parsererror, [d*=NaN], [x=NaN], [y=NaN], [r=NaN]") && svg.querySelector("text"),
            "bad SVG",
          );
        }
        dialog.close();
      }
      lab.run.close();
    }
    return faults;
  });
  expect(faults).toEqual([]);
});

test("a widget without controls has no buttons for its panels", async ({ page, host }) => {
  await host('<neuroid-lab controls="none"></neuroid-lab>');
  await expect(widget(page).stage).toBeVisible();
  await expect(page.getByRole("button", { name: "Numbers" })).toHaveCount(0);
});

for (const [policy, picture] of [
  ["", "img"],
  ["default-src 'none'; script-src 'self' 'wasm-unsafe-eval'", "canvas"],
]) {
  test(`in a sandbox${policy && " under a strict policy"}, results are shown to be taken by hand`, async ({
    page,
    host,
    site,
  }) => {
    const headers = policy ? { "content-security-policy": policy } : {};
    site.pages.set("framed.html", { body: readFileSync("dist/embed.html", "utf8"), headers });
    await host(
      `<iframe sandbox="allow-scripts" width="900" height="700" src="${site.url}framed.html#hopfield"></iframe>`,
    );
    const { dialog, press } = await openPanel(page.frameLocator("iframe"), "Energy");
    const selected = () =>
      dialog.getByRole("textbox").evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd));
    await press("Save CSV");
    await expect(dialog.getByRole("status")).toContainText("If no download started");
    expect(await selected()).toMatch(/^sweep,energy\n0,-.*\n$/s);
    await press("Copy CSV");
    await expect(dialog.getByRole("status")).toContainText("may not use the clipboard");
    await press("Save SVG");
    expect(await selected()).toMatch(/^<svg.*<\/svg>$/s);
    await press("Save PNG");
    await expect(dialog.getByRole("status")).toContainText("right-click or long-press the picture");
    await expect.poll(() => dialog.locator(picture).evaluate((it) => it.naturalWidth ?? it.width)).toBe(1920);
  });
}

test("a video is recorded to the end of the run, can be cancelled, and leaves the run where it was", async ({
  page,
  host,
}) => {
  test.slow();
  await page.addInitScript(takeOverFrames);
  // The recorder lives in real time. It says that it has started once it has encoded a picture.
  await page.addInitScript(() => {
    const { start } = MediaRecorder.prototype;
    MediaRecorder.prototype.start = function () {
      globalThis.hasPicture = false;
      this.addEventListener("start", () => Object.assign(globalThis, { hasPicture: true }));
      start.call(this);
    };
  });
  await host('<neuroid-lab experiment="hopfield" step="0"></neuroid-lab>');
  await settle(page);
  const { dialog, press } = await openPanel(page, "The net");
  const frames = (count, milliseconds) =>
    page.evaluate(([count, milliseconds]) => nextFrames(count, milliseconds), [count, milliseconds]);
  await press("Record a video");
  await frames(21, 100);
  await expect(dialog.getByRole("progressbar")).toHaveJSProperty("value", 2);
  await press("Cancel");
  await expect(dialog.getByRole("status")).toHaveText("The recording was cancelled.");
  expect(await widget(page).step()).toBe(0);

  await frames(1, 0);
  await press("Record a video");
  await expect.poll(() => frames(1, 0).then(() => page.evaluate(() => hasPicture)), { timeout: 60_000 }).toBe(true);
  const [download] = await Promise.all([page.waitForEvent("download"), frames(100, 100)]);
  expect(download.suggestedFilename()).toMatch(/^hopfield-net\.(mp4|webm)$/);
  await expect(dialog.locator("video")).toHaveJSProperty("videoWidth", 960);
  expect(await widget(page).step()).toBe(0);
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in a panel's dialog in the ${colorScheme} theme`, async ({ page, site }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.goto(`${site.url}#backprop?step=60`);
    const stage = await openPanel(page, "What the net answers");
    expect(await violations(page)).toEqual([]);
    await stage.save("Save PNG");
    expect(await violations(page)).toEqual([]);
    await stage.press("Copy CSV");
    expect(await violations(page)).toEqual([]);
    await stage.press("Record a video");
    expect(await violations(page)).toEqual([]);
    await stage.press("Close");
    await page.goto(`${site.url}#net`);
    await openPanel(page, "Weights");
    expect(await violations(page)).toEqual([]);
  });
}
