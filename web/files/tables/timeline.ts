/** Finds the columns that date a table's rows, and reads a time for each row from them. */

import { quoted } from "../words";
import { DAY, type DateOrder, isDate, monthNamed, timeOf } from "./dates";
import { summaryOf } from "./summary";
import type { Column } from "./table";
import { isInOrder, writtenTimes } from "./written-dates";

const DATE_NAME = /date|datum|fecha|^(day|month|time|period|timestamp|tag|monat)$/i;
const YEAR_NAME = /year|^(yr|jahr|ann[ée]e|año|time|date|decimal)/i;
const MONTH_NAME = /^(month|mon|mo|mm|m|monat|mois|mes)$/i;
const QUARTER_NAME = /^(quarter|qtr|q|quartal)$/i;
const DAY_NAME = /^(day|dy|dd|d|tag|jour|día)$/i;
const HOUR_NAME = /^(hour|hr|hh|stunde)$/i;
const CLOCK = /^\d\d?:\d\d(:\d\d)?( ?[ap]m)?$/i;
/** Excel counts days from the end of 1899. */
const EXCEL_EPOCH = Date.UTC(1899, 11, 30);
const HOUR = DAY / 24;
const SAMPLE_ROWS = 50;

function isWithin(column: Column, low: number, high: number): boolean {
  const { min, max } = summaryOf(column);
  return column.type === "numbers" && min >= low && max <= high && min <= max;
}

function mostly(column: Column, test: (cell: string) => unknown): boolean {
  const sample = [...column.cells.slice(0, SAMPLE_ROWS)].map(String);
  return 2 * sample.filter(test).length > sample.length;
}

const isMonotonic = ({ cells }: Column) => isInOrder([...cells].map(Number));

/** Whole or decimal. A column without a telling name must also be in order. */
function holdsYears(column: Column): boolean {
  if (YEAR_NAME.test(column.name)) return isWithin(column, 1000, 2200);
  return isWithin(column, 1600, 2100) && isMonotonic(column);
}

const compactDate = (value: number) =>
  value < 1e6
    ? timeOf(Math.floor(value / 100), value % 100)
    : timeOf(Math.floor(value / 1e4), Math.floor(value / 100) % 100, value % 100);

/** How the numbers of a column stand for dates: as 19580329 or 195803, as Excel's days, or as Unix time. */
function numberedDates(column: Column): ((value: number) => number) | undefined {
  const isNamed = DATE_NAME.test(column.name);
  const isCompact = isWithin(column, 1600_01_01, 2100_12_31) || isWithin(column, 1600_01, 2100_12);
  const allExist = () => summaryOf(column).distinct.every((value) => !Number.isNaN(compactDate(Number(value))));
  if (isCompact && summaryOf(column).isWhole && (isNamed || isMonotonic(column)) && allExist()) return compactDate;
  if (isNamed && isWithin(column, 10_000, 80_000)) return (days) => EXCEL_EPOCH + 1000 * Math.round(days * 86_400);
  if (isNamed && isWithin(column, 3e8, 4e9)) return (seconds) => 1000 * Math.round(seconds);
  if (isNamed && isWithin(column, 3e11, 4e12)) return Math.round;
  return undefined;
}

/** Whether the column alone gives dates or years. */
export function holdsDates(column: Column): boolean {
  if (column.type === "labels") return mostly(column, isDate);
  return numberedDates(column) !== undefined || holdsYears(column);
}

/** A year with its month, day and hour, as far as those are given. */
function calendarColumns(columns: Column[], year: Column): Column[] {
  const parts: [name: RegExp, low: number, high: number][] = [
    [MONTH_NAME, 1, 12],
    [DAY_NAME, 1, 31],
    [HOUR_NAME, 0, 24],
  ];
  const quarter = columns.find(({ name }) => QUARTER_NAME.test(name));
  const found = [year];
  for (const [name, low, high] of parts) {
    const next = columns[columns.indexOf(year) + found.length];
    // Without a header, a part follows the one before it, and is needed only while rows share a date.
    const isUnnamedPart = next && !next.isNamed && next !== columns.at(-1) && haveRepeats(found);
    const part = isUnnamedPart ? next : columns.find((column) => name.test(column.name));
    const isMonthName = part && name === MONTH_NAME && mostly(part, monthNamed);
    if (!part || !(isMonthName || (isWithin(part, low, high) && summaryOf(part).isWhole))) break;
    found.push(part);
  }
  return found.length === 1 && quarter ? [year, quarter] : found;
}

/** Whether most rows have the same values in these columns as the row above. */
function haveRepeats(columns: Column[]): boolean {
  const count = Math.min(columns[0]?.cells.length ?? 0, 10 * SAMPLE_ROWS);
  let repeats = 0;
  for (let row = 1; row < count; row++) repeats += Number(columns.every(({ cells }) => cells[row] === cells[row - 1]));
  return 3 * repeats > count;
}

/** In the file's order. A lone column is the series, whatever it looks like. */
export function findDateColumns(columns: Column[]): Column[] {
  if (columns.length < 2) return [];
  const dated = columns.filter(holdsDates);
  const written = dated.find((column) => !holdsYears(column));
  if (written) {
    const clock = columns.find((column) => column.type === "labels" && mostly(column, (cell) => CLOCK.test(cell)));
    return clock ? [written, clock] : [written];
  }
  for (const year of dated) {
    const found = summaryOf(year).isWhole ? calendarColumns(columns, year) : [year];
    const leavesSeries = columns.some((column) => column.type === "numbers" && !found.includes(column));
    if (leavesSeries && !haveRepeats(found)) return found;
  }
  return [];
}

/** 1958.208 is March 1958 in a monthly record, and a day in a denser one. */
function decimalYears(years: number[]): number[] {
  // Some records write 1958.03 for March, and so 1958.1 for October.
  const hundredths = years.map((year) => Number((100 * (year % 1)).toFixed(6)));
  const areMonths = hundredths.every((month) => Number.isInteger(month) && month >= 1 && month <= 12);
  if (areMonths) return years.map((year, row) => timeOf(Math.floor(year), hundredths[row]));

  const steps = years.slice(1).map((year, row) => Math.abs(year - (years[row] ?? 0)));
  const step = steps.filter(Boolean).sort((a, b) => a - b)[Math.floor(steps.length / 4)] ?? 1;
  return years.map((value) => {
    const year = Math.floor(value);
    const share = value - year;
    if (step > 0.9) return timeOf(year);
    // The small addition makes up for rounding, as in 1958.083 for the start of February.
    if (step > 0.07) return timeOf(year, Math.min(12, Math.floor(12 * share + 0.1) + 1));
    return timeOf(year) + DAY * Math.floor((share * (timeOf(year + 1) - timeOf(year))) / DAY + 0.25);
  });
}

function calendarTimes(columns: Column[]): number[] {
  const year = columns.find(holdsYears) ?? columns[0];
  const others = columns.filter((column) => column !== year);
  const named = (name: RegExp) => others.find((column) => name.test(column.name));
  const unnamed = others.filter(
    (column) => ![MONTH_NAME, QUARTER_NAME, DAY_NAME, HOUR_NAME].some((name) => name.test(column.name)),
  );
  const quarter = named(QUARTER_NAME);
  const month = quarter ? undefined : (named(MONTH_NAME) ?? unnamed.shift());
  const day = named(DAY_NAME) ?? unnamed.shift();
  const hour = named(HOUR_NAME) ?? unnamed.shift();
  return [...(year?.cells ?? [])].map((value, row) => {
    const monthCell = String(month?.cells[row] ?? 1);
    let monthNumber = monthNamed(monthCell) ?? Number(monthCell);
    if (quarter) monthNumber = 3 * Number(String(quarter.cells[row]).replace(/q/i, "")) - 2;
    return timeOf(Number(value), monthNumber, Number(day?.cells[row] ?? 1)) + HOUR * Number(hour?.cells[row] ?? 0);
  });
}

/** For each row its time in milliseconds from 1970, or NaN where the cells give no date. */
export function timesOf(columns: Column[], order: DateOrder | undefined): number[] {
  const [first] = columns;
  if (!first) return [];
  if (columns.every(({ type }) => type === "labels")) {
    const texts = [...first.cells].map((_, row) => columns.map(({ cells }) => cells[row]).join(" "));
    return writtenTimes(texts, order);
  }
  if (columns.length > 1) return calendarTimes(columns);
  const numbers = [...first.cells].map(Number);
  const dateOf = numberedDates(first);
  if (dateOf) return numbers.map(dateOf);
  if (isWithin(first, 1000, 9999)) return decimalYears(numbers);
  throw new Error(`Column ${quoted(first.name)} holds no dates. Leave it out, and the rows keep the file's order.`);
}
