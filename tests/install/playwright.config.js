import { defineConfig } from "@playwright/test";
import usual from "../../playwright.config.js";

// A git install builds everything from nothing, and perhaps Trunk and wasm-bindgen first.
export default defineConfig({ ...usual, testDir: ".", workers: 1, timeout: 60 * 60_000 });
