import { defineConfig } from "@playwright/test";
import usual from "../../playwright.config.js";

// A git install builds everything from nothing.
export default defineConfig({ ...usual, testDir: ".", workers: 1, timeout: 60 * 60_000 });
