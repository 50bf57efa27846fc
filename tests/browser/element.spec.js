import { exposeWasmMemory } from "../serve.js";
import { expect, test, widget } from "./harness.js";

test("attributes open a run on another site in any encoding, with the script loaded twice", async ({
  page,
  host,
  site,
}) => {
  await host(
    `<script src="${site.url}neuroid.js"></script>
    <neuroid-lab id="a" class="b" data-c="d" title="e" experiment="hopfield" preset="letters" seed="7" noise="0.1" diagonal></neuroid-lab>`,
    { "content-type": "text/html; charset=windows-1252" },
  );
  const { lab, call } = widget(page);
  const settings = { noise: 0.1, diagonal: true };
  const expected = await page.evaluate(async (settings) => {
    await Neuroid.ready;
    return Neuroid.open({ experiment: "hopfield", preset: "letters", seed: 7, settings }).link();
  }, settings);
  expect(await call("link")).toBe(expected);
  await expect(lab.getByText("Field Σ w s")).toBeVisible();
});

test("a changed attribute is an edit, and a bad one is shown while the run stays", async ({ page, host }) => {
  await host('<neuroid-lab experiment="backprop" step="20"></neuroid-lab>');
  const { lab, call, state } = widget(page);
  const set = (name, value) =>
    lab.evaluate((lab, pair) => lab.setAttribute(...pair) ?? lab.ready.catch((error) => error.message), [name, value]);
  const trained = await state();
  await set("rate", "0.1");
  expect([await call("get", "rate"), await state()]).toEqual([0.1, trained]);
  expect(await set("raet", "1")).toContain('no setting called "raet"');
  await expect(lab.getByRole("alert")).toContainText("raet");
  await lab.evaluate((lab) => lab.removeAttribute("raet"));
  expect(await state()).toEqual(trained);
  await expect(lab.getByRole("alert")).toHaveCount(0);
});

test("controls can be full, minimal or none", async ({ page, host }) => {
  await host(
    ["full", "minimal", "none"]
      .map((level) => `<neuroid-lab link="#spirals" controls="${level}"></neuroid-lab>`)
      .join(""),
  );
  await expect(page.locator(".stage canvas")).toHaveCount(3);
  await expect(page.getByRole("button", { name: "Play", exact: true })).toHaveCount(2);
  await expect(page.getByRole("button", { name: "Share" })).toHaveCount(1);
});

test("a widget leaves its host's focus, scroll, keys and address alone, and ignores its styles", async ({
  page,
  host,
}) => {
  await host(`<style>* { color: lime !important; font: 40px serif; letter-spacing: 9px } button { display: none }</style>
    <input autofocus><div style="height: 1500px"></div><neuroid-lab experiment="hopfield"></neuroid-lab>`);
  const { status, button, call, state } = widget(page);
  await call("set", "noise", 0.1);
  const edited = await state();
  await page.keyboard.press("Control+z");
  expect(await page.evaluate(() => [document.activeElement.localName, scrollY])).toEqual(["input", 0]);
  expect(await state()).toEqual(edited);
  await button("Letters").click();
  await page.getByRole("link", { name: "Flip 75%" }).click();
  await expect(status).toContainText("inverse");
  await expect(status).toHaveCSS("font-size", "14px");
  await expect(status).toHaveCSS("letter-spacing", "normal");
  await expect(status).not.toHaveCSS("color", "rgb(0, 255, 0)");
  expect(page.url()).toMatch(/course.html$/);
});

test("keys that the widget uses do not reach the host's shortcuts, and others do", async ({ page, host }) => {
  await host("<script>heard = []; onkeydown = ({ key }) => heard.push(key)</script><neuroid-lab></neuroid-lab>");
  const { lab, stage } = widget(page);
  await lab.getByRole("textbox", { name: "Name of face" }).press("d");
  await stage.press("ArrowRight");
  await stage.press("PageDown");
  expect(await page.evaluate("heard")).toEqual(["PageDown"]);
});

test("a widget works inside closed details and keeps its run when moved", async ({ page, host }) => {
  await host('<details><summary>Open</summary><neuroid-lab experiment="diffusion"></neuroid-lab></details><p></p>');
  const { stage, state, status } = widget(page);
  const before = await state();
  const isPainted = () =>
    stage.evaluate((canvas) =>
      canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
    );
  await page.getByText("Open", { exact: true }).click();
  await expect.poll(isPainted).toBe(true);
  await page.evaluate(() => document.querySelector("p").append(document.querySelector("neuroid-lab")));
  await expect(status).toContainText("Path found");
  expect([await state(), await isPainted()]).toEqual([before, true]);
});

test("removed widgets and closed runs give their memory back", async ({ page, host }) => {
  await page.addInitScript(exposeWasmMemory);
  await host("");
  const sizes = [];
  for (let round = 0; round < 12; round++) {
    await page.evaluate(async () => {
      document.body.innerHTML =
        '<neuroid-lab experiment="spirals" width="1500" height="1500" autoplay></neuroid-lab>'.repeat(2);
      await Promise.all([...document.body.children].map((lab) => lab.ready));
      document.body.innerHTML = "";
      Neuroid.open("#spirals?width=1500&height=1500&step=70").close();
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    });
    await page.requestGC();
    sizes.push(await page.evaluate(() => wasmBytes()));
  }
  // One round holds over 2 MB, so keeping the last eight would show.
  expect(sizes.at(-1) - sizes[3]).toBeLessThan(6e6);
});

test("a strict content security policy is enough, and one without wasm is reported in place", async ({
  page,
  host,
  site,
}) => {
  const messages = [];
  page.on("console", (message) => message.text().includes("Content Security Policy") && messages.push(message.text()));
  const policy = (more) => ({ "content-security-policy": `default-src 'none'; script-src ${site.origin} ${more}` });
  await host("<neuroid-lab autoplay></neuroid-lab>", policy("'wasm-unsafe-eval'"));
  await expect(widget(page).status).toContainText("Recalled: face");
  await expect(widget(page).status).toHaveCSS("border-radius", "10px");
  expect(messages).toEqual([]);
  await host("<neuroid-lab></neuroid-lab>", policy(""));
  await expect(page.getByRole("alert")).toContainText("could not start WebAssembly");
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("the site and the embed say so", async ({ page, site }) => {
    for (const name of ["index.html", "embed.html"]) {
      await page.goto(site.url + name);
      expect(await page.locator("body").innerText()).toContain("needs JavaScript");
    }
  });
});

test("a widget gives up its pixels out of sight, and has them for printing and on its return", async ({
  page,
  host,
}) => {
  await host(
    '<neuroid-lab experiment="spirals"></neuroid-lab><div style="height: 9000px"></div><neuroid-lab experiment="diffusion"></neuroid-lab>',
  );
  const [near, far] = [page.locator("neuroid-lab").first(), page.locator("neuroid-lab").last()];
  const picture = (lab) => lab.locator(".stage canvas").evaluate((canvas) => canvas.toDataURL());
  await expect(near.locator(".timeline")).toContainText("step 400");
  const seen = await picture(near);
  await far.evaluate((lab) => lab.ready.then(() => dispatchEvent(new Event("beforeprint"))));
  await expect(far.locator(".status")).toContainText("Path found");
  expect((await picture(far)).length).toBeGreaterThan(10_000);
  await far.evaluate((lab) => lab.scrollIntoView());
  await expect(near.locator(".stage canvas")).toHaveJSProperty("width", 1);
  await near.evaluate((lab) => lab.scrollIntoView());
  await expect.poll(async () => (await picture(near)) === seen).toBe(true);
});
