/** Finds the programs that the tasks need, and installs the missing ones. */

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
// Unlike Node's own, it starts npm's programs on Windows, and keeps an argument with a space in one piece there.
import { sync as spawnSync } from "cross-spawn";

const FUZZER_VERSION = "0.13.2";
export const WASM_TARGET = "wasm32-unknown-unknown";
const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "neuroid");

/** Ends the whole task if the program fails. */
export function run(program: string, ...parameters: string[]): void {
  const { status, error } = spawnSync(program, parameters, { stdio: "inherit" });
  if (status !== 0) {
    console.error(`${program} ${parameters.join(" ")} failed${error ? `: ${error.message}` : "."}`);
    process.exit(status ?? 1);
  }
}

function output(program: string, ...parameters: string[]): string {
  return spawnSync(program, parameters, { encoding: "utf8" }).stdout?.trim() ?? "";
}

/** Puts exactly this version on the PATH, building it into the user's cache if need be. */
function requireCrate(crate: string, program: string, version: string): void {
  const root = join(CACHE, `${program}-${version}`);
  process.env.PATH = `${join(root, "bin")}${delimiter}${process.env.PATH}`;
  if (!output(program, "--version").split(" ").includes(version)) {
    console.log(`Building ${crate} ${version} into ${root}. This happens once and takes a few minutes.`);
    run("cargo", "install", "--locked", `${crate}@${version}`, "--bin", program, "--root", root);
  }
}

export function requireWasmTarget(): void {
  if (!existsSync(output("rustc", "--print", "target-libdir", "--target", WASM_TARGET))) {
    run("rustup", "target", "add", WASM_TARGET);
  }
}

export function requireFuzzer(): void {
  requireCrate("cargo-fuzz", "cargo-fuzz", FUZZER_VERSION);
}

export function requireLinters(): void {
  if (!output("rustfmt", "--version") || !output("cargo", "clippy", "--version")) {
    run("rustup", "component", "add", "rustfmt", "clippy");
  }
}

/** On macOS and Windows, Chrome is not on the PATH. */
function usualChromePaths(): string[] {
  const { PROGRAMFILES, LOCALAPPDATA } = process.env;
  const windowsFolders = [PROGRAMFILES, process.env["PROGRAMFILES(X86)"], LOCALAPPDATA].filter(
    (folder) => folder !== undefined,
  );
  return [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    ...windowsFolders.map((folder) => join(folder, "Google", "Chrome", "Application", "chrome.exe")),
  ];
}

function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...usualChromePaths()].find(existsSync);
}

/** Sets CHROMIUM to the browser's path, unless Playwright's own build is to be used. */
export function requireChromium(): void {
  if (!process.env.CHROMIUM && !findChromium() && process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    run("apt-get", "update");
    run("apt-get", "install", "--yes", "--no-install-recommends", "chromium", "fonts-dejavu-core");
  }
  const path = process.env.CHROMIUM ?? findChromium();
  if (path) process.env.CHROMIUM = path;
  else run("playwright", "install", "chromium");
}
