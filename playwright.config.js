import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/serve.js";

export default defineConfig({
  testDir: "tests/browser",
  forbidOnly: true,
  workers: 2,
  // A test that passes only at its second try is listed as flaky. That is a race, in it or in the page, to be fixed.
  retries: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { launchOptions, viewport: { width: 1280, height: 900 } },
});
