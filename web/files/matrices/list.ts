/** A list of numbers, in a row or in a column. */

import { isNumber } from "../numbers";
import { bareText } from "../tables/dialects";
import { plainText } from "../text";
import { spelled } from "../words";
import { numbersOf } from "./cells";

const MAX_CHARACTERS = 100_000;

/** A comma parts numbers if a space follows it, or if nothing else parts them. Otherwise it lies within one. */
export function readList(source: string): number[] {
  if (source.length > MAX_CHARACTERS)
    throw new Error(`This list passes the limit of ${spelled(MAX_CHARACTERS)} characters.`);
  const { text } = bareText(plainText(source));
  const parts = text.split(/,?[\s;]+/).filter(Boolean);
  const cells = parts.flatMap((part) =>
    parts.length > 1 && isNumber(part) ? [part] : part.split(",").filter(Boolean),
  );
  if (cells.length === 0) throw new Error("There are no numbers here.");
  // Nobody writes −0 or 05 as a number of its own.
  if (parts.length === 1 && cells.some((cell) => /^([-−]0|0\d+)$/.test(cell)))
    throw new Error("These commas may part the numbers or mark their decimals. Part the numbers with semicolons.");
  return numbersOf(cells, (index) => `Number ${index + 1}`);
}
