import { execFile } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

/** Git reads what is committed, so uncommitted changes take no part. */
export const GIT_URL = pathToFileURL(process.cwd()).href;

/** A new folder from which nothing of the checkout can be found by looking upwards. */
export const outside = () => realpathSync(mkdtempSync(join(tmpdir(), "neuroid-")));

export const remove = (folder) => rmSync(folder, { recursive: true, force: true });

/** What the program prints. If it fails, the error holds all that it said. */
export async function output(cwd, program, ...parameters) {
  const options = { cwd, shell: process.platform === "win32", maxBuffer: 2 ** 26 };
  const { stdout } = await promisify(execFile)(program, parameters, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout.trim();
}
