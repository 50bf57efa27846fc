/** Checks that come before a text is split up, because a file of millions of tiny parts takes gigabytes to split. */

import { spelled } from "./words";

/** Room for 10,000 pictures of 28×28. */
export const MAX_TABLE_CELLS = 10_000_000;
const MAX_LINES = 5_000_000;
const MAX_QUOTES = 5_100_000;
const MAX_LINE_LENGTH = 1_000_000;

/** Refuses a text in which `symbol` occurs more than `max` times. `name` is the plural for the message. */
export function limitCount(text: string, symbol: string, max: number, name: string): void {
  let count = 0;
  for (let place = text.indexOf(symbol); place >= 0; place = text.indexOf(symbol, place + 1)) {
    if (++count > max) throw new Error(`This text passes the limit of ${spelled(max)} ${name}.`);
  }
}

/** Returns the number of lines that are not empty. */
export function limitTableText(text: string): number {
  limitCount(text, "\n", MAX_LINES, "lines");
  limitCount(text, '"', MAX_QUOTES, "quotation marks");
  let filledLines = 0;
  for (let line = 1, start = 0; start < text.length; line++) {
    const found = text.indexOf("\n", start);
    const end = found < 0 ? text.length : found;
    if (end - start > MAX_LINE_LENGTH)
      throw new Error(`Line ${line} passes the limit of ${spelled(MAX_LINE_LENGTH)} characters.`);
    if (end > start) filledLines++;
    start = end + 1;
  }
  return filledLines;
}
