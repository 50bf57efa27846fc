/** Totals and remarks below a table, which are not data. */

import { type Decimal, isMissing, isNumber, readNumber } from "../numbers";
import { isDate } from "./dates";
import type { Row } from "./rows";
import type { Column } from "./table";

export const MAX_FOOTER_ROWS = 12;

const TOTAL = /^((grand|sub) ?)?(totals?|totale|totaal|sum|summe|suma|somme|gesamt|insgesamt)\b/i;
/** These can also be labels, as among good and poor. */
const SUMMARY = /^(mean|average|avg|median|mittelwert|moyenne|all|overall)\b/i;
/** Totals are rounded as they are shown. */
const TOLERANCE = 2e-3;
/** Under any other name, a row is a total only if it is the exact sum of so many that this is no accident. */
const MIN_ROWS_OF_UNNAMED_TOTAL = 6;
const EXACT = 1e-9;

/** Whether the row's numbers are the sums of their columns, after those are divided by `divisor`. */
function addsUp(
  { cells }: Row,
  columns: Column[],
  rowCount: number,
  decimal: Decimal,
  { divisor = 1, tolerance = TOLERANCE } = {},
): boolean {
  const given = columns.filter(({ type, place }) => type === "numbers" && isNumber(cells[place] ?? ""));
  const isSum = (column: Column) => {
    let sum = 0;
    for (let row = 0; row < rowCount; row++) sum += Number(column.cells[row]) || 0;
    return sum !== 0 && Math.abs((divisor * readNumber(cells[column.place] ?? "", decimal)) / sum - 1) < tolerance;
  };
  return rowCount > 2 && given.length > 0 && given.every(isSum);
}

/** Values of both signs, or with many zeros, can add up to the next by chance. */
function areAmounts(values: Float64Array): boolean {
  return values.every((value) => !(value < 0)) && values.filter(Boolean).length >= MIN_ROWS_OF_UNNAMED_TOTAL;
}

/** `rowCount` rows of the columns lie above this one. */
function isFooter(row: Row, columns: Column[], rowCount: number, decimal: Decimal): boolean {
  const place = row.cells.findIndex(Boolean);
  const start = row.cells[place] ?? "";
  const column = columns.find((column) => column.place === place);
  const above = column?.cells[0] ?? "";
  const standsOut = typeof above === "number" || isDate(above);
  const isKnownLabel = Array.isArray(column?.cells) && column.cells.indexOf(start.normalize()) < rowCount;
  if ((isKnownLabel && !standsOut) || isDate(start)) return false;
  if (isNumber(start)) return place > (columns[0]?.place ?? 0) && addsUp(row, columns, rowCount, decimal);
  if (isMissing(start) || /^[-+]?\d/.test(start)) return false;

  const total = TOTAL.exec(start)?.[0];
  const isSummary = SUMMARY.test(start);
  if (standsOut && (total || isSummary)) return true;
  // "Total Recall" may be one name among others.
  if (total && start.length <= total.length + 1) return true;
  if ((standsOut || total || isSummary) && addsUp(row, columns, rowCount, decimal)) return true;
  if (isSummary && addsUp(row, columns, rowCount, decimal, { divisor: rowCount })) return true;
  const holdsAmounts = ({ cells }: Column) => cells instanceof Float64Array && areAmounts(cells.subarray(0, rowCount));
  if (addsUp(row, columns, rowCount, decimal, { tolerance: EXACT }) && columns.some(holdsAmounts)) return true;

  const filled = row.cells.filter(Boolean);
  const isSentence = /\S[ :]/.test(filled.join(" "));
  if (filled.length === 1) return isSentence && (columns.length > 1 || standsOut);
  const hasValues = columns.some(({ type, place }) => type === "numbers" && isNumber(row.cells[place] ?? ""));
  const opensRemark = /^[[(*©]|:/.test(start);
  return opensRemark ? standsOut || !hasValues : standsOut && !hasValues && filled.length !== columns.length;
}

/** Those of the table's last rows that are its footer. */
export function footerOf(lastRows: Row[], columns: Column[], rowCount: number, decimal: Decimal): Row[] {
  const footer: Row[] = [];
  for (const row of [...lastRows].reverse()) {
    const above = rowCount - footer.length - 1;
    if (above === 0 || !isFooter(row, columns, above, decimal)) break;
    footer.unshift(row);
  }
  return footer;
}
