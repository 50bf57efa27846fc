import { fixtures } from "../fixtures.js";
import { expect, test } from "./harness.js";

test("every experiment has a released link and scene", async ({ page, host }) => {
  await host("");
  const ids = await page.evaluate(() => Neuroid.ready.then(() => Neuroid.experiments().map(({ id }) => id)));
  const covered = fixtures.filter(({ link, scene }) => link.startsWith(`#${scene.experiment}?v=`));
  expect(new Set(covered.map(({ scene }) => scene.experiment))).toEqual(new Set(ids));
});
