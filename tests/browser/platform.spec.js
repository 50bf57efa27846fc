/** Places where browsers differ from each other, or from what their interfaces suggest. */

import { readFileSync } from "node:fs";
import { expect, expectStored, test, widget } from "./harness.js";

test("no setting is mistaken for an attribute of HTML's, nor one of those for a setting", async ({ page, host }) => {
  // As in Firefox before 119, and in Safari on a Mac.
  await page.addInitScript(() => delete Element.prototype.role && delete HTMLElement.prototype.autocapitalize);
  await host('<neuroid-lab experiment="backprop" dataset="xor" role="figure" autocapitalize="off"></neuroid-lab>');
  expect(await widget(page).call("get", "dataset")).toBe("xor");
  const ignored = await page.evaluate(async () => {
    const keys = [];
    for (const { id, settings } of Neuroid.experiments()) {
      for (const { key } of settings) {
        const lab = document.createElement("neuroid-lab");
        lab.setAttribute("experiment", id);
        lab.setAttribute(key, "nonsense");
        await lab.ready.then(
          () => keys.push(`${id} ${key}`),
          () => {},
        );
      }
    }
    return keys;
  });
  expect(ignored).toEqual([]);
});

test("a grid whose link is too long for an address survives a reload, and is shared as a file", async ({
  page,
  site,
}) => {
  await page.goto(`${site.url}#spirals?width=1400&height=1400&states=16&step=0`);
  const { lab, button } = widget(page);
  await lab.evaluate((lab) =>
    lab.set(
      "cells",
      Uint8Array.from({ length: 1400 ** 2 }, (_, cell) => Math.abs(1e4 * Math.sin(cell * cell)) % 16),
    ),
  );
  const link = () => lab.evaluate((lab) => lab.ready.then(() => lab.run.link()));
  await button("Step").click();
  const before = await link();
  expect(before.length).toBeGreaterThan(2 ** 21);
  await expectStored(page);
  await page.reload();
  expect((await link()) === before).toBe(true);
  await button("Share").click();
  await expect(lab.getByText("too large for a link")).toBeVisible();
  await expect(button("Save scene file")).toBeVisible();
});

test("a script that was inlined as a data address works, and offers files in place of links", async ({
  page,
  site,
}) => {
  const script = `data:text/javascript;base64,${readFileSync("dist/neuroid.js", "base64")}`;
  site.pages.set("inlined.html", { body: `<!doctype html><script defer src="${script}"></script><neuroid-lab>` });
  await page.goto(`${site.url}inlined.html`);
  const { lab, button } = widget(page);
  await button("Share").click();
  await expect(lab.getByText("no address to give")).toBeVisible();
});

test("a sandbox that allows new windows opens the playground", async ({ page, host, site }) => {
  await host(`<iframe src="${site.url}embed.html#chaos" sandbox="allow-scripts allow-popups" height="640"></iframe>`);
  const { button } = widget(page.frameLocator("iframe"));
  const [playground] = await Promise.all([page.waitForEvent("popup"), button("Open in the playground").click()]);
  await expect(widget(playground).stage).toBeVisible();
});

test("a value that contains itself is refused by every call, and stops nothing", async ({ page, host }) => {
  await host("");
  const messages = await page.evaluate(async () => {
    await Neuroid.ready;
    const [run, loop] = [Neuroid.open("#backprop"), {}];
    loop.loop = loop;
    return ["step", "train", "seek", "get", "read", "challenge"].map((method) => {
      try {
        return run[method](loop);
      } catch (error) {
        return error.message;
      }
    });
  });
  expect(messages).toEqual(Array(6).fill(expect.stringContaining("contain itself")));
});

test("a setting that can be negative does not ask for a keypad, which may lack a minus", async ({ page, site }) => {
  await page.goto(`${site.url}#ising?step=0`);
  const { lab } = widget(page);
  await expect(lab.locator("input#temperature")).toHaveAttribute("inputmode", "decimal");
  expect(await lab.locator("input#field").getAttribute("inputmode")).toBe(null);
});

test("fine stripes turn grey in a shrunken picture, also without a choice of smoothing", async ({ page, site }) => {
  // As in Firefox.
  await page.addInitScript(() => delete CanvasRenderingContext2D.prototype.imageSmoothingQuality);
  await page.goto(`${site.url}#receptive-field`);
  const { lab, call } = widget(page);
  const bytes = await page.evaluate(async () => {
    const context = new OffscreenCanvas(4000, 80).getContext("2d");
    for (let x = 0; x < 4000; x += 4) context.fillRect(x, 0, 2, 80);
    return [...new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer())];
  });
  const file = { name: "stripes.png", mimeType: "image/png", buffer: Buffer.from(bytes) };
  await lab.locator("neuroid-files input").setInputFiles(file);
  await expect.poll(() => call("get", "width")).toBe(512);
  expect(Math.max(...(await call("read", "input")).map(Math.abs))).toBeLessThan(32);
});

test("a dialog that another replaces still gives the focus back", async ({ page, site }) => {
  await page.goto(`${site.url}#backprop?step=0`);
  const { lab, button } = widget(page);
  await button("Your data…").click();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["a,b\n1,2\n3,4"], "table.csv"));
    return transfer;
  });
  await lab.locator("dialog").dispatchEvent("drop", { dataTransfer });
  await expect(lab.getByText("table.csv")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button("Your data…")).toBeFocused();
});

test("a paste that is sent elsewhere, as in Firefox, reaches the widget that has the focus", async ({ page, host }) => {
  await host(
    '<p>Text</p><neuroid-lab experiment="perceptron"></neuroid-lab><neuroid-lab experiment="backprop"></neuroid-lab>',
  );
  const paste = () => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "a,b\n1,2\n3,4");
    document.querySelector("p").dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  };
  const { lab, stage } = widget(page);
  await stage.focus();
  await page.evaluate(paste);
  await expect(lab.getByText("Pasted text")).toBeVisible();
  await expect(page.locator("dialog")).toHaveCount(1);
});
