import { changedCells, drag, expect, test, widget } from "./harness.js";

async function embed({ page, host, site }, link, [width, height] = [800, 640]) {
  await host(`<script>heard = []; onmessage = (event) => heard.push(event.data)</script>
    <iframe sandbox="allow-scripts" width=${width} height=${height} src="${site.url}embed.html${link}"></iframe>`);
  const found = widget(page.frameLocator("iframe"));
  await found.stage.waitFor();
  return found;
}

test("a sandboxed frame starts paused on a picture, plays, stops with its slide and keeps its address", async ({
  page,
  host,
  site,
}) => {
  const { button, step } = await embed({ page, host, site }, "#spirals");
  expect(await step()).toBe(400);
  await button("Play").click();
  await expect.poll(step).toBeGreaterThan(420);
  await page.evaluate(() => frames[0].postMessage("slide:stop", "*"));
  await expect(button("Play")).toBeVisible();
  expect(page.frames()[1].url()).toMatch(/#spirals$/);
});

test("where the clipboard and downloads are blocked, the text is shown, selected", async ({ page, host, site }) => {
  const { lab, button, call } = await embed({ page, host, site }, "#hopfield");
  const selected = () =>
    lab.evaluate(({ shadowRoot: { activeElement: field } }) =>
      field.value.slice(field.selectionStart, field.selectionEnd),
    );
  await button("Share").click();
  await expect(lab.getByText("The link is selected")).toBeVisible();
  expect(await selected()).toBe(`${site.url}index.html${await call("link")}`);
  await button("Files").click();
  await button("Save scene file").click();
  expect(JSON.parse(await selected())).toEqual(await call("scene"));

  await button("Iframe").click();
  await button("Copy iframe").click();
  const [snippet, link] = [await selected(), await call("link")];
  await host(snippet);
  expect(await widget(page.frameLocator("iframe")).call("link")).toBe(link);
});

for (const [width, height, controls] of [
  [800, 640, "full"],
  [700, 400, "full"],
  [320, 520, "full"],
  [400, 300, "minimal"],
]) {
  test(`the stage and the transport fit a frame of ${width}×${height}`, async ({ page, host, site }) => {
    const { lab, stage, button } = await embed({ page, host, site }, `#hopfield?controls=${controls}`, [width, height]);
    await expect(stage).toBeInViewport({ ratio: 0.99 });
    await expect(button("Play")).toBeInViewport({ ratio: 0.99 });
    expect((await stage.boundingBox()).height).toBeGreaterThan(height / 4);
    const size = await lab.evaluate(() => [
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
    ]);
    expect(size).toEqual([width, height]);
  });
}

test("a frame asks Canvas LMS for the height that gives it a square stage", async ({ page, host, site }) => {
  const { stage } = await embed({ page, host, site }, "#hopfield", [800, 150]);
  await expect.poll(() => page.evaluate(() => heard.at(-1)?.subject)).toBe("lti.frameResize");
  const squareness = async () => {
    await page.evaluate(() => document.querySelector("iframe").setAttribute("height", heard.at(-1).height));
    const { width, height } = await stage.boundingBox();
    return Math.abs(width - height);
  };
  await expect.poll(squareness).toBeLessThan(4);
});

test("a drag that is released outside the frame ends", async ({ page, host, site }) => {
  const { cell, state } = await embed({ page, host, site }, "#hopfield");
  const before = await state();
  await drag(page, await cell(3, 3), [1100, 850]);
  await expect.poll(async () => changedCells(before, await state()).length).toBeGreaterThan(10);
  const after = await state();
  await page.mouse.move(...(await cell(2, 15)), { steps: 5 });
  expect(await state()).toEqual(after);
});
