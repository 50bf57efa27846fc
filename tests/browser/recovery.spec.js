import { expect, expectStored, storedKeys, test, widget } from "./harness.js";

/** For `addInitScript`: while `isBroken` is set, stepping runs into the wasm's `unreachable` instruction. */
function makeBreakable() {
  // biome-ignore format: a module that exports one function, "f", whose body is that instruction.
  const bytes = [0,97,115,109,1,0,0,0, 1,4,1,96,0,0, 3,2,1,0, 7,5,1,1,102,0,0, 10,5,1,3,0,0,11];
  const trap = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(bytes))).exports.f;
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...parameters) => {
    const { instance, module } = await instantiate(...parameters);
    const run_step = (...parameters) => (globalThis.isBroken ? trap() : instance.exports.run_step(...parameters));
    return { module, instance: { exports: { ...instance.exports, run_step } } };
  };
}

test("after a trap, each widget offers its last good scene", async ({ page, host, context }) => {
  await page.addInitScript(makeBreakable);
  await host(
    '<neuroid-lab experiment="hopfield"></neuroid-lab><neuroid-lab experiment="backprop" step="9"></neuroid-lab>',
  );
  await widget(page).button("Add noise").click();
  await widget(page).lab.evaluate((lab) => lab.pause());
  const isKept = () => [...document.body.children].every((lab) => lab.keeper.kept?.link === lab.run.link());
  await page.waitForFunction(isKept);
  const states = await page.evaluate(() => [...document.body.children].map((lab) => [...lab.run.read("state")]));
  await page.evaluate("isBroken = true");
  await expect(widget(page).call("step", 1)).rejects.toThrow("internal error");
  await expect(page.getByRole("alert")).toHaveText([/Reload the page/, /Reload the page/]);
  for (const [index, state] of states.entries()) {
    const link = page.getByRole("link", { name: "Open the last good scene" }).nth(index);
    const reader = await context.newPage();
    await reader.goto(await link.getAttribute("href"));
    expect(await widget(reader).state()).toEqual(state);
  }
});

test("work on the site survives a reload at once, in the middle of training", async ({ page, site }) => {
  await page.goto(`${site.url}#backprop?step=0`);
  const { lab, button, step, call } = widget(page);
  await button("Play").click();
  await expect.poll(step).toBeGreaterThan(60);
  await lab.getByRole("combobox", { name: "Optimizer" }).selectOption("sgd");
  const before = await step();
  await page.reload();
  expect(await call("get", "optimizer")).toBe("sgd");
  expect(await step()).toBeGreaterThanOrEqual(before);
});

async function trainOnLargeTable(page, site) {
  await page.goto(`${site.url}#backprop?step=0`);
  const { lab, button, state } = widget(page);
  await lab.evaluate(async (lab) => {
    const inputs = Array.from({ length: 40_000 }, (_, row) =>
      Array.from({ length: 8 }, (_, turn) => Math.sin(turn * row)),
    );
    await lab.set({ inputs, targets: inputs.map(([, second]) => Math.sign(second) || 1) });
  });
  await button("Step").click();
  const trained = await state();
  await expectStored(page);
  return trained;
}

test("a table too large for the address survives a reload, and a visit to another experiment", async ({
  page,
  site,
}) => {
  const trained = await trainOnLargeTable(page, site);
  await page.reload();
  expect(await widget(page).state()).toEqual(trained);
  await page.getByRole("link", { name: "Neuroid", exact: true }).click();
  await expect(page).toHaveTitle(/Hopfield/);
  await page.goBack();
  await expect.poll(widget(page).state).toEqual(trained);
});

test("a stored table is cleared away after a week, unless it is the one being opened", async ({ page, site }) => {
  const trained = await trainOnLargeTable(page, site);
  await page.clock.setSystemTime(Date.now() + 8 * 24 * 3600 * 1000);
  await page.reload();
  expect(await widget(page).state()).toEqual(trained);
  expect(await storedKeys(page)).toHaveLength(1);
  await page.goto(`${site.url}?another-visit`);
  await widget(page).state();
  await expect.poll(() => storedKeys(page)).toEqual([]);
  await page.goBack();
  await expect(widget(page).lab.getByRole("alert")).toContainText("scene file");
});

test("a write that fails says so, and leaves the table that was stored before", async ({ page, site }) => {
  const trained = await trainOnLargeTable(page, site);
  await page.reload();
  await widget(page).state();
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await widget(page).button("Step").click();
  await expect(widget(page).lab.getByRole("alert")).toContainText("could not store");
  await page.reload();
  expect(await widget(page).state()).toEqual(trained);
});
