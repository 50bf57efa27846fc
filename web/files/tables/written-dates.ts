/** A column of written dates, where the whole column settles what one date leaves open. */

import { DAY, type DateOrder, fullYear, readDate } from "./dates";

const CLOCK_AND_OFFSET = /(\d\d:\d\d(?::\d\d)?)(?:\.0+)? ?[-+]\d\d(?::?\d\d)?$/;
const SHORT_YEAR_FIRST = /^\d\d(?=([-/.])\d\d\1\d\d\b(?!\d))/;
/** Neighbouring rows that seem further apart than this have years of two digits on either side of a century. */
const MAX_STEP = 90 * 365 * DAY;

/** The dates can be read with the day first and with the month first. */
export class UnclearDateOrder extends Error {
  readonly example: string;

  constructor(example: string) {
    super(`The date ${example} may have the day or the month first. Choose the order of the dates.`);
    this.example = example;
  }
}

/** Rising or falling. */
export function isInOrder(numbers: number[]): boolean {
  const direction = Math.sign((numbers.at(-1) ?? 0) - (numbers[0] ?? 0));
  return numbers.every((value, row) => direction * (value - (numbers[row - 1] ?? value)) >= 0);
}

/** Rows that all have one time of day are days on the local calendar, whatever summer time does to the offset. */
function withoutDailyOffsets(texts: string[]): string[] {
  const clocks = new Set(texts.filter(Boolean).map((text) => CLOCK_AND_OFFSET.exec(text)?.[1]));
  return clocks.size === 1 ? texts.map((text) => text.replace(CLOCK_AND_OFFSET, "$1")) : texts;
}

/** `Dec-29` before `Jan-30` is 1929, not 2029. The latest dates keep their century. */
function acrossCenturies(times: number[]): number[] {
  let century = 0;
  const centuries = times.map((time, row) => {
    const step = time - (times[row - 1] ?? time);
    if (Math.abs(step) > MAX_STEP) century -= Math.sign(step);
    return century;
  });
  const latest = centuries.reduce((max, century) => Math.max(max, century), 0);
  const moved = times.map((time, row) => {
    const date = new Date(time);
    return date.setUTCFullYear(date.getUTCFullYear() + 100 * ((centuries[row] ?? 0) - latest));
  });
  return isInOrder(moved.filter((time) => !Number.isNaN(time))) ? moved : times;
}

/** `21-03-29` has the year first if only that puts the rows in order. */
function withShortYearsFirst(texts: string[]): number[] | undefined {
  const putsInOrder = (order: DateOrder) => isInOrder(texts.map((text) => readDate(text, order)));
  if (!texts.every((text) => SHORT_YEAR_FIRST.test(text))) return undefined;
  if (putsInOrder("day first") || putsInOrder("month first")) return undefined;
  const inFull = texts.map((text) => text.replace(SHORT_YEAR_FIRST, (year) => String(fullYear(year))));
  const times = inFull.map((text) => readDate(text, "day first"));
  return isInOrder(times) ? times : undefined;
}

/** For each text its time in milliseconds from 1970, or NaN if it is no date. */
export function writtenTimes(written: string[], order: DateOrder | undefined): number[] {
  const texts = withoutDailyOffsets(written);
  const hasShortYears = !texts.some((text) => /\d{4}/.test(text));
  const read = (order: DateOrder) => {
    const times = texts.map((text) => readDate(text, order));
    return hasShortYears ? acrossCenturies(times) : times;
  };
  if (order || !texts.some((text) => /^\d\d?[-/.]/.test(text))) return read(order ?? "day first");
  const yearFirst = withShortYearsFirst(texts);
  if (yearFirst) return yearFirst;
  const dayFirst = read("day first");
  const monthFirst = read("month first");
  const failures = (times: number[]) => times.filter(Number.isNaN).length;
  if (failures(dayFirst) !== failures(monthFirst))
    return failures(dayFirst) < failures(monthFirst) ? dayFirst : monthFirst;
  const example = texts.find((_, row) => !Object.is(dayFirst[row], monthFirst[row]));
  if (example) throw new UnclearDateOrder(example);
  return dayFirst;
}
