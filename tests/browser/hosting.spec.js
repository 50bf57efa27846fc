/** What a host page can do with a widget, and what a widget does for its reader there. */

import { expect, test, violations, widget } from "./harness.js";

const NAMES = ["ready", "play", "pause", "change", "verdict", "solved", "error"];

test("a page plays, pauses, sets and opens the element, and hears what happens", async ({ page, host }) => {
  await host(`<script>heard = []; for (const name of ${JSON.stringify(NAMES)})
      addEventListener("neuroid-" + name, ({ detail }) => heard.push([name, detail]))</script>
    <neuroid-lab experiment="hopfield" speed="5" challenge="recalled:1"></neuroid-lab>`);
  const { lab, call, button } = widget(page);
  const heard = (name) => page.evaluate((name) => heard.filter(([it]) => it === name).map((it) => it[1]), name);
  await lab.evaluate((lab) => lab.set("noise", 0.2).then(() => lab.play()));
  for (const name of ["pause", "solved"]) await expect.poll(() => heard(name)).toHaveLength(1);
  const [solved] = await heard("solved");
  expect(await page.evaluate((link) => Neuroid.open(link).read("recalled"), solved.link)).toBe(1);
  expect([(await heard("ready")).length, (await heard("play")).length, await heard("change")]).toEqual([1, 1, []]);
  await call("relax");
  await expect
    .poll(async () => (await heard("verdict")).at(-1))
    .toMatchObject({ outcome: "settled", verdict: "recalled" });
  await button("Add noise").click();
  await expect.poll(() => heard("change")).toHaveLength(1);

  const before = await call("link");
  expect(await lab.evaluate((lab) => lab.set("noise", 7).catch(String))).toContain("noise cannot be 7");
  expect(await lab.evaluate((lab) => lab.open("#nothing").catch(String))).toContain('no experiment called "nothing"');
  expect((await heard("error"))[0].message).toContain("nothing");
  expect(await lab.evaluate((lab) => lab.run.link())).toBe(before);
  await lab.evaluate((lab) => lab.removeAttribute("challenge") ?? lab.open("#spirals").then(() => lab.play()));
  await expect(button("Pause")).toBeVisible();
  await lab.evaluate((lab) => lab.pause());
  await expect(button("Play")).toBeVisible();
});

test("the parent of a sandboxed frame gives the same commands by message, and no other window does", async ({
  page,
  host,
  site,
}) => {
  await host(`<script>heard = []; onmessage = ({ data }) => data.neuroid && heard.push(data)</script>
    <iframe sandbox="allow-scripts" width="800" height="600" src="${site.url}embed.html#hopfield?speed=5"></iframe>
    <iframe srcdoc="Another widget"></iframe>`);
  const { stage, call } = widget(page.frameLocator("iframe >> nth=0"));
  await stage.waitFor();
  let id = 0;
  const ask = async (neuroid, args) => {
    await page.evaluate((message) => frames[0].postMessage(message, "*"), { neuroid, args, id: ++id });
    return (await page.waitForFunction((id) => heard.find((reply) => reply.id === id), id)).jsonValue();
  };
  await page.frames()[2].evaluate(() => parent.frames[0].postMessage({ neuroid: "set", args: ["seed", 9] }, "*"));
  await ask("set", ["noise", 0.2]);
  await ask("step", [1]);
  expect([(await ask("get", ["seed"])).result, (await ask("status")).result.step]).toEqual([1, 1]);
  expect(await page.evaluate(() => heard.every((message) => message.neuroid === "reply"))).toBe(true);

  const before = await call("link");
  expect((await ask("set", ["noise", 7])).error).toContain("noise cannot be 7");
  expect((await ask("close")).error).toContain('no command called "close"');
  expect((await ask("set", "noise")).error).toContain("args must be a list");
  expect((await ask("link")).result).toBe(before);

  await ask("listen");
  await ask("restart");
  await ask("play");
  await page.waitForFunction(() =>
    heard.some(({ event, detail }) => event === "verdict" && detail.verdict === "recalled"),
  );
  expect((await ask("read", ["recalled"])).result).toBe(1);
});

test("every embed opens in the playground as it stands, or shows the link where it may not", async ({
  page,
  host,
  site,
  context,
}) => {
  await host('<neuroid-lab experiment="spirals" controls="none" locked="states" heading="Waves"></neuroid-lab>');
  const embed = widget(page);
  await embed.call("step", 7);
  const [opened] = await Promise.all([context.waitForEvent("page"), embed.button("Open in the playground").click()]);
  expect(await widget(opened).state()).toEqual(await embed.state());
  await expect(opened.getByRole("heading", { level: 1 })).toHaveText("Waves");
  await expect(opened.getByRole("slider", { name: "States" })).toBeDisabled();
  await expect(opened.getByRole("slider", { name: "Threshold" })).toBeEnabled();

  await host(`<iframe sandbox="allow-scripts" width="800" height="600" src="${site.url}embed.html#ring"></iframe>`);
  const { lab, button, call } = widget(page.frameLocator("iframe"));
  await button("Open in the playground").click();
  await expect(lab.getByRole("textbox", { name: "Link" })).toHaveValue(`${site.url}index.html${await call("link")}`);
});

test("presentation mode fills the screen with larger type, and keys work the transport", async ({ page, host }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await host('<neuroid-lab experiment="spirals" step="10" width="32" height="32"></neuroid-lab>');
  const { lab, button, step } = widget(page);
  const [small, type] = [await button("Play").boundingBox(), (key) => page.keyboard.press(key)];
  await button("Present in full screen").click();
  await page.waitForFunction(() => document.fullscreenElement);
  const size = await page.evaluate(() => ({ x: 0, y: 0, width: innerWidth, height: innerHeight }));
  const box = await lab.locator(".lab").boundingBox();
  for (const key in size) expect(box[key]).toBeCloseTo(size[key], 0);
  expect((await button("Play").boundingBox()).width).toBeGreaterThan(1.5 * small.width);
  for (const key of ["ArrowRight", "PageDown", "ArrowRight", "PageUp"]) await type(key);
  expect(await step()).toBe(12);
  await lab.getByRole("slider", { name: "States" }).focus();
  await type("PageDown");
  expect(await step()).toBe(13);
  await type("R");
  expect(await step()).toBe(0);
  await type(" ");
  await expect(button("Pause")).toBeVisible();
  await type(" ");
  await type("Escape");
  await expect(button("Present in full screen")).toBeVisible();
  const paused = await step();
  await type("k");
  await expect(button("Play")).toBeVisible();
  expect(await step()).toBe(paused);
});

for (const [width, height, colorScheme] of [
  [800, 640, "dark"],
  [360, 640, "light"],
]) {
  test(`every experiment fits a frame of ${width}×${height} without scrollbars, and passes axe-core`, async ({
    page,
    site,
  }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height });
    await page.goto(`${site.url}embed.html`);
    const { lab, stage } = widget(page);
    for (const { id } of await page.evaluate(() => Neuroid.ready.then(Neuroid.experiments))) {
      await lab.evaluate((lab, id) => lab.open(`#${id}?step=1`), id);
      await expect(stage, id).toBeInViewport({ ratio: 0.99 });
      const scrolling = await lab.evaluate(({ shadowRoot }) => {
        const mayScroll = (it, way) => it === document.documentElement || getComputedStyle(it)[way] === "auto";
        const hasBar = (it) =>
          (mayScroll(it, "overflowX") && it.scrollWidth > it.clientWidth) ||
          (mayScroll(it, "overflowY") && it.scrollHeight > it.clientHeight);
        return [document.documentElement, ...shadowRoot.querySelectorAll("*")]
          .filter(hasBar)
          .map((it) => it.ariaLabel ?? it.textContent);
      });
      expect.soft(scrolling, id).toEqual([]);
      expect.soft(await violations(page), id).toEqual([]);
    }
  });
}

test("what does not fit a frame is reached by turning pages, and by the keyboard", async ({ page, site }) => {
  await page.setViewportSize({ width: 360, height: 600 });
  await page.goto(`${site.url}embed.html#hopfield`);
  const { lab, stage, button } = widget(page);
  await button("Next page: Controls").click();
  await expect(lab.getByRole("slider", { name: "Noise" })).toBeInViewport({ ratio: 0.99 });
  await button("Previous page").click();
  await expect(stage).toBeInViewport({ ratio: 0.99 });
  await lab.getByRole("link", { name: "Flip 75%" }).focus();
  await expect(lab.getByRole("link", { name: "Flip 75%" })).toBeInViewport({ ratio: 0.99 });
  await page.keyboard.press("Enter");
  await expect(stage).toBeInViewport({ ratio: 0.99 });
});

for (const [width, height] of [
  [480, 400],
  [560, 315],
  [800, 450],
  [360, 640],
]) {
  test(`a long task leaves room for the stage and Play in a frame of ${width}×${height}`, async ({ page, site }) => {
    await page.setViewportSize({ width, height });
    await page.goto(
      `${site.url}embed.html#chaos?challenge=period:4,growth:max:3.6,step:min:9&note=${"A long task. ".repeat(28)}`,
    );
    const { stage, button } = widget(page);
    await expect(button("Play")).toBeInViewport({ ratio: 0.99 });
    await expect.poll(async () => (await stage.boundingBox()).height).toBeGreaterThan(height / 5);
    expect(await violations(page)).toEqual([]);
  });
}

test("a goal that holds for one step stops a fast run there", async ({ page, host }) => {
  await host(
    '<neuroid-lab experiment="spirals" width="16" height="16" challenge="step:101" speed="1000" autoplay></neuroid-lab>',
  );
  await expect(page.getByText("Solved!")).toBeVisible();
  expect(await widget(page).step()).toBe(101);
});

test("a paused embed keeps a picture worth seeing when a setting restarts it, until the reader takes over", async ({
  page,
  host,
}) => {
  await host('<neuroid-lab experiment="spirals" width="32" height="32"></neuroid-lab>');
  const { lab, button, step } = widget(page);
  const change = () => lab.getByRole("slider", { name: "States" }).press("ArrowRight");
  await change();
  expect(await step()).toBe(400);
  await button("Step").click();
  await change();
  expect(await step()).toBe(0);
});
