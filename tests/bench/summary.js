/** A part's rows in a few lines: the median and the worst of each column, and the rows that miss their aim. */

const MISSES_SHOWN = 8;

export const atLeast = (least) => (value) => value >= least;
export const atMost = (most) => (value) => value <= most;
/** Of the 60 frames in a second, a busy machine drops one or two. */
export const SMOOTH = atLeast(57);
export const RESPONSIVE = atMost(50);
export const TASK_AIMS = {
  "longest task to the first picture, ms": atMost(250),
  "longest task afterwards, ms": RESPONSIVE,
};

export const short = (value) => (value === null || value === undefined ? undefined : Number(value.toPrecision(3)));

/** Rates are worst when they are low, and all else when it is high. */
const signOf = (column) => (column.endsWith("/s") ? 1 : -1);
const misses = (row, column, aims) => row[column] !== undefined && aims[column]?.(row[column], row) === false;

export function summary(rows, aims, hasRanges) {
  const columns = new Set(rows.flatMap((row) => Object.keys(row).filter((key) => typeof row[key] === "number")));
  return [...columns].flatMap((column) => {
    const sign = signOf(column);
    const worstFirst = rows.filter((row) => row[column] !== undefined).sort((a, b) => sign * (a[column] - b[column]));
    const named = (row) => `${row[column]} (${row.name})`;
    const range = `  ${column}: median ${worstFirst[worstFirst.length >> 1][column]}, worst ${named(worstFirst[0])}`;
    const failing = worstFirst.filter((row) => misses(row, column, aims));
    const missed = [`  MISSED ${column}, in ${failing.length} of ${worstFirst.length}:`];
    missed.push(...failing.slice(0, MISSES_SHOWN).map((row) => `    ${named(row)}`));
    return [...(hasRanges ? [range] : []), ...(failing.length > 0 ? missed : [])];
  });
}
