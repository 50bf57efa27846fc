import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/serve.js";

export default defineConfig({
  testDir: "tests/browser",
  forbidOnly: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { launchOptions, viewport: { width: 1280, height: 900 } },
});
