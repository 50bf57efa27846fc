/** These are supplied by `scripts/bundle.ts`. */

declare module "*.css" {
  const text: string;
  export default text;
}

/** The wasm, gzipped and in base64. */
declare const PACKED_WASM: string;

/** The whole script, as the function that it consists of. */
declare function NEUROID_SCRIPT(): void;
