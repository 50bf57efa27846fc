import { readdirSync, readFileSync } from "node:fs";

/** What releases have made: `{ file, link, scene, hashes }`. */
export const fixtures = readdirSync("tests/fixtures", { recursive: true })
  .filter((file) => file.endsWith(".json"))
  .map((file) => ({ file, ...JSON.parse(readFileSync(`tests/fixtures/${file}`, "utf8")) }));

/** The steps between the two hashes of a fixture. */
export const FIXTURE_STEPS = 25;

/** For a page to evaluate: the hashes of the state as it opens and some steps later, and the run's words and link then. */
export async function results({ source, steps }) {
  await Neuroid.ready;
  const run = Neuroid.open(source);
  const hash = async () =>
    btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", run.read("state")))));
  const opened = await hash();
  run.step(steps);
  const found = { hashes: [opened, await hash()], status: run.status().text, link: run.link() };
  run.close();
  return found;
}
