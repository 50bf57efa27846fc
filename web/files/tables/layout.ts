/** How the text of a table is laid out: its separator, its titles and header, its columns and its decimal mark. */

import { type Decimal, decimalOf, isNumber } from "../numbers";
import { counted, quoted } from "../words";
import type { BareText } from "./dialects";
import { alignedCommentHeader, alignedHeader, commentHeader, isHeader, shortHeader } from "./header";
import { Ambiguity, type ColumnType, type TableOptions } from "./options";
import { filledCount, firstRows, type Row, rowsOf, SPACES } from "./rows";
import { findSeparator } from "./separator";
import { areMostlyNumbers, cellsAt, type Shape, shapeOf } from "./shape";

export interface ColumnLayout {
  /** Counts the cells of a line from 0. */
  place: number;
  name: string;
  /** Whether the file gives the name. */
  isNamed: boolean;
  type: ColumnType;
}

export interface Layout {
  separator: string;
  /** Whether the first row that is no comment or title holds names. */
  header: boolean;
  titleLines: number[];
  /** The first line that holds data. */
  firstLine: number;
  columns: ColumnLayout[];
}

const SAMPLE_ROWS = 500;
const SAMPLE_CELLS = 100_000;
const MAX_COLUMNS = 2048;

export const ID_NAME =
  /(^|[\s_.-])(id|ID|Id|nr|Nr|no|No|code|Code)(\.| number)?$|[a-z](Id|ID)$|^(#|[Ii]ndex|[Ii]dentifier|[Rr]ow(\.?names?)?|Unnamed: 0)$/;

interface Parts {
  titles: Row[];
  header: boolean;
  names?: string[];
  data: Row[];
}

/** Whether the line gives the numbers of rows and of columns, perhaps without the target, as scikit-learn's files do. */
function statesSize({ cells }: Row, { width, rows }: Shape): boolean {
  const isSample = rows.length + 1 >= Math.min(SAMPLE_ROWS, SAMPLE_CELLS / width);
  const countsRows = isSample ? Number(cells[0]) >= rows.length : Number(cells[0]) === rows.length;
  return countsRows && [width, width - 1].includes(Number(cells[1])) && !cells.slice(2).some(isNumber);
}

function partsOf(bare: BareText, shape: Shape, separator: string, header: boolean | undefined): Parts {
  const { titles, rows, width } = shape;
  const [first, ...body] = rows;
  if (!first) throw new Error("There is no table here: the text is empty.");
  if (bare.names) return { titles: [], header: false, names: bare.names, data: [...titles, ...rows] };

  const short = header === false ? undefined : shortHeader(shape);
  const hasOwnHeader = (header === undefined || short !== undefined) && isHeader(first, body);
  if (short && !hasOwnHeader)
    return { titles: titles.slice(0, -short.lineCount), header: true, names: short.names, data: rows };
  if (header ?? hasOwnHeader) {
    if (body.length === 0) throw new Error(`There are no rows of data under the header in line ${first.line}.`);
    return { titles, header: true, names: first.cells, data: body };
  }
  const mayBeAligned = header === undefined && separator.startsWith(" ") && titles.length > 0;
  const aligned = mayBeAligned ? alignedHeader(bare.text, first) : undefined;
  if (aligned) return { titles: titles.slice(0, -1), header: true, names: aligned, data: rows };
  const stray = titles.find((row) => areMostlyNumbers(row.cells.filter(Boolean)) && !statesSize(row, shape));
  if (stray)
    throw new Error(`Line ${stray.line} has ${counted(filledCount(stray), "cell")}, unlike the rows below it.`);
  const lastComment = bare.lastComments.at(-1)?.trim();
  let names = lastComment ? commentHeader(lastComment, separator, width) : undefined;
  if (lastComment && separator === SPACES) names ??= alignedCommentHeader(bare.lastComments, bare.text, first);
  return { titles, header: false, names, data: rows };
}

function typeOf(name: string, cells: string[]): ColumnType {
  // As numbers, these would lose their leading zeros or their last digits.
  const isCode = (cell: string) => /^0\d+$|^\d{16,}$/.test(cell);
  if (ID_NAME.test(name) && cells.some(isCode)) return "labels";
  return cells.length === 0 || areMostlyNumbers(cells) ? "numbers" : "labels";
}

export function findLayout(bare: BareText, options: TableOptions): Layout {
  const isBracketed = bare.isCode && !bare.names;
  const separator = isBracketed ? " " : (options.separator ?? findSeparator(bare.text));
  const shape = shapeOf(firstRows(bare.text, separator, SAMPLE_ROWS, SAMPLE_CELLS));
  const { titles, header, names, data } = partsOf(bare, shape, separator, options.header);
  const width = names?.length ?? Math.max(shape.width, data[0]?.cells.length ?? 0);
  const places = Array.from({ length: width }, (_, place) => place);
  // A remark below the table must not make a column of an empty margin.
  const isRemark = (row: Row) => width > 1 && filledCount(row) === 1 && /\S \S/.test(row.cells[0] ?? "");
  const rows = data.filter((row, index) => index === 0 || !isRemark(row));
  const used = places.filter((place) => names?.[place] || rows.some(({ cells }) => cells[place]));
  if (used.length > MAX_COLUMNS)
    throw new Error(`This table has ${used.length} columns, and the limit is ${MAX_COLUMNS}.`);
  const columns = used.map((place, index) => {
    const unquoted = names?.[place]?.replace(/^'(.+)'$/, "$1") ?? "";
    const given = unquoted.replace(/\s+/g, " ").normalize();
    const name = given || `column ${index + 1}`;
    return { place, name, isNamed: given !== "", type: typeOf(name, cellsAt(data, place)) };
  });
  return { separator, header, titleLines: titles.map(({ line }) => line), firstLine: data[0]?.line ?? 1, columns };
}

/** From the first number that allows only one reading. */
export function findDecimal(text: string, { separator, firstLine, columns }: Layout): Decimal {
  // Files that are separated by commas or spaces come from programs that write decimal points.
  const expectsPoints = separator === "," || separator.startsWith(" ");
  const mayHoldCommas = separator === "," ? /"[^",\n]{0,40},/.test(text) : text.includes(",");
  if (!mayHoldCommas && (expectsPoints || !text.includes("."))) return ".";

  const numeric = columns.filter(({ type }) => type === "numbers");
  let doubt: string | undefined;
  for (const { line, cells } of rowsOf(text, separator)) {
    if (line < firstLine) continue;
    for (const { place, name } of numeric) {
      const cell = cells[place] ?? "";
      const mark = decimalOf(cell);
      if (mark === "." || mark === ",") return mark;
      if (mark === "either" && (!expectsPoints || cell.includes(",")))
        doubt ??= `Line ${line}, column ${quoted(name)}: ${cell} may have decimals or thousands.`;
    }
  }
  if (doubt) throw new Ambiguity(`${doubt} Choose the decimal mark.`, "decimal", [".", ","]);
  return ".";
}
