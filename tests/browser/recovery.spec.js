import { expect, test, widget } from "./harness.js";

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
  const isKept = () => [...document.body.children].every((lab) => lab.session.lastLink === lab.run.link());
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
