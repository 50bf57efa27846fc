/** Checks that come before a text is split up, because a file of millions of tiny parts takes gigabytes to split. */

import { spelled } from "./words";

/** Refuses a text in which `symbol` occurs more than `most` times. `name` is the plural for the message. */
export function limitCount(text: string, symbol: string, most: number, name: string): void {
  for (let count = 0, place = text.indexOf(symbol); place >= 0; place = text.indexOf(symbol, place + 1)) {
    if (++count > most) throw new Error(`This text passes the limit of ${spelled(most)} ${name}.`);
  }
}

export function limitLineLength(text: string, most: number): void {
  for (let line = 1, start = 0; start < text.length; line++) {
    const found = text.indexOf("\n", start);
    const end = found < 0 ? text.length : found;
    if (end - start > most) throw new Error(`Line ${line} passes the limit of ${spelled(most)} characters.`);
    start = end + 1;
  }
}
