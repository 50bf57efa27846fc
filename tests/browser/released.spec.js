/** Links and files that releases have made, with the results that they gave. Never rewrite these: add to them. */

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "./harness.js";

for (const file of readdirSync("tests/fixtures", { recursive: true }).filter((file) => file.endsWith(".json"))) {
  test(`${file} opens whole and goes on alike`, async ({ page, host }) => {
    const { link, scene, hashes } = JSON.parse(readFileSync(`tests/fixtures/${file}`, "utf8"));
    await host("");
    for (const source of [link, scene]) {
      const found = await page.evaluate(async (source) => {
        await Neuroid.ready;
        const run = Neuroid.open(source);
        const hash = async () =>
          btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", run.read("state")))));
        const opened = await hash();
        run.step(25);
        return [opened, await hash()];
      }, source);
      expect(found).toEqual(hashes);
    }
  });
}
