import { exposeWasmMemory } from "../serve.js";
import { drag, expect, settle, takeOverFrames, test, widget } from "./harness.js";

/** The page position of a point of the editor's 12×9 sheet. */
async function onSheet({ stage }, x, y) {
  const box = await stage.boundingBox();
  const scale = Math.min(box.width / 12, box.height / 9);
  return [box.x + box.width / 2 + (x - 6) * scale, box.y + box.height / 2 + (y - 4.5) * scale];
}

async function type({ lab }, name, text) {
  await lab.getByRole("textbox", { name, exact: true }).fill(text);
  await lab.page().keyboard.press("Enter");
}

test("an oscillator is drawn from nothing and shared, and the reader sees the same period", async ({
  page,
  site,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${site.url}#net?preset=blank`);
  const editor = widget(page);
  await expect(editor.status).toContainText("add a unit");
  const [left, right] = [await onSheet(editor, 3, 4.5), await onSheet(editor, 9, 4.5)];
  await page.mouse.click(...left);
  await page.mouse.click(...right);
  await editor.button("Link").click();
  await drag(page, left, right);
  await page.mouse.click(...right);
  await page.mouse.click(...left);
  await type(editor, "Weight from 2 to 1", "-2");

  await editor.button("Add or move").click();
  const link = await onSheet(editor, 6, 4.11);
  await drag(page, link, [link[0], link[1] - 50]);
  await expect(editor.lab.getByRole("textbox", { name: "Weight from 1 to 2" })).toHaveValue("2");
  await expect(editor.status).toContainText("Period 4");

  await editor.button("Share").click();
  await expect(editor.lab.getByText("Copied the link.")).toBeVisible();
  const reader = widget(await context.newPage());
  await reader.lab.page().goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(reader.status).toContainText("Period 4");
  expect(await reader.state()).toEqual(await editor.state());
});

test("the sheet stays where it is while the first units are added", async ({ page, host }) => {
  await host(`<neuroid-lab experiment="net" preset="blank" controls="minimal" with="tools,panel.weights,panel.traces"
    without="companions"></neuroid-lab>`);
  const editor = widget(page);
  await expect(editor.status).toContainText("No units");
  const before = await editor.stage.boundingBox();
  for (const place of [await onSheet(editor, 3, 4.5), await onSheet(editor, 9, 4.5)]) await page.mouse.click(...place);
  await expect(editor.lab.locator("input.weight")).toHaveCount(4);
  expect(await editor.stage.boundingBox()).toEqual(before);
});

test("the keyboard alone adds, links, moves, names and deletes units", async ({ page, host }) => {
  await host('<neuroid-lab experiment="net" preset="blank"></neuroid-lab>');
  const editor = widget(page);
  const keys = async (tool, keys) => {
    await editor.button(tool).press("Enter");
    await editor.stage.focus();
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await keys("Add or move", "Enter Alt+ArrowRight Enter Shift+ArrowUp");
  await keys("Link", "Enter Alt+ArrowLeft Enter");
  await type(editor, "Name", "first");
  const get = (key) => editor.call("get", key);
  expect([await get("names"), await get("places"), await get("weights")]).toEqual([
    ["first", "2"],
    [
      [6, 4.5],
      [11, 4],
    ],
    [
      [0, 1],
      [0, 0],
    ],
  ]);
  await keys("Delete", "Enter");
  expect(await get("names")).toEqual(["2"]);
});

test("keys that come faster than frames meet the net as the last key left it", async ({ page, host }) => {
  await page.addInitScript(takeOverFrames);
  await host('<neuroid-lab experiment="net" preset="blank"></neuroid-lab>');
  await settle(page);
  const editor = widget(page);
  await editor.stage.focus();
  for (const key of ["Enter", "Shift+ArrowUp"]) await page.keyboard.press(key);
  expect(await editor.call("get", "places")).toEqual([[6, 4]]);
});

test("a pasted matrix replaces the net, and a ragged one leaves it", async ({ page, host, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await host('<neuroid-lab experiment="net"></neuroid-lab>');
  const { lab, call } = widget(page);
  const paste = async (text) => {
    await lab.locator("input.weight").first().focus();
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.keyboard.press("Control+v");
  };
  await paste("0\t0\t1\r\n1\t0\t0\r\n0\t1,5\t0\r\n");
  await expect(lab.locator("input.weight")).toHaveCount(9);
  await paste("1 2\n3");
  await expect(lab.getByRole("alert")).toContainText("Row 2");
  expect(await call("get", "weights")).toEqual([
    [0, 0, 1],
    [1, 0, 0],
    [0, 1.5, 0],
  ]);
});

test("a circuit opens in the editor, and Back leads back", async ({ page, site }) => {
  await page.goto(`${site.url}#wing`);
  const { button, status } = widget(page);
  await button("Open in the editor").click();
  await expect(page).toHaveTitle("Net editor · Neuroid");
  await expect(status).toContainText(/period 46/i);
  await page.goBack();
  await expect(status).toContainText("Beating");
});

test("a dragged box zooms the bifurcation diagram", async ({ page, host }) => {
  await host('<neuroid-lab experiment="chaos"></neuroid-lab>');
  const { button, cell, call } = widget(page);
  await button("Zoom in").click();
  await drag(page, await cell(14, 3), await cell(18, 9));
  const [left, right, bottom, top] = await call("get", "window");
  expect([left > 3.3, right < 3.9, bottom > 0.4, top < 0.9]).toEqual([true, true, true, true]);
});

test("a dense net of 1,024 units is shown as a matrix, and is run and edited within 64 MB", async ({ page, host }) => {
  await page.addInitScript(exposeWasmMemory);
  await host('<neuroid-lab experiment="net" preset="blank"></neuroid-lab>');
  const editor = widget(page);
  await editor.lab.evaluate(async (lab) => {
    await lab.ready;
    const row = (to) => Float64Array.from({ length: 1024 }, (_, from) => Math.sin(to * from + from) / 12);
    lab.run.set({ weights: Array.from({ length: 1024 }, (_, to) => row(to)), start: row(1) });
    lab.run.step(400);
  });
  await expect(editor.lab.getByText("Weights: to (rows) and from (columns)")).toBeVisible();
  for (const weight of ["1", "2", "3", "4", "5"]) await type(editor, "Weight from 2 to 1", weight);
  await editor.call("seek", 10);
  expect(await page.evaluate(() => wasmBytes())).toBeLessThan(64 * 2 ** 20);
});
