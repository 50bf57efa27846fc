import { expect, settle, takeOverFrames, test, widget } from "./harness.js";

test.beforeEach(({ page }) => page.addInitScript(takeOverFrames));

const playing = '<neuroid-lab experiment="spirals" width="32" height="32" speed="10" autoplay></neuroid-lab>';

for (const rate of [30, 60, 144]) {
  test(`ten steps a second means that at ${rate} Hz`, async ({ page, host }) => {
    await host(playing);
    await settle(page);
    await page.evaluate((rate) => nextFrames(3 * rate + 1, 1000 / rate), rate);
    expect(await widget(page).step()).toBe(30);
  });
}

test("a tab that was hidden for a minute goes on from the next step", async ({ page, host }) => {
  await host(playing);
  await settle(page);
  await page.evaluate(() => nextFrames(1, 60_000) ?? nextFrames(6, 1000 / 60));
  expect(await widget(page).step()).toBe(1);
});

test("paused, settled and unseen widgets ask for no frames", async ({ page, host }) => {
  await host(`<neuroid-lab autoplay controls="none"></neuroid-lab><neuroid-lab experiment="backprop"></neuroid-lab>
    <div style="height: 3000px"></div>${playing}`);
  await settle(page);
  await page.evaluate(() => nextFrames(300, 1000 / 60));
  await expect(widget(page).status).toContainText("Recalled: face");
  expect(await page.evaluate(() => [isIdle(), document.body.lastChild.run.status().step])).toEqual([true, 0]);
});

test("reduced motion means no autoplay, on the site either", async ({ page, site }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${site.url}#backprop?autoplay`);
  await settle(page);
  await page.evaluate(() => nextFrames(60, 1000 / 60));
  expect(await widget(page).step()).toBe(0);
});

test("a widget out of sight warms up when it is seen, or when a script asks for its run", async ({ page, host }) => {
  const below = '<div style="height: 9000px"></div><neuroid-lab experiment="spirals"></neuroid-lab>';
  await host(`<neuroid-lab></neuroid-lab>${below}${below}`);
  await settle(page);
  await page.evaluate(() => nextFrames(5, 1000 / 60));
  const [asked, seen] = [page.locator("neuroid-lab").nth(1), page.locator("neuroid-lab").nth(2)];
  expect(await asked.evaluate((lab) => lab.run.status().step)).toBe(400);
  await seen.evaluate((lab) => lab.scrollIntoView());
  const shown = () =>
    seen.evaluate((lab) => nextFrames(1, 1000 / 60) ?? lab.shadowRoot.querySelector(".timeline").textContent);
  await expect.poll(shown).toContain("step 400");
});
