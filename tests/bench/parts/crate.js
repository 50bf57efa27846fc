/** Every experiment at three sizes, through the Rust crate, compiled for this machine. */

import { execFileSync } from "node:child_process";
import { sizes, wanted } from "../cases.js";
import { short } from "../summary.js";

export default async function (isWanted) {
  const cases = wanted(await sizes(), isWanted);
  const command = ["run", "--quiet", "--release", "--package", "neuroid-lab", "--example", "timings"];
  const input = cases.map(({ link }) => link).join("\n");
  const lines = execFileSync("cargo", command, { input, encoding: "utf8" }).trim().split("\n");
  const rounded = (_, value) => (typeof value === "number" ? short(value) : value);
  return cases.map(({ name }, index) => ({ name, ...JSON.parse(lines[index], rounded) }));
}
