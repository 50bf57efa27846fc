/** Dates as people write them. All are taken as they stand on the calendar, with no time zone. */

export type DateOrder = "day first" | "month first";

export const DAY = 86_400_000;

const LANGUAGES = ["en", "de", "fr", "es", "it", "nl", "pt"];
const MAX_DATE_LENGTH = 48;
/** As in Excel, 29 is 2029 and 30 is 1930. */
const LAST_SHORT_YEAR = 29;
const TIME = /(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT|([-+])(\d\d):?(\d\d)?)?$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;

let monthsByName: Map<string, number> | undefined;

/** From 1, for a month's name or its first letters. */
export function monthNamed(word: string): number | undefined {
  if (!monthsByName) {
    monthsByName = new Map([["mrz", 3]]);
    for (const language of [...LANGUAGES].reverse()) {
      const format = new Intl.DateTimeFormat(language, { month: "long", timeZone: "UTC" });
      for (let month = 1; month <= 12; month++) {
        const name = format.format(Date.UTC(2000, month - 1)).toLowerCase();
        for (const start of [name.slice(0, 3), name.slice(0, 4), name]) monthsByName.set(start, month);
      }
    }
  }
  return monthsByName.get(word.toLowerCase().replace(/\.$/, ""));
}

/** In milliseconds from 1970, or NaN if the calendar has no such day. */
export function timeOf(year: number, month = 1, day = 1): number {
  const time = Date.UTC(year, month - 1, day);
  const date = new Date(time);
  const exists = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists && year >= 1000 && year <= 9999 ? time : Number.NaN;
}

export function fullYear(digits: string): number {
  if (digits.length !== 2) return Number(digits);
  return Number(digits) + (Number(digits) <= LAST_SHORT_YEAR ? 2000 : 1900);
}

/** The first week of a year is the one with 4 January. */
function mondayOf(year: number, week: number): number {
  const fourth = timeOf(year, 1, 4);
  const daysSinceMonday = (new Date(fourth).getUTCDay() + 6) % 7;
  return week >= 1 && week <= 53 ? fourth + DAY * (7 * (week - 1) - daysSinceMonday) : Number.NaN;
}

function withMonthName(parts: string[]): number {
  const month = monthNamed(parts.find((part) => /\D/.test(part)) ?? "");
  const [first = "", second, ...more] = parts.filter((part) => !/\D/.test(part));
  if (!month || more.length > 0 || parts.length !== (second ? 3 : 2)) return Number.NaN;
  // `5 Jan` is a day without a year, and `Jan-05` is how Excel shows a month.
  if (!second) return first.length === 4 || parts[1] === first ? timeOf(fullYear(first), month) : Number.NaN;
  if (first.length === 4) return timeOf(Number(first), month, Number(second));
  return timeOf(fullYear(second), month, Number(first));
}

function readDay(text: string, order: DateOrder): number {
  const quarter = /^(?:(\d{4})[- /]?Q([1-4])|Q([1-4])[- /]?(\d{4}))$/i.exec(text);
  if (quarter) return timeOf(Number(quarter[1] ?? quarter[4]), 3 * Number(quarter[2] ?? quarter[3]) - 2);
  const week = /^(\d{4})-?W(\d\d)$/.exec(text);
  if (week) return mondayOf(Number(week[1]), Number(week[2]));
  const yearFirst = /^(\d{4})(?:[-/M](\d\d?)|([-/.])(\d\d?)\3(\d\d?))$/.exec(text);
  if (yearFirst) return timeOf(Number(yearFirst[1]), Number(yearFirst[2] ?? yearFirst[4]), Number(yearFirst[5] ?? 1));
  const monthAndYear = /^(\d\d?)[-/](\d{4})$/.exec(text);
  if (monthAndYear) return timeOf(Number(monthAndYear[2]), Number(monthAndYear[1]));
  const yearLast = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d\d|\d{4})$/.exec(text);
  if (yearLast) {
    const [, first, mark, second, year = ""] = yearLast;
    // Nobody who writes the month first uses points.
    if (order === "day first" || mark === ".") return timeOf(fullYear(year), Number(second), Number(first));
    return timeOf(fullYear(year), Number(first), Number(second));
  }
  if (!/^[\p{L}\d][\p{L}\d ,./-]+$/u.test(text) || !/\p{L}{3}/u.test(text)) return Number.NaN;
  return withMonthName(text.replace(/(\d)(st|nd|rd|th)\b/, "$1").match(/\p{L}+|\d+/gu) ?? []);
}

/** NaN unless the whole text is a date, perhaps with a time. An offset such as +02:00 is taken off. */
export function readDate(text: string, order: DateOrder): number {
  if (text.length > MAX_DATE_LENGTH || !/\d\d/.test(text)) return Number.NaN;
  const time = TIME.exec(text);
  const day = readDay(text.slice(0, time?.index).replace(WEEKDAY, ""), order);
  if (!time) return day;
  const [, hour, minute, second = 0, half, sign, offsetHours = 0, offsetMinutes = 0] = time;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  if (hours > 24 || Number(minute) > 59) return Number.NaN;
  const offset = (sign === "-" ? -1 : 1) * (60 * Number(offsetHours) + Number(offsetMinutes));
  return day + Math.round(1000 * (60 * (60 * hours + Number(minute) - offset) + Number(second)));
}

export function isDate(text: string): boolean {
  return !Number.isNaN(readDate(text, "day first")) || !Number.isNaN(readDate(text, "month first"));
}
