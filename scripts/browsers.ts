/** What the script and the style sheets are built for, in esbuild's names. */
export const BROWSERS = ["safari16.4", "chrome105", "firefox115"];
