/** What is typed goes to the thing that it was typed for, in the units shown. */

import { expect, nextFramesUntilRest, takeOverFrames, test, widget } from "./harness.js";

const THREE_UNITS = {
  weights: [
    [0, 1, 0],
    [0, 0, 2],
    [-1, 0, 0],
  ],
  names: ["A", "B", "C"],
  places: [
    [2, 2],
    [10, 2],
    [6, 7],
  ],
};

/** The page position of a place on the editor's sheet of 12 by 9. */
async function onSheet(stage, [x, y]) {
  await stage.scrollIntoViewIfNeeded();
  const box = await stage.boundingBox();
  const scale = Math.min(box.width / 12, box.height / 9);
  return [box.x + box.width / 2 + (x - 6) * scale, box.y + box.height / 2 + (y - 4.5) * scale];
}

for (const hasTouch of [false, true]) {
  test.describe(() => {
    test.use({ hasTouch });
    test(`a name typed for one unit stays with it when another is ${hasTouch ? "tapped" : "clicked"}`, async ({
      page,
      site,
    }) => {
      await page.goto(`${site.url}#net?step=0`);
      const { lab, stage, call } = widget(page);
      await call("set", THREE_UNITS);
      const choose = async (unit) => {
        const place = await onSheet(stage, THREE_UNITS.places[unit]);
        await (hasTouch ? page.touchscreen.tap(...place) : page.mouse.click(...place));
      };
      await choose(0);
      const name = lab.getByRole("textbox", { name: /^Name/ });
      await expect(name).toHaveValue("A");
      await name.fill("first");
      await choose(1);
      await expect(name).toHaveValue("B");
      expect(await call("get", "names")).toEqual(["first", "B", "C"]);
    });
  });
}

test("a focused cell follows a paste and a refusal in play, and Ctrl+Z takes the paste back", async ({
  page,
  site,
}) => {
  await page.goto(`${site.url}#net`);
  const { lab, call } = widget(page);
  const cell = lab.locator("input.weight").first();
  await cell.fill("2.5");
  await page.keyboard.press("Enter");
  await cell.evaluate((cell) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "0\t1\n-1\t0");
    cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect(cell).toHaveValue("0");
  await page.keyboard.type("lots");
  await page.keyboard.press("Enter");
  await expect(cell).toHaveValue("0");
  await page.keyboard.press("Control+z");
  expect((await call("get", "weights"))[0][0]).toBe(2.5);
});

test("an error appears beside its field, in the field's units, and moves nothing", async ({ page, site }) => {
  await page.setViewportSize({ width: 1280, height: 600 });
  for (const [link, selector, text, message] of [
    ["#hopfield?step=0", "#noise", "150", "Noise cannot be 150%: it must be a number from 0% to 100%."],
    ["#hopfield?step=0", ".cards input", " ", "A name cannot be empty."],
    ["#net?step=0", "input.weight", "lots", /cannot be "lots": it must be a number\.$/],
    ["#net?step=0", "input.weight", "1,200", "1,200 could mean 1200 or 1.2. Type one of those."],
  ]) {
    await page.goto(site.url + link);
    const { lab, stage } = widget(page);
    const field = lab.locator(selector).first();
    const shown = await field.inputValue();
    await field.fill(text);
    const before = [await stage.boundingBox(), await field.boundingBox()];
    await page.keyboard.press("Enter");
    const alert = lab.getByRole("alert");
    await expect(alert).toHaveText(message);
    await expect(alert).toBeInViewport({ ratio: 1 });
    await expect(field).toHaveValue(shown);
    expect([await stage.boundingBox(), await field.boundingBox()]).toEqual(before);
    expect(Math.abs((await alert.boundingBox()).y - before[1].y)).toBeLessThan(80);
    await page.keyboard.press("Escape");
    await expect(alert).toHaveCount(0);
  }
});

test("a sweep and a comparison take values as the slider shows them", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=0`);
  const { lab, button, call } = widget(page);
  await lab.getByText("Sweep", { exact: true }).click();
  await lab.getByRole("textbox", { name: "Seeds" }).fill("1");
  const field = lab.getByRole("textbox", { name: "Vary: values" });
  await expect(field).toHaveValue("0% to 100%, 11 values");
  const sweep = async (text) => {
    await field.fill(text);
    await button("Run the sweep").click();
  };
  for (const [text, values] of [
    ["10 to 50", "0.1..0.5:11"],
    ["10% to 50 %, 5 values", "0.1..0.5:5"],
    ["0,1 to 0,5", "0.001..0.005:11"],
    ["0 to 0.5 step .05", "0..0.005:11"],
    ["10-45 by 10%", "0.1..0.4:4"],
    ["30, 10, 20", "0.1/0.2/0.3"],
    ["40,5,20", "0.05/0.2/0.4"],
    ["12,5; 2,5", "0.025/0.125"],
    ["5 % 15%", "0.05/0.15"],
  ]) {
    await sweep(text);
    expect(await call("get", "sweep"), text).toContain(`,noise:${values},`);
  }
  await expect(field).toHaveValue("5%, 15%");
  for (const [text, message] of [
    ["10 to 150", "Noise cannot be 150%"],
    ["10 to 50 sideways", "neither a number of values nor a step"],
    ["some", 'Noise cannot be "some"'],
  ]) {
    await sweep(text);
    await expect(lab.getByRole("alert")).toContainText(message);
    await expect(field).toHaveAttribute("aria-invalid");
  }
  await lab.getByText("Compare", { exact: true }).click();
  await lab.getByRole("combobox", { name: "A twin with another" }).selectOption("noise");
  await lab.getByRole("textbox", { name: "The twin's value" }).fill("45%");
  await button("Fork the run").click();
  expect(await call("get", "compare")).toBe("noise:0.45");
});

test("in a sweep's list, a minus sign after a space is no dash of a range", async ({ page, site }) => {
  await page.goto(`${site.url}#ring?step=0`);
  const { lab, button, call } = widget(page);
  await lab.getByText("Sweep", { exact: true }).click();
  await lab.locator("select[name=key0]").selectOption("weight");
  for (const [text, values] of [
    ["-1.5 -1 2", "-1.5/-1/2"],
    ["1 -1", "-1/1"],
    ["1 - 2", "1..2:11"],
    ["-1 - -0.5", "-1..-0.5:11"],
  ]) {
    await lab.getByRole("textbox", { name: "Vary: values" }).fill(text);
    await button("Run the sweep").click();
    expect(await call("get", "sweep"), text).toContain(`,weight:${values},`);
  }
});

test("a sweep and a comparison offer no locked setting", async ({ page, site }) => {
  await page.goto(`${site.url}#hopfield?step=0&locked=noise,seed`);
  const { lab } = widget(page);
  await lab.getByText("Sweep", { exact: true }).click();
  await lab.getByText("Compare", { exact: true }).click();
  await expect(lab.locator(".study option[value=rule]")).toHaveCount(3);
  await expect(lab.locator(".study option:is([value=noise], [value=seed])")).toHaveCount(0);
});

test("a setting that would replace the user's table is disabled, and says why", async ({ page, site }) => {
  await page.goto(`${site.url}#backprop?step=0`);
  const { lab, button, call } = widget(page);
  await call("set", { inputs: [[0], [1], [2]], targets: ["a", "b", "a"] });
  await lab.locator("summary", { hasText: "More settings" }).click();
  await expect(lab.locator("#noise")).toBeDisabled();
  await expect(lab.locator(".overridden", { has: page.locator("#noise") })).toContainText("your table");
  await button("Discard your table").click();
  await expect(lab.locator("#noise")).toBeEnabled();
  await button("Undo").click();
  expect(await call("get", "targets")).toEqual(["a", "b", "a"]);
});

test("in full screen, a clicker works after typing a number and after its focus is gone", async ({ page, site }) => {
  await page.goto(`${site.url}#spirals?step=5`);
  const { lab, button, step, call } = widget(page);
  await button("Present in full screen").click();
  await lab.getByRole("textbox", { name: "Threshold" }).fill("2");
  await page.keyboard.press("PageDown");
  expect([await step(), await call("get", "threshold")]).toEqual([6, 2]);
  await lab.getByRole("textbox", { name: "Threshold" }).focus();
  await page.keyboard.press("PageDown");
  await lab.evaluate((lab) => lab.shadowRoot.activeElement.blur());
  await page.keyboard.press("PageDown");
  expect(await step()).toBe(8);
});

test("a run rests at the same step at any speed", async ({ page, host }) => {
  await page.addInitScript(takeOverFrames);
  const steps = [];
  for (const speed of [60, 470, 20_000]) {
    await host(`<neuroid-lab experiment="backprop" preset="xor" autoplay speed="${speed}"></neuroid-lab>`);
    await nextFramesUntilRest(page);
    steps.push(await widget(page).step());
  }
  expect(steps[0]).toBeGreaterThan(10);
  expect(steps).toEqual([steps[0], steps[0], steps[0]]);
});

test("a paused run says to press Play, and a sentence invites nothing that is locked", async ({ page, site }) => {
  const { status, button } = widget(page);
  await page.goto(`${site.url}#spirals?step=3`);
  await expect(status).toContainText("press Play");
  await button("Play").click();
  await expect(status).not.toContainText("press Play");
  await page.goto(`${site.url}#spirals?pattern=blank&step=1`);
  await expect(status).toContainText(/stir/i);
  for (const options of ["locked=tools", "controls=minimal"]) {
    await page.goto(`${site.url}#spirals?pattern=blank&step=1&${options}`);
    await expect(status).not.toContainText(/stir|press/i);
  }
});
