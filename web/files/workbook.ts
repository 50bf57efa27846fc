/** The sheets of an Excel workbook, as text with tabs, so that they are read like any other table. */

import { strFromU8, strToU8, type UnzipFileInfo, type Unzipped, unzipSync, zipSync } from "fflate";
import Papa from "papaparse";
import readXlsxFile from "read-excel-file/universal";
import { MAX_TABLE_CELLS } from "./limits";
import { runInSlices } from "./slices";
import { spelled } from "./words";

export interface Sheet {
  name: string;
  text: string;
}

/** 100,000 rows of 20 numbers unpack to about 80 MB. */
const MAX_UNPACKED_MEGABYTES = 128;
const EXCEL_ROWS = 2 ** 20;
const WORKBOOK_PART = "xl/workbook.xml";
const HIDDEN_SHEET = /<sheet (?=[^<>]{0,500}\bstate="(?:hidden|veryHidden)")[^<>]{0,500}\/>/g;
/** A time without a date lies on Excel's day 0. */
const TIME_OF_DAY = /^1899-12-3[01]T([\d:]+)/;

const isXml = ({ name }: UnzipFileInfo) => /\.(xml|rels)$/.test(name);

/** Reads the archive's list alone. No part is later unpacked beyond the size that is listed for it. */
function unpackedBytes(archive: Uint8Array): number {
  let total = 0;
  const count = (part: UnzipFileInfo) => {
    if (isXml(part)) total += Math.max(part.size, part.originalSize);
    return false;
  };
  unzipSync(archive, { filter: count });
  return total;
}

/** The library fills the rectangle up to a sheet's farthest value, however few values it holds. */
function* spannedCells(xml: string): Generator<number, number> {
  let rows = 0;
  let columns = 0;
  for (const [, letters = "", digits, end] of xml.matchAll(/\sr=["']([A-Z]*)(\d+)["'][^<>/]{0,200}(\/?)/g)) {
    if (Number(digits) > EXCEL_ROWS || letters.length > 3) return Number.POSITIVE_INFINITY;
    if (!letters) yield 0;
    if (end || !letters) continue;
    let column = 0;
    for (const letter of letters) column = 26 * column + letter.charCodeAt(0) - 64;
    rows = Math.max(rows, Number(digits));
    columns = Math.max(columns, column);
  }
  return rows * columns;
}

function cellText(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? "");
  // Excel keeps times as fractions of a day, which miss the second by a little.
  const rounded = new Date(1000 * Math.round(cell.getTime() / 1000)).toJSON() ?? "";
  const clock = TIME_OF_DAY.exec(rounded)?.[1];
  return clock ?? rounded.replace(/(T00:00:00)?\.000Z$/, "");
}

const damaged = (name: string) => new Error(`${name} is damaged, and cannot be opened as a workbook.`);

/** The archive's XML, checked against the limits. */
function* unpack(archive: Uint8Array, name: string): Generator<number, Unzipped> {
  let parts: Unzipped | undefined;
  try {
    if (unpackedBytes(archive) <= MAX_UNPACKED_MEGABYTES * 2 ** 20) parts = unzipSync(archive, { filter: isXml });
  } catch {
    throw damaged(name);
  }
  if (!parts) throw new Error(`${name} unpacks to more than the limit of ${MAX_UNPACKED_MEGABYTES} MB.`);
  if (!parts[WORKBOOK_PART])
    throw new Error(`${name} is a zip archive, but not an Excel workbook. Unpack it, or save it as .xlsx or CSV.`);
  let cells = 0;
  for (const part of Object.values(parts)) {
    yield 0;
    cells += yield* spannedCells(strFromU8(part));
  }
  if (cells > MAX_TABLE_CELLS) throw new Error(`${name} passes the limit of ${spelled(MAX_TABLE_CELLS)} cells.`);
  return parts;
}

/** Takes the sheets that Excel does not show off the workbook's list. */
function withoutHiddenSheets(parts: Unzipped): Unzipped {
  const list = strFromU8(parts[WORKBOOK_PART] ?? new Uint8Array());
  return { ...parts, [WORKBOOK_PART]: strToU8(list.replace(HIDDEN_SHEET, "")) };
}

function* asText(sheets: { sheet: string; data: unknown[][] }[]): Generator<number, Sheet[]> {
  const texts: Sheet[] = [];
  for (const { sheet, data } of sheets) {
    const lines: string[] = [];
    for (const row of data) {
      lines.push(Papa.unparse([row.map(cellText)], { delimiter: "\t" }));
      yield 0;
    }
    texts.push({ name: sheet, text: lines.join("\n") });
  }
  return texts;
}

/** The sheets that are shown and hold anything. */
export async function readWorkbook(file: File, signal: AbortSignal): Promise<Sheet[]> {
  // Most of the time goes by in the library, which tells no share that is done.
  const inSlices = <Result>(work: Generator<number, Result>) => runInSlices(work, () => {}, signal);
  const archive = new Uint8Array(await file.arrayBuffer());
  const parts = withoutHiddenSheets(await inSlices(unpack(archive, file.name)));

  // The library would inflate large parts in workers, which a page's policy may forbid. Stored parts need none.
  const sheets = await readXlsxFile(zipSync(parts, { level: 0 }).buffer).catch(() => {
    throw new Error(`${file.name} is damaged, or has cells that cannot be read. Save it again, or as CSV.`);
  });
  // A sheet that is only a chart has no data at all.
  const filled = sheets.filter(({ data }) => data?.length > 0);
  if (filled.length === 0) throw new Error(`All the sheets of ${file.name} are empty.`);
  return inSlices(asText(filled));
}
