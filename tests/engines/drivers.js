/** Three browsers behind one interface: `{ version, goto, evaluate, screenshot, close }`. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { launchOptions } from "../serve.js";

const VIEWPORT = { width: 1280, height: 900 };
const PATIENCE_MS = 300_000;

function program(names, remedy) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = paths.find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on the PATH. ${remedy}`);
  return found;
}

/** Playwright and Puppeteer agree on these calls. */
const driver = async (browser, page) => ({
  version: await browser.version(),
  goto: (url) => page.goto(url),
  evaluate: (code, argument) => page.evaluate(code, argument),
  screenshot: () => page.screenshot(),
  close: () => browser.close(),
});

async function startChromium() {
  const browser = await chromium.launch(launchOptions);
  return driver(browser, await browser.newPage({ viewport: VIEWPORT }));
}

/** Playwright drives only its own patched Firefox and WebKit, and these are the ones that people install. */
async function startFirefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? program(["firefox-esr", "firefox"], "Install it, or name it in FIREFOX."),
    defaultViewport: VIEWPORT,
    protocolTimeout: PATIENCE_MS,
  });
  return driver(browser, await browser.newPage());
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function startWebKit() {
  const remedy = "On Debian and Ubuntu, install webkit2gtk-driver and xvfb.";
  const port = await freePort();
  const parameters = ["-a", "-s", "-screen 0 1600x1200x24", program(["WebKitWebDriver"], remedy), `--port=${port}`];
  // In a group of its own, so that the display and the browser end with it.
  const child = spawn(program(["xvfb-run"], remedy), parameters, { detached: true, stdio: "ignore" });
  const stop = () => child.exitCode === null && process.kill(-child.pid);
  process.once("exit", stop);

  async function send(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  while (!(await send("GET", "/status").catch(() => false))) {
    if (child.exitCode !== null) throw new Error("WebKitWebDriver did not start.");
    await sleep(100);
  }
  const wanted = { alwaysMatch: { timeouts: { script: PATIENCE_MS } } };
  const { sessionId, capabilities } = await send("POST", "/session", { capabilities: wanted });
  const session = `/session/${sessionId}`;
  await send("POST", `${session}/window/rect`, VIEWPORT);
  return {
    version: capabilities.browserVersion,
    goto: (url) => send("POST", `${session}/url`, { url }),
    evaluate: (code, argument = null) =>
      send("POST", `${session}/execute/sync`, { script: `return (${code})(arguments[0])`, args: [argument] }),
    screenshot: async () => Buffer.from(await send("GET", `${session}/screenshot`), "base64"),
    async close() {
      await send("DELETE", session);
      process.off("exit", stop);
      stop();
    },
  };
}

export const BROWSERS = { chromium: startChromium, firefox: startFirefox, webkit: startWebKit };
