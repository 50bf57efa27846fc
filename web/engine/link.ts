/** Whether a link can stand for its run. */

import { Scene } from "./wasm";

/** Firefox refuses an address of 2²⁰ characters. Chrome takes 2²¹ and more, but loses the page at the next reload. */
const LONGEST_LINK = 1_000_000;
/** A link that leaves its data out packs only the settings, a heading and a note, which take less than this. */
const LONGEST_EMPTY_PART = 16_000;

/** The link without its packed part. It is refused as cut short, and so never opens as a different net. */
const readablePart = (link: string) => link.slice(0, link.lastIndexOf("&z="));

/** Why the link cannot be opened, or nothing. One that leaves out a large table says so when it is read. */
export function flawOf(link: string): string {
  if (link.length > LONGEST_LINK) return "This run is too large for a link. Use its scene file.";
  try {
    if (link.length - readablePart(link).length < LONGEST_EMPTY_PART) Scene.read(link).free();
    return "";
  } catch (error) {
    return (error as Error).message;
  }
}
