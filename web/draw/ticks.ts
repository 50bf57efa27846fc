/** Where an axis has its ticks, and how places on it are written. */

import { range, ticks } from "d3-array";
import type { Axis } from "../generated/protocol";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const grouped = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 });

/** Fewer than a double holds, which hides the dust of rounding. */
const MAX_DIGITS = 15;
/** A logarithmic axis has no zero, so the smallest number there is stands for it. */
const NEARLY_ZERO = 1e-300;
/** About the pixels that a digit takes. */
const LETTER_WIDTH = 6.4;

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const MONTH = 30.44 * DAY;
/** The letters of an ISO date, up to each of its parts. */
const DATE_LENGTHS = { year: 4, month: 7, day: 10, minute: 16, second: 19 };
const FIXED_INTERVALS = [
  ...[1, 5, 15, 30].map((count) => count * SECOND),
  ...[1, 5, 15, 30].map((count) => count * MINUTE),
  ...[1, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 7, 14].map((count) => count * DAY),
];

export interface Tick {
  value: number;
  text: string;
}

export function formatNumber(value: number, digits = 8): string {
  const rounded = Math.abs(value) < NEARLY_ZERO ? 0 : Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  let text = String(rounded);
  if (size > 0 && (size < 1e-3 || size >= 1e12)) text = rounded.toExponential();
  // The short form is used only where it loses no digit.
  else if (size >= 1e4) text = (Number(rounded.toPrecision(4)) === rounded ? compact : grouped).format(rounded);
  return text.replaceAll("-", "−");
}

function isoDate(milliseconds: number, length: number): string {
  // Counted from the end, since a year far ahead has more digits.
  const whole = new Date(milliseconds).toISOString();
  return whole.slice(0, whole.length - ("0000-01-01T00:00:00.000Z".length - length));
}

/** A place on an axis, with enough digits to tell it from one that is a few pixels away. */
export function formatPlace({ from, to, log, names, dateLength }: Axis, value: number): string {
  if (dateLength !== null) return isoDate(value, dateLength);
  const sharedDigits = log ? 0 : Math.ceil(Math.log10(Math.abs(value / (to - from))));
  return names[value] ?? formatNumber(value, Math.min(MAX_DIGITS, 4 + Math.max(0, sharedDigits)));
}

/** About `count` ticks, or as many dates as fit in the room of so many numbers. */
export function ticksOf(axis: Axis, count: number): Tick[] {
  if (axis.dateLength !== null) return dateTicks(axis, axis.dateLength, count);
  return tickValues(axis, count).map((value) => ({
    value,
    text: axis.names[value] ?? formatNumber(value, MAX_DIGITS),
  }));
}

/** About the pixels that the longest number on an axis takes. */
export function numberWidth(axis: Axis): number {
  if (axis.names.length > 0) return 0;
  return LETTER_WIDTH * Math.max(0, ...ticksOf(axis, 5).map(({ text }) => text.length));
}

function tickValues({ from, to, log, names }: Axis, count: number): number[] {
  if (names.length > 0) return range(0, names.length, Math.ceil(names.length / Math.max(2, 1.3 * count)));
  if (!log) {
    const usual = ticks(from, to, Math.max(2, count));
    // A lone tick would give no scale.
    const values = usual.length > 1 ? usual : ticks(from, to, 4);
    // An axis that runs downward counts rows.
    return values.filter((value) => from < to || Number.isInteger(value));
  }
  const powers = ticks(Math.log10(from), Math.log10(to), Math.max(2, count));
  return powers.filter(Number.isInteger).map((power) => 10 ** power);
}

/** At round moments, and never finer than the series' own dates. */
function dateTicks({ from, to }: Axis, dateLength: number, count: number): Tick[] {
  const room = (to - from) / Math.max(2, count);
  const within = (values: number[], length: number) =>
    values.filter((value) => from <= value && value <= to).map((value) => ({ value, text: isoDate(value, length) }));

  // A time of day takes twice the room of a day.
  const fits = (interval: number) =>
    interval >= DAY ? interval >= room : interval >= 2 * room && dateLength > DATE_LENGTHS.day;
  const fixed = dateLength >= DATE_LENGTHS.day ? FIXED_INTERVALS.find(fits) : undefined;
  if (fixed) {
    const values = range(Math.ceil(from / fixed), Math.floor(to / fixed) + 1).map((index) => index * fixed);
    const timeLength = fixed >= MINUTE ? DATE_LENGTHS.minute : DATE_LENGTHS.second;
    return within(values, fixed >= DAY ? DATE_LENGTHS.day : timeLength);
  }

  const firstYear = new Date(from).getUTCFullYear();
  const lastYear = new Date(to).getUTCFullYear();
  const months = dateLength >= DATE_LENGTHS.month ? [1, 2, 3, 6].find((months) => months * MONTH >= room) : undefined;
  if (months) {
    const places = range(0, 12 * (lastYear - firstYear + 1), months);
    return within(
      places.map((month) => new Date(0).setUTCFullYear(firstYear, month)),
      DATE_LENGTHS.month,
    );
  }
  const years = ticks(firstYear, lastYear, Math.max(2, count)).filter(Number.isInteger);
  return within(
    years.map((year) => new Date(0).setUTCFullYear(year)),
    DATE_LENGTHS.year,
  );
}

/** The reading under a card, with two decimals so that a row of them lines up. */
export function formatMeter(meter: number): string {
  return meter.toFixed(2).replace("-", "−");
}
