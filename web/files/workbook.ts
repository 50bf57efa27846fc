/** The sheets of an Excel workbook, as text with tabs, so that they are read like any other table. */

import { strFromU8, type UnzipFileInfo, type Unzipped, unzipSync, zipSync } from "fflate";
import Papa from "papaparse";
import readXlsxFile from "read-excel-file/universal";
import { MAX_TABLE_CELLS } from "./limits";
import { spelled } from "./words";

export interface Sheet {
  name: string;
  text: string;
}

/** 100,000 rows of 20 numbers unpack to about 80 MB. */
const MAX_UNPACKED_MEGABYTES = 128;
const EXCEL_ROWS = 2 ** 20;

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
function spannedCells(xml: string): number {
  let rows = 0;
  let columns = 0;
  for (const [, letters = "", digits, end] of xml.matchAll(/\sr=["']([A-Z]*)(\d+)["'][^<>/]{0,200}(\/?)/g)) {
    if (Number(digits) > EXCEL_ROWS || letters.length > 3) return Number.POSITIVE_INFINITY;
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
  const rounded = new Date(1000 * Math.round(cell.getTime() / 1000));
  return rounded.toJSON()?.replace(/(T00:00:00)?\.000Z$/, "") ?? "";
}

/** The sheets that hold anything. */
export async function readWorkbook(file: File): Promise<Sheet[]> {
  const damaged = () => new Error(`${file.name} is damaged, and cannot be opened as a workbook.`);
  const archive = new Uint8Array(await file.arrayBuffer());
  let parts: Unzipped | undefined;
  try {
    if (unpackedBytes(archive) <= MAX_UNPACKED_MEGABYTES * 2 ** 20) parts = unzipSync(archive, { filter: isXml });
  } catch {
    throw damaged();
  }
  if (!parts) throw new Error(`${file.name} unpacks to more than the limit of ${MAX_UNPACKED_MEGABYTES} MB.`);
  if (!parts["xl/workbook.xml"])
    throw new Error(`${file.name} is a zip archive, but not an Excel workbook. Unpack it, or save it as .xlsx or CSV.`);
  const cells = Object.values(parts).reduce((total, part) => total + spannedCells(strFromU8(part)), 0);
  if (cells > MAX_TABLE_CELLS) throw new Error(`${file.name} passes the limit of ${spelled(MAX_TABLE_CELLS)} cells.`);

  // The library would inflate large parts in workers, which a page's policy may forbid. Stored parts need none.
  const sheets = await readXlsxFile(zipSync(parts, { level: 0 }).buffer).catch(() => {
    throw damaged();
  });
  const filled = sheets.filter(({ data }) => data.length > 0);
  if (filled.length === 0) throw new Error(`All the sheets of ${file.name} are empty.`);
  return filled.map(({ sheet, data }) => {
    const rows = data.map((row) => row.map(cellText));
    return { name: sheet, text: Papa.unparse(rows, { delimiter: "\t", newline: "\n" }) };
  });
}
