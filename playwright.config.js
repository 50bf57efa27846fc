import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/serve.js";

export default defineConfig({
  testDir: "tests/browser",
  forbidOnly: true,
  workers: 2,
  // A test that would pass at a second try has found a race, in itself or in the page.
  retries: 0,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { launchOptions, viewport: { width: 1280, height: 900 } },
});
