import { readFileSync } from "node:fs";
import { drag, expect, test, violations, widget } from "./harness.js";

const sample = (name) => readFileSync(`tests/inputs/${name}`, "utf8");

function drop(lab, name, text) {
  return lab.locator(".stage").evaluate(
    (stage, [name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      stage.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text],
  );
}

test("a dropped table with text labels is trained on, and its link gives the same predictions", async ({
  page,
  site,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${site.url}#backprop?rate=0.03&step=5`);
  const { lab, button, call, status } = widget(page);
  const [label, before] = ["<img src=x onerror=alert(1)>", await call("link")];
  await drop(lab, "pets.csv", sample("table-european.csv").replaceAll("dog", label));
  await expect(lab.getByRole("cell", { name: label })).toHaveCount(2);
  expect(await call("link")).toBe(before);
  await button("Use this table").click();
  await expect(status).toContainText("Solved");
  await button("Share").click();
  await expect(lab.getByText("This link holds your table")).toBeVisible();
  await button("Copy link").click();
  await expect(lab.getByText("Copied the link.")).toBeVisible();

  const reader = widget(await context.newPage());
  await reader.lab.page().goto(await page.evaluate(() => navigator.clipboard.readText()));
  expect(
    await reader.call("predict", [
      [0.5, 100],
      [0.5, 200],
      [1.5, 100],
      [1.5, 200],
    ]),
  ).toEqual([1, 0, 0, 1]);
  await reader.button("Export…").click();
  const [download] = await Promise.all([
    reader.lab.page().waitForEvent("download"),
    reader.button("Save file").click(),
  ]);
  const csv = readFileSync(await download.path(), "utf8");
  expect(csv).toBe(await call("read", "predictions"));
  expect(csv).toContain(`\n0.5,200,${label},${label},`);
  await expect(reader.lab.locator("img")).toHaveCount(0);
});

test("the preview names a bad cell, and leaves rows or columns out only when told to", async ({ page, site }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${site.url}#backprop`);
  const { lab, button, call } = widget(page);
  await button("Your data…").click();
  const buffer = Buffer.from(`\ufeff${sample("table-bad-cell.csv")}`, "utf16le");
  await lab
    .locator("dialog.transfer input[type=file]")
    .setInputFiles({ name: "bad.csv", mimeType: "text/csv", buffer });
  await expect(lab.getByRole("alert")).toContainText('Line 3, column "mass"');
  await expect(button("Use this table")).toBeDisabled();
  expect(await violations(page)).toEqual([]);
  await lab.getByLabel("Leave out the 1 row").check();
  await lab.getByLabel("Role of kind").selectOption("Input");
  await expect(lab.getByRole("alert")).toContainText("Choose at least 1 target column");
  await lab.getByLabel("Role of size").selectOption("Target");
  await button("Use this table").click();
  expect(await call("scene")).toMatchObject({
    settings: { task: "regress" },
    data: {
      names: ["mass", "kind: cat", "kind: dog", "size"],
      inputs: [
        [100, 1, 0],
        [100, 0, 1],
        [200, 1, 0],
      ],
      targets: [0.5, 1.5, 1.5],
    },
  });

  await drop(lab, "one.csv", "a,b\n1,cat\n2,cat");
  await button("Use this table").click();
  await expect(lab.getByRole("alert")).toContainText("one class leaves nothing to learn");
  expect(await call("get", "targets")).toEqual([0.5, 1.5, 1.5]);
});

test("pasted patterns go in and copy out in a sandboxed frame under a strict policy", async ({ page, host, site }) => {
  const headers = { "content-security-policy": "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'" };
  site.pages.set("strict.html", { body: readFileSync("dist/embed.html"), headers });
  await host(
    `<iframe sandbox="allow-scripts" width="900" height="700" src="${site.url}strict.html#hopfield"></iframe>`,
  );
  const { lab, button, call } = widget(page.frameLocator("iframe"));
  await button("Your patterns…").click();
  await lab.getByLabel("Paste text").fill(sample("patterns-one-line-by-columns.dat"));
  await expect(lab.getByRole("alert")).toContainText("Give the size");
  const dialog = lab.locator("dialog.transfer");
  await dialog.getByLabel("Width").fill("5");
  await dialog.getByLabel("Height").fill("4");
  await dialog.getByLabel("Transpose").check();
  await button("Replace the memories").click();
  await button("Export…").click();
  await button("Copy").click();
  await expect(lab.getByText("The text is selected")).toBeVisible();
  const text = await dialog.locator("textarea").inputValue();
  expect(text.replace(/pattern \d:\n/g, "")).toBe(sample("patterns-drawn.txt"));
  expect(await lab.evaluate((_, text) => Neuroid.parsePatterns(text).patterns, text)).toEqual(
    await call("get", "patterns"),
  );
});

test("a transparent picture with one black pixel gives one active cell, at any size", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  const { lab, button, call } = widget(page);
  for (const side of [20, 400]) {
    const png = await page.evaluate((side) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
      canvas.getContext("2d").fillRect(0.15 * side, 0.1 * side, 1, 1);
      return canvas.toDataURL().split(",")[1];
    }, side);
    await button("Your patterns…").click();
    await lab
      .locator("dialog.transfer input[type=file]")
      .setInputFiles({ name: "dot.png", mimeType: "image/png", buffer: Buffer.from(png, "base64") });
    await button("Use as the cue").click();
    expect((await call("get", "cue")).flatMap((cell, index) => (cell > 0 ? [index] : []))).toEqual([43]);
    await call("undo");
  }
});

test("a table that is too large for a link is offered as a scene file", async ({ page, site }) => {
  await page.goto(`${site.url}#clustering`);
  const { lab, button, call } = widget(page);
  await lab.evaluate((lab) => lab.ready);
  await drop(lab, "many.csv", Array.from({ length: 30_000 }, (_, row) => `${row / 4},${row % 13}.5`).join("\n"));
  await button("Use this table").click();
  await button("Share").click();
  await expect(lab.getByText("too large for a link")).toBeVisible();
  await expect(button("Copy link")).toHaveCount(0);
  const [download] = await Promise.all([page.waitForEvent("download"), button("Save scene file").click()]);
  const state = await call("read", "state");
  await page.goto(`${site.url}#leg`);
  await page.keyboard.press("Escape");
  await drop(lab, download.suggestedFilename(), readFileSync(await download.path(), "utf8"));
  await expect.poll(() => call("read", "state")).toEqual(state);
});

test("the foot, the cuts, the features and the truth table answer to the mouse", async ({ page, host }) => {
  const { lab, cell, call, status } = widget(page);
  await host('<neuroid-lab experiment="leg"></neuroid-lab>');
  await drag(page, await cell(10, 10), await cell(6, 6));
  expect(await call("get", "forward")).toBeLessThan(-6);
  await host('<neuroid-lab experiment="event-selection"></neuroid-lab>');
  await drag(page, await cell(14, 7), await cell(18, 7));
  expect((await call("get", "cuts"))[1]).toBeGreaterThan(3);
  await host('<neuroid-lab experiment="riding-hood"></neuroid-lab>');
  await page.mouse.click(...(await cell(8, 16)));
  await expect(status).toContainText("a stranger");
  await host('<neuroid-lab experiment="perceptron" preset="xor"></neuroid-lab>');
  await expect(status).toContainText("not linearly separable");
  await lab.getByLabel("Row 4 should fire").check();
  expect(await call("read", "separable")).toBe(1);
});
