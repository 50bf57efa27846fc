/** While the script loads, on paper, and under forced colours. */

import { readFileSync } from "node:fs";
import { expect, test, widget } from "./harness.js";

for (const name of ["index.html", "embed.html"]) {
  test(`${name} says that it is loading, and says so if its script arrives cut short`, async ({ browser, site }) => {
    // A page of its own, since a script that is cut short is an error.
    const page = await browser.newPage();
    let deliver;
    const isDue = new Promise((resolve) => {
      deliver = resolve;
    });
    const body = readFileSync("dist/neuroid.js", "utf8").slice(0, 300_000);
    await page.route("**/neuroid.js", (route) =>
      isDue.then(() => route.fulfill({ body, contentType: "text/javascript" })),
    );
    await page.goto(site.url + name, { waitUntil: "commit" });
    await expect(page.getByText("Loading Neuroid")).toBeVisible();
    deliver();
    await expect(page.getByText("did not arrive whole")).toBeVisible();
    await page.unrouteAll();
    await page.reload();
    await expect(widget(page).stage).toBeVisible();
    await expect(page.getByText(/Loading Neuroid|did not arrive/)).toHaveCount(0);
    await page.close();
  });
}

test("a dark widget that was never in sight prints light and complete", async ({ page, host }) => {
  await page.addInitScript(() => {
    // After the widgets' own listeners, which come later than this script.
    globalThis.watchPrinting = () =>
      addEventListener("beforeprint", () => {
        const lab = document.querySelector("neuroid-lab");
        const box = lab.shadowRoot.querySelector(".lab");
        const canvas = box.querySelector(".stage canvas");
        const { data } = canvas.getContext("2d").getImageData(canvas.width * 0.9, 0, 1, canvas.height);
        const inked = data.filter((alpha, index) => index % 4 === 3 && alpha > 0 && data[index - 1] < 200).length;
        globalThis.printed = {
          paper: getComputedStyle(box).backgroundColor,
          isLeft: lab.session.player.core.refine(),
          inked,
        };
      });
  });
  await host('<div style="height:9000px"></div><neuroid-lab experiment="chaos" theme="dark"></neuroid-lab>');
  await widget(page).lab.evaluate((lab) => lab.ready.then(watchPrinting));
  await page.pdf();
  const printed = await page.evaluate("printed");
  expect(printed).toMatchObject({ paper: "rgb(255, 255, 255)", isLeft: false });
  expect(printed.inked).toBeGreaterThan(20);
  await expect(widget(page).lab.locator(".lab")).toHaveCSS("color-scheme", "dark");
  await page.emulateMedia({ media: "print" });
  await expect(widget(page).lab.locator("figure").first()).toHaveCSS("break-inside", "avoid");
});

test("under forced colours, sliders have a track and what is chosen stands out", async ({ page, site }) => {
  await page.emulateMedia({ forcedColors: "active" });
  await page.goto(`${site.url}#hopfield?step=0`);
  const { lab, button } = widget(page);
  await expect(lab.getByRole("slider", { name: "Noise" })).toHaveCSS("appearance", "auto");
  const background = (name) => button(name).evaluate((button) => getComputedStyle(button).backgroundColor);
  await button("Share").click();
  for (const [chosen, other] of [
    ["Link", "Iframe"],
    ["This moment", "The set-up"],
  ]) {
    expect(await background(chosen)).not.toBe(await background(other));
  }
  await page.keyboard.press("Escape");
  await expect(lab.locator("dialog")).toHaveCount(0);
  expect(await background("Pictures")).not.toBe(await background("Letters"));
  expect(await background("Scribble")).not.toBe(await background("Draw"));
});

test("the element keeps its keys from JupyterLab", async ({ page, host }) => {
  await host("<neuroid-lab></neuroid-lab>");
  await expect(widget(page).lab).toHaveAttribute("data-lm-suppress-shortcuts", "true");
});

test("the styles need nothing newer than the oldest browser that is promised", () => {
  expect(readFileSync("dist/course/course.css", "utf8")).not.toContain("&");
  expect(readFileSync("dist/neuroid.js", "utf8")).not.toContain("safe center");
});

test("every iframe in the manual allows full screen and copying", () => {
  for (const page of ["README.md", "docs/hosts.md", "docs/embedding.md"]) {
    const frames = readFileSync(page, "utf8").match(/<iframe [^>]+>|IFrame\("[^)]+\)/g);
    for (const frame of frames) expect(frame).toContain('allow="fullscreen; clipboard-write"');
  }
});
