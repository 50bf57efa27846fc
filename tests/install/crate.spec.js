/** An outside crate runs the examples of `neuroid-core`'s readme as its own doc tests. */

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "@playwright/test";
import { GIT_URL, output, outside, remove } from "./outside.js";

const README = "crates/core/README.md";
let folder;

test.beforeEach(async () => {
  folder = outside();
  await output(folder, "cargo", "init", "--lib", "--name", "course", "--vcs", "none");
  copyFileSync(README, join(folder, "README.md"));
  writeFileSync(join(folder, "src/lib.rs"), '#![doc = include_str!("../README.md")]');
});

test.afterEach(() => remove(folder));

async function expectExamplesToPass() {
  const count = readFileSync(README, "utf8").match(/^```rust$/gm).length;
  expect(await output(folder, "cargo", "test", "--doc")).toContain(`${count} passed; 0 failed`);
}

test("neuroid-core works from a git URL", async () => {
  await output(folder, "cargo", "add", "neuroid-core", "--git", GIT_URL);
  await expectExamplesToPass();
});

test("neuroid-core works from cargo package, which holds its readme and licences", async () => {
  await output(".", "cargo", "package", "--locked", "--allow-dirty", "-p", "neuroid-core", "--target-dir", folder);
  const archive = readdirSync(join(folder, "package")).find((file) => file.endsWith(".crate"));
  await output(folder, "tar", "-xzf", join("package", archive));
  const unpacked = join(folder, archive.replace(/\.crate$/, ""));
  for (const file of ["LICENSE-MIT", "LICENSE-APACHE", README]) {
    expect(readFileSync(join(unpacked, basename(file)), "utf8")).toBe(readFileSync(file, "utf8"));
  }
  await output(folder, "cargo", "add", "neuroid-core", "--path", unpacked);
  await expectExamplesToPass();
});
