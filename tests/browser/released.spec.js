/** Links and files that releases have made, with the results that they gave. Never rewrite these: add to them. */

import { FIXTURE_STEPS, fixtures, results } from "../fixtures.js";
import { expect, test } from "./harness.js";

for (const { file, link, scene, hashes } of fixtures) {
  test(`${file} opens whole and goes on alike`, async ({ page, host }) => {
    await host("");
    for (const source of [link, scene]) {
      expect((await page.evaluate(results, { source, steps: FIXTURE_STEPS })).hashes).toEqual(hashes);
      const presentation = await page.evaluate((source) => Neuroid.open(source).scene().presentation, source);
      expect(presentation).toEqual(scene.presentation);
    }
  });
}
