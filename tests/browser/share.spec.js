import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import jsQR from "jsqr";
import { expect, test, violations, widget } from "./harness.js";

const WORDS = `</script><!--<script> "a&b=c#d+50%" é🧠 <img src=x onerror=alert(1)>`;

async function share(page, url) {
  await page.goto(url);
  const teacher = widget(page);
  await teacher.button("Share").click();
  const choices = page.locator("dialog .choices");
  const press = (name) => choices.getByRole("button", { name, exact: true }).click();
  return {
    ...teacher,
    press,
    preview: widget(page.locator(".preview")),
    unfold: (name) => choices.getByText(name, { exact: true }).click(),
    field: (name) => choices.getByLabel(name, { exact: true }),
    text: (form) => press(form).then(() => choices.getByRole("textbox", { name: form, exact: true }).inputValue()),
    async save(name, path) {
      const [download] = await Promise.all([page.waitForEvent("download"), press(name)]);
      await download.saveAs(path);
    },
  };
}

test("a teacher's words stay text in the preview, the link, both snippets and the offline file", async ({
  page,
  site,
  host,
  context,
}, info) => {
  const dialog = await share(page, `${site.url}#hopfield?seed=5&step=1`);
  const shared = await dialog.state();
  await dialog.unfold("Title and note");
  await dialog.field("Title").fill(WORDS);
  await dialog.field("Note or task").fill(WORDS);
  const check = async ({ lab, state }) => {
    await expect(lab.getByRole("heading").first()).toHaveText(WORDS);
    await expect(lab.locator(".note")).toHaveText(WORDS);
    await expect(lab.locator("img")).toHaveCount(0);
    expect(await state()).toEqual(shared);
  };
  await check(dialog.preview);
  const [link, iframe, element] = [
    await dialog.text("Link"),
    await dialog.text("Iframe"),
    await dialog.text("Element"),
  ];
  await dialog.press("Files");
  await dialog.save("Save HTML file", info.outputPath("net.html"));

  await page.goto(link);
  await check(widget(page));
  await host(iframe, { "content-type": "text/html; charset=windows-1252" });
  await check(widget(page.frameLocator("iframe")));
  await expect(page.locator("iframe")).toHaveAttribute("title", WORDS);
  await expect(page.getByRole("link")).toHaveAttribute("href", link);
  await host(element);
  await check(widget(page));

  await context.setOffline(true);
  const requests = [];
  context.on("request", (request) => requests.push(request.url().replace(/[?#].*/, "")));
  const file = pathToFileURL(info.outputPath("net.html")).href;
  await page.goto(file);
  await check(widget(page));
  await expect(page).toHaveTitle(WORDS);
  const [playground] = await Promise.all([
    context.waitForEvent("page"),
    widget(page).button("Open in the playground").click(),
  ]);
  await expect(playground.getByRole("heading", { name: "All experiments" })).toBeAttached();
  await check(widget(playground));
  expect(new Set(requests)).toEqual(new Set([file]));
});

test("the QR code is read as the link, and says when the link is too long for one", async ({ page, site }) => {
  const dialog = await share(page, `${site.url}#backprop?layers=16,16&step=20`);
  await dialog.press("QR code");
  await expect(page.getByText("a QR code holds 2953")).toBeVisible();
  await dialog.press("The set-up");
  const picture = (await page.getByRole("img", { name: "QR code" }).screenshot()).toString("base64");
  const { pixels, width, height } = await page.evaluate(async (picture) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${picture}`)).blob());
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(image, 0, 0);
    return { pixels: context.getImageData(0, 0, width, height).data.join(), width, height };
  }, picture);
  const link = await dialog.text("Link");
  expect(jsQR(Uint8ClampedArray.from(pixels.split(",")), width, height).data).toBe(link);
  expect(link).not.toContain("step=");
  expect(await dialog.preview.step()).toBe(0);
});

test("hidden parts are gone and locked ones hold, for the reader but not for the page's script", async ({
  page,
  site,
}) => {
  const dialog = await share(page, `${site.url}#hopfield?step=0`);
  await dialog.unfold("Show, hide and lock");
  for (const name of ["Show Inspector", "Show Energy", "Show Update"]) await dialog.field(name).uncheck();
  for (const name of ["Lock Noise", "Lock Seed", "Lock The net"]) await dialog.field(name).check();
  await expect(dialog.preview.lab.getByRole("slider", { name: "Noise" })).toBeDisabled();
  await dialog.press("This moment");
  await page.goto((await dialog.text("Link")).replace("index.html", "embed.html"));

  const { lab, button, cell, state, call } = widget(page);
  await expect(lab.getByRole("combobox", { name: "Learning rule" })).toBeEnabled();
  await expect(lab.getByRole("textbox", { name: "Noise" })).toBeDisabled();
  for (const name of ["New seed", "Clear"]) await expect(button(name)).toBeDisabled();
  for (const gone of [
    lab.getByLabel("Inspector"),
    lab.getByLabel("Energy"),
    lab.getByLabel("Update", { exact: true }),
    lab.getByLabel("Preset"),
  ]) {
    await expect(gone).toHaveCount(0);
  }
  const before = await state();
  await page.mouse.click(...(await cell(3, 3)));
  await page.keyboard.press("Enter");
  expect(await state()).toEqual(before);
  await lab.evaluate((lab) => lab.set("noise", 0.1));
  await page.keyboard.press("Control+z");
  expect(await call("get", "noise")).toBe(0.1);
  await button("Share").click();
  await expect(button("Copy link")).toBeVisible();
  await expect(lab.getByText("Show, hide and lock")).toHaveCount(0);
});

test("a challenge is built in the form, solved by a student with their own seed, and handed in", async ({
  page,
  site,
  browser,
}) => {
  const dialog = await share(page, `${site.url}#chaos`);
  await dialog.press("The set-up");
  await dialog.unfold("Challenge");
  await dialog.press("Add a condition");
  await dialog.field("Condition 1: subject").selectOption("period");
  await dialog.field("Condition 1: value").fill("four");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText('period cannot be "four"');
  await dialog.field("Condition 1: value").fill("4");
  await page.keyboard.press("Enter");
  await dialog.field("Give each student a different seed").check();
  // Closing the dialog loses nothing.
  await page.keyboard.press("Escape");
  await expect(page.locator("dialog")).toHaveCount(0);
  await dialog.button("Share").click();
  await dialog.press("The set-up");
  const task = await dialog.text("Link");

  const seeds = [];
  let student;
  for (let count = 0; count < 3; count++) {
    student = widget(await (await browser.newContext()).newPage());
    await student.lab.page().goto(task);
    seeds.push(await student.call("get", "seed"));
  }
  expect(new Set(seeds).size).toBeGreaterThan(1);
  await student.lab.page().reload();
  expect(await student.call("get", "seed")).toBe(seeds.at(-1));
  await expect(student.button("Hand in")).toBeDisabled();
  await student.lab.locator("#growth").fill("3.5");
  await student.lab.locator("#growth").press("Enter");
  await student.lab.evaluate((lab) => lab.run.relax());
  await expect(student.lab.getByRole("status").filter({ hasText: "Solved!" })).toBeVisible();
  await student.button("Hand in").click();
  const solution = await student.lab.getByRole("textbox", { name: "Link" }).inputValue();

  await page.goto(solution);
  await expect(page.getByText("Solved!")).toBeVisible();
  expect(await widget(page).call("get", "seed")).toBe(seeds.at(-1));
  expect(await page.evaluate((link) => Neuroid.open(link).challenge(), solution)).toMatchObject({
    text: "period:4",
    solved: true,
  });
});

test("a run that no link can hold is previewed, and leaves as a file", async ({ page, site }, info) => {
  await page.goto(`${site.url}#backprop?step=0`);
  const { lab, button, state } = widget(page);
  await lab.evaluate(async (lab) => {
    const inputs = Array.from({ length: 40_000 }, (_, row) => [1, 2, 3, 4].map((turn) => Math.sin(turn * row)));
    await lab.set({ inputs, targets: inputs.map(([first]) => Math.sign(first) || 1) });
  });
  await button("Share").click();
  await expect(lab.getByText("too large for a link")).toBeVisible();
  expect(await widget(page.locator(".preview")).state()).toEqual(await state());
  const [download] = await Promise.all([page.waitForEvent("download"), button("Save HTML file").click()]);
  await download.saveAs(info.outputPath("large.html"));
  expect(readFileSync(info.outputPath("large.html"), "utf8")).toContain(`[${Math.sin(39_999)},`);
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 320],
]) {
  test(`the dialogs fit ${width} px and pass axe-core in the ${colorScheme} theme`, async ({ page, site }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const dialog = await share(page, `${site.url}#hopfield?challenge=stable:1,rule:hebb&note=Look`);
    for (const name of ["Title and note", "Show, hide and lock", "Challenge"]) await dialog.unfold(name);
    await dialog.field("Condition 2: value").waitFor();
    await dialog.preview.stage.waitFor();
    for (const form of ["Link", "QR code", "Files"]) {
      await dialog.press(form);
      expect(await violations(page), form).toEqual([]);
    }
    expect(await page.locator("dialog").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
    await expect(page.locator("dialog")).toBeInViewport({ ratio: 0.999 });
    await page.keyboard.press("Escape");
    await expect(page.locator("dialog")).toHaveCount(0);
    expect(await violations(page)).toEqual([]);
    await dialog.button("Hand in").click();
    expect(await violations(page)).toEqual([]);
  });
}

test("the form suggests conditions that the teacher's own solution meets", async ({ page, site }) => {
  const dialog = await share(page, `${site.url}#backprop?step=100&noise=0.1`);
  await dialog.unfold("Challenge");
  for (const [index, subject] of ["loss", "verdict", "noise"].entries()) {
    await dialog.press("Add a condition");
    await dialog.field(`Condition ${index + 1}: subject`).selectOption(subject);
  }
  await expect(dialog.field("Condition 1: test")).toHaveValue("max");
  await expect(dialog.field("Condition 3: value")).toHaveValue("10");
  await expect(dialog.preview.lab.getByText("Noise is 10%")).toBeVisible();
  await expect(dialog.preview.button("Hand in")).toBeDisabled();
  expect(await dialog.text("Link")).not.toContain("step=");
  await expect(page.getByText("solved as soon as it opens")).toHaveCount(0);
  await dialog.press("This moment");
  await expect(dialog.preview.lab.getByText("Solved!")).toBeVisible();
  await expect(page.getByText("solved as soon as it opens")).toBeVisible();

  await dialog.field("Give each student a different seed").check();
  await expect(page.getByRole("button", { name: "This moment" })).toBeDisabled();
  await expect.poll(dialog.preview.step).toBe(0);
});

test("a moment that is shared from a widget that plays by itself opens paused", async ({ page, host }) => {
  await host('<neuroid-lab experiment="spirals" autoplay></neuroid-lab>');
  const { lab, button, state } = widget(page);
  await button("Share").click();
  const shared = await state();
  await page.goto(await lab.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(widget(page).button("Play")).toBeVisible();
  expect(await widget(page).state()).toEqual(shared);
});

test("a link that holds imported data says so, and is not copied unasked", async ({ page, site, host, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${site.url}#backprop?step=0`);
  await page.evaluate(() => navigator.clipboard.writeText("before"));
  const { lab, button, call } = widget(page);
  await call("set", { inputs: [[1], [2], [3]], targets: ["pass", "fail", "pass"] });
  await button("Share").click();
  await expect(lab.getByText("This link holds your table")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("before");
  await button("Copy link").click();
  await expect(lab.getByText("Copied the link.")).toBeVisible();

  await host(`<neuroid-lab link="${await call("link")}"></neuroid-lab>`);
  await button("Open in the playground").click();
  await expect(lab.getByText("This link holds your table")).toBeVisible();
  expect(context.pages()).toHaveLength(1);
});

test("from a file on disk, Share and Hand in say that nobody else can open the link", async ({ page }) => {
  await page.goto(`${pathToFileURL("dist/index.html")}#chaos?step=0&challenge=step:0`);
  const { lab, button } = widget(page);
  for (const name of ["Hand in", "Share"]) {
    await button(name).first().click();
    await expect(lab.getByText("nobody else can open it")).toBeVisible();
    await expect(button("Save scene file")).toBeVisible();
    await expect(lab.getByText(/Copied|is selected/)).toHaveCount(0);
    await page.keyboard.press("Escape");
    await expect(lab.locator("dialog")).toHaveCount(0);
  }
});

test("one step leaves one setting free, which a narrow frame shows with the net", async ({ page, site }) => {
  const dialog = await share(page, `${site.url}#hopfield?step=0`);
  await dialog.unfold("Show, hide and lock");
  await dialog.field("Lock all but one").selectOption("noise");
  await dialog.field("Show Open in the playground").uncheck();
  await dialog.unfold("Challenge");
  await dialog.field("Give each student a different seed").check();
  await dialog.field("Give each student a different seed").uncheck();
  await expect(dialog.field("Lock Seed")).toBeChecked();

  const link = await dialog.text("Link");
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(link.replace("index.html", "embed.html"));
  const { lab, stage, button } = widget(page);
  await expect(lab.getByRole("slider", { name: "Noise" })).toBeInViewport({ ratio: 1 });
  await expect(stage).toBeInViewport({ ratio: 0.99 });
  await expect(lab.locator(".setting :is(select, input):enabled")).toHaveCount(2);
  await expect(button("Open in the playground")).toHaveCount(0);
});

test("what is changed in the preview is shared, until it is taken back", async ({ page, site }) => {
  const dialog = await share(page, `${site.url}#hopfield?step=0`);
  const original = await dialog.text("Link");
  await dialog.preview.lab.getByRole("textbox", { name: "Noise" }).fill("10");
  await page.keyboard.press("Enter");
  await dialog.preview.stage.click();
  const state = await page.evaluate((link) => [...Neuroid.open(link).read("state")], await dialog.text("Link"));
  expect(state).toEqual(await dialog.preview.state());
  expect(state).not.toEqual(await dialog.state());
  await dialog.button("Take them back").click();
  expect(await dialog.text("Link")).toBe(original);
});

test("edits in the preview outlast The set-up, and trying a challenge there adds nothing", async ({ page, site }) => {
  const dialog = await share(page, `${site.url}#hopfield?step=0`);
  const sharedState = async () =>
    page.evaluate((link) => [...Neuroid.open(link).read("state")], await dialog.text("Link"));
  await dialog.preview.stage.click();
  const drawn = await dialog.preview.state();
  await dialog.press("The set-up");
  await expect.poll(dialog.preview.state).not.toEqual(drawn);
  await dialog.press("This moment");
  expect(await sharedState()).toEqual(drawn);

  await dialog.unfold("Challenge");
  await dialog.press("Add a condition");
  await dialog.preview.lab.getByRole("textbox", { name: "Noise" }).fill("0");
  await page.keyboard.press("Enter");
  await dialog.field("The goal in your words").fill("Let it settle.");
  expect(await sharedState()).toEqual(drawn);
});

test("the dialog shows the whole of its preview", async ({ page, site }) => {
  const dialog = await share(page, `${site.url}#hopfield?step=0`);
  await expect(dialog.preview.lab).toBeInViewport({ ratio: 1 });
});

test("Lock all but one keeps the seed locked when the personal seed is given up", async ({ page, site }) => {
  const dialog = await share(page, `${site.url}#hopfield?step=0`);
  await dialog.unfold("Challenge");
  await dialog.field("Give each student a different seed").check();
  await dialog.unfold("Show, hide and lock");
  await page.getByRole("combobox", { name: "Lock all but one" }).selectOption("noise");
  await dialog.field("Give each student a different seed").uncheck();
  await expect(dialog.field("Lock Seed")).toBeChecked();
});

test("a challenge shows the teacher's goal, and gives hints only if the teacher allows them", async ({
  page,
  site,
}) => {
  const dialog = await share(page, `${site.url}#hopfield?preset=letters&rule=hebb&step=9&challenge=stable:1`);
  const { lab, status, button } = dialog.preview;
  await dialog.unfold("Challenge");
  await dialog.field("The goal in your words").fill(WORDS);
  await expect(lab.locator(".challenge li")).toContainText(`${WORDS} now 0 of 10`);
  await expect(status).not.toContainText(/projection|memories overlap/);
  await expect(lab.locator(".prose")).toHaveCount(0);
  await dialog.field("Let the status line give hints").check();
  await expect(status).toContainText("memories overlap");
  await expect(button("Use the projection rule")).toBeVisible();
});

test("a widget with panels and play can be presented", async ({ page, host }) => {
  await host('<neuroid-lab experiment="spirals" controls="minimal"></neuroid-lab>');
  await widget(page).button("Present in full screen").click();
  await widget(page).button("Leave full screen").click();
  await expect(widget(page).lab.locator(".presenting")).toHaveCount(0);
});
