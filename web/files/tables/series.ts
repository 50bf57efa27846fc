/** Puts dated values in order, and finds the dates that are missing or repeated. */

import { DAY } from "./dates";

/** Filling more than this would only make values up, and takes memory without bound. */
const MAX_FILLED = 100_000;
/** The share of the steps that must fit the usual one for the dates to count as evenly spaced. */
const EVEN_SHARE = 0.9;
const WEEK = 7 * DAY;
/** 5 January 1970. */
const FIRST_MONDAY = 4 * DAY;

export interface Point {
  time: number;
  value: number;
  /** The table's row, unless the value was filled in. */
  row?: number;
}

export interface Gap {
  first: number;
  last: number;
  count: number;
}

/** Counts time in a unit in which the dates are evenly spaced, as months are not in days. */
interface Calendar {
  indexOf(time: number): number;
  timeAt(index: number): number;
}

const MONTHS: Calendar = {
  indexOf: (time) => 12 * new Date(time).getUTCFullYear() + new Date(time).getUTCMonth(),
  timeAt: (index) => Date.UTC(Math.floor(index / 12), index % 12),
};
const MILLISECONDS: Calendar = { indexOf: (time) => time, timeAt: (index) => index };
const WEEKDAYS: Calendar = {
  indexOf: (time) => (time - FIRST_MONDAY) / DAY - 2 * Math.floor((time - FIRST_MONDAY) / WEEK),
  timeAt: (index) => FIRST_MONDAY + DAY * (index + 2 * Math.floor(index / 5)),
};

const differences = (values: number[]) => values.slice(1).map((value, index) => value - (values[index] ?? 0));

/** The commonest. A tie goes to the shortest. */
function usualStep(steps: number[]): number {
  const votes = new Map<number, number>();
  for (const step of steps) votes.set(step, (votes.get(step) ?? 0) + 1);
  return [...votes].sort(([a, aVotes], [b, bVotes]) => bVotes - aVotes || a - b)[0]?.[0] ?? 1;
}

function calendarOf(times: number[]): Calendar {
  const steps = differences(times);
  const isMonthly =
    steps.every((step) => step >= 26 * DAY) && !steps.every((step) => step % WEEK === 0 && steps.length > 1);
  if (isMonthly && !differences(times.map(MONTHS.indexOf)).includes(0)) return MONTHS;
  const isWeekday = (time: number) => time % DAY === 0 && new Date(time).getUTCDay() % 6 !== 0;
  return usualStep(steps) === DAY && times.length > 5 && times.every(isWeekday) ? WEEKDAYS : MILLISECONDS;
}

export class Series {
  /** Oldest first. */
  readonly points: Point[];
  readonly wasInOrder: boolean;
  readonly repeats: number[] = [];
  readonly gaps: Gap[] = [];
  readonly isEven: boolean;
  readonly #calendar: Calendar;
  readonly #step: number;
  readonly #unit: "year" | "month" | "day" | "second" | "millisecond";

  constructor(points: Point[]) {
    this.points = [...points].sort((a, b) => a.time - b.time);
    this.wasInOrder = this.points.every((point, index) => point === points[index]);
    const times: number[] = [];
    for (const { time } of this.points) {
      if (time !== times.at(-1)) times.push(time);
      else if (time !== this.repeats.at(-1)) this.repeats.push(time);
    }
    const calendar = calendarOf(times);
    const indices = times.map(calendar.indexOf);
    const steps = differences(indices);
    const usual = usualStep(steps);
    this.#calendar = calendar;
    this.#step = usual;
    this.isEven = steps.filter((step) => step % usual === 0).length >= EVEN_SHARE * steps.length;
    for (const [place, step] of this.isEven ? steps.entries() : []) {
      const count = Math.round(step / usual) - 1;
      const before = indices[place] ?? 0;
      if (count > 0)
        this.gaps.push({
          first: calendar.timeAt(before + usual),
          last: calendar.timeAt(before + count * usual),
          count,
        });
    }
    if (calendar === MONTHS) this.#unit = indices.every((index) => index % 12 === 0) ? "year" : "month";
    else if (times.every((time) => time % DAY === 0)) this.#unit = "day";
    else this.#unit = times.every((time) => time % 1000 === 0) ? "second" : "millisecond";
  }

  get missingCount(): number {
    return this.gaps.reduce((total, { count }) => total + count, 0);
  }

  /** The experiment's calendar goes no finer than seconds. */
  get fitsCalendar(): boolean {
    return this.#unit !== "millisecond";
  }

  get canFill(): boolean {
    return this.gaps.length > 0 && this.missingCount <= MAX_FILLED;
  }

  /** As long as the dates need: 1958, 1958-03, 1958-03-29 or 1958-03-29T14:00:00. */
  iso(time: number): string {
    const length = { year: 4, month: 7, day: 10, second: 19, millisecond: 23 }[this.#unit];
    return new Date(time).toISOString().slice(0, length);
  }

  /** As in "September 2026". */
  inWords(time: number): string {
    const date = new Date(time);
    const year = String(date.getUTCFullYear());
    if (this.#unit === "year") return year;
    const month = `${date.toLocaleString("en", { month: "long", timeZone: "UTC" })} ${year}`;
    if (this.#unit === "month") return month;
    const day = `${date.getUTCDate()} ${month}`;
    return this.#unit === "day" ? day : `${day} at ${this.iso(time).slice(11).replace(/:00$/, "")}`;
  }

  /** Values that share a date become their mean, and gaps get a straight line from one side to the other. */
  arranged({ averages, fills }: { averages: boolean; fills: boolean }): Point[] {
    const arranged: Point[] = [];
    let sharing = 1;
    for (const point of this.points) {
      const last = arranged.at(-1);
      sharing = last?.time === point.time ? sharing + 1 : 1;
      if (last && averages && sharing > 1) last.value += (point.value - last.value) / sharing;
      else arranged.push({ ...point });
    }
    if (!fills || !this.canFill) return arranged;
    return arranged.flatMap((point, index) => [...this.#between(arranged[index - 1] ?? point, point), point]);
  }

  #between(before: Point, after: Point): Point[] {
    const { indexOf, timeAt } = this.#calendar;
    const start = indexOf(before.time);
    const steps = Math.round((indexOf(after.time) - start) / this.#step);
    return Array.from({ length: steps - 1 }, (_, index) => ({
      time: timeAt(start + (index + 1) * this.#step),
      value: before.value + ((after.value - before.value) * (index + 1)) / steps,
    }));
  }
}
