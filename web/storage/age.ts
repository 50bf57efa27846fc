const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

/** As in "5 minutes ago". */
export function ageOf(time: number): string {
  const age = Date.now() - time;
  const format = new Intl.RelativeTimeFormat("en");
  if (age < MINUTE_MS) return "a moment ago";
  if (age < HOUR_MS) return format.format(-Math.floor(age / MINUTE_MS), "minute");
  if (age < DAY_MS) return format.format(-Math.floor(age / HOUR_MS), "hour");
  return format.format(-Math.floor(age / DAY_MS), "day");
}
