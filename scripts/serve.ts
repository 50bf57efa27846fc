/** Serves the site, and builds it again when a source file changes. */

import { spawn } from "node:child_process";
import { watch } from "node:fs";
import { context } from "esbuild";

const WATCHED = ["course", "crates", "web", "index.html", "embed.html"];
/** An editor saves a file in several steps. */
const SETTLING_MS = 100;

/** `build` holds the arguments of the build task. It runs as a process of its own, so that an error ends only that. */
export async function serve(folder: string, port: number, build: string[]): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  let builds = Promise.resolve();
  const rebuild = () =>
    new Promise<void>((resolve) => {
      const task = [...process.execArgv, "scripts/tasks.ts", "build", ...build];
      spawn(process.execPath, task, { stdio: "inherit" }).on("close", () => resolve());
    });
  for (const path of WATCHED) {
    watch(path, { recursive: true }, (_, file) => {
      if (file?.startsWith("generated")) return;
      clearTimeout(timer);
      timer = setTimeout(() => {
        builds = builds.then(rebuild);
      }, SETTLING_MS);
    });
  }
  const server = await (await context({})).serve({ servedir: folder, host: "127.0.0.1", port });
  console.log(`Neuroid is at http://127.0.0.1:${server.port}/`);
}
