/** The weights and names of a net, from a matrix or from a list of its links. */

import { isMissing, isNumber } from "../numbers";
import { ID_NAME } from "../tables/layout";
import { spelled } from "../words";
import { firstThatReads, numbersOf, plainName } from "./cells";
import { alignedRows, matrixOf } from "./matrix";

export interface Net {
  form: "matrix" | "edge list";
  /** A row for each unit, with the weights into it. */
  weights: number[][];
  names?: string[];
  /** How many lines of an edge list repeat a link, and were added to it. */
  repeats: number;
}

const MAX_UNITS = 1024;
/** A few units stay in the order in which they are named. Among more, one is only found by the alphabet. */
const MAX_UNSORTED = 12;
const SOURCE = /^(source|src|from|pre|origin|send(er|ing)|(neuron|node|unit|cell)[ _]?1$|(neuron|node)[ _]a$)/i;
const TARGET =
  /^(target|tgt|dst|dest|to($|[\W_])|post|receiv(er|ing)|(neuron|node|unit|cell)[ _]?2$|(neuron|node)[ _]b$)/i;
const WEIGHT = /^(w$|weight|strength|value|nbr|count|number|(n_?)?syn|sections)/i;
/** Forms whose lines look like links, and mean something else. */
const OTHER_FORMS: [start: RegExp, form: string][] = [
  [/^%%MatrixMarket/i, "Matrix Market"],
  [/^\*(vertices|network)/i, "Pajek"],
  [/^(creator .*\s+)?graph\s*\[/i, "GML"],
];

function limitUnits(count: number): void {
  if (count > MAX_UNITS) throw new Error(`This net has more than the limit of ${spelled(MAX_UNITS)} units.`);
}

export function transposed(rows: number[][]): number[][] {
  return rows.map((_, column) => rows.map((row) => row[column] ?? 0));
}

function fromMatrix(cells: string[][]): Net {
  limitUnits(cells.length - 1);
  const matrix = matrixOf(cells);
  limitUnits(matrix.rows.length);
  const rows = alignedRows(matrix);
  // A corner such as "from \ to" says that the rows are where the links come from.
  const rowsAreSources = /^(weight \()?(from|source|pre)\b/i.test(matrix.corner ?? "");
  const names = matrix.rowNames ?? matrix.columnNames;
  return { form: "matrix", weights: rowsAreSources ? transposed(rows) : rows, names, repeats: 0 };
}

/** The places of the source, the target and the weight in a line, and the lines below any header. */
function edgeColumns(cells: string[][]) {
  const [first = [], second = []] = cells;
  const source = first.findIndex((name) => SOURCE.test(name));
  const target = first.findIndex((name) => TARGET.test(name));
  const isNamed = source >= 0 && target >= 0;
  const ends = isNamed ? [source, target] : [0, 1];
  const namesNumbers = (cell: string, place: number) =>
    !isNumber(cell) && !isMissing(cell) && isNumber(second[place] ?? "");
  const hasHeader = isNamed || first.some(namesNumbers);
  const lines = cells.slice(Number(hasHeader));
  const isId = (name = "") => hasHeader && (name === "" || ID_NAME.test(name));
  const others = [...first.keys()].filter((place) => !ends.includes(place) && !isId(first[place]));
  const numeric = others.filter((place) => lines.some((line) => isNumber(line[place] ?? "")));
  const named = others.filter((place) => hasHeader && WEIGHT.test(first[place] ?? ""));
  const weight = named.find((place) => numeric.includes(place)) ?? named[0] ?? numeric[0];
  return { source: ends[0] ?? 0, target: ends[1] ?? 1, weight, lines, hasHeader };
}

function fromEdges(cells: string[][]): Net {
  const { source, target, weight, lines, hasHeader } = edgeColumns(cells);
  const place = (index: number) => `Row ${index + 1 + Number(hasHeader)}`;
  if (lines.length === 0) throw new Error("This edge list has no links.");
  const units = new Set<string>();
  for (const [index, line] of lines.entries()) {
    if (!line[source] || !line[target]) throw new Error(`${place(index)} does not name both ends of its link.`);
    if (line.slice(cells[0]?.length).some(Boolean)) throw new Error(`${place(index)} has more cells than the first.`);
    units.add(plainName(line[source])).add(plainName(line[target]));
    limitUnits(units.size);
  }
  const listsMore = !hasHeader && weight === undefined ? lines.findIndex((line) => units.has(line[2] ?? "")) : -1;
  if (listsMore >= 0)
    throw new Error(`${place(listsMore)} names more than two units. Give each link a line of its own.`);
  const names = [...units];
  if (names.length > MAX_UNSORTED || names.every(isNumber))
    names.sort(new Intl.Collator("en", { numeric: true }).compare);
  const indices = new Map(names.map((name, index) => [name, index]));
  const given = lines.map((line) => (weight === undefined ? "1" : (line[weight] ?? "")));
  const values = numbersOf(given, (index) => `${place(index)}, column ${(weight ?? 0) + 1}`);

  const weights = names.map(() => new Array<number>(names.length).fill(0));
  const linked = new Set<number>();
  for (const [index, line] of lines.entries()) {
    const from = indices.get(plainName(line[source] ?? "")) ?? 0;
    const to = indices.get(plainName(line[target] ?? "")) ?? 0;
    const row = weights[to] ?? [];
    row[from] = (row[from] ?? 0) + (values[index] ?? 0);
    linked.add(to * names.length + from);
  }
  return { form: "edge list", weights, names, repeats: lines.length - linked.size };
}

/** `mayBeNumbered` allows an edge list of numbers alone, which looks just like a matrix that lacks a row. */
function isEdgeList(cells: string[][], mayBeNumbered: boolean): boolean {
  const [first = []] = cells;
  const last = cells.at(-1) ?? [];
  if (first.some((name) => SOURCE.test(name)) && first.some((name) => TARGET.test(name)))
    return !first.some((name) => name === last[0]);
  const isName = (cell = "") => /\p{L}/u.test(cell) && !isNumber(cell) && !/^(\d|nan$|inf$)/i.test(cell);
  if (isName(last[0]) && isName(last[1])) return true;
  const isNumbered = (row: string[]) => row.length === first.length && /^\d+$/.test(`${row[0]}${row[1]}`);
  const isSquare = cells.length === first.length || (cells.length === first.length + 1 && !isNumbered(first));
  return mayBeNumbered && first.length <= 3 && cells.length > 1 && !isSquare && cells.slice(1).every(isNumbered);
}

/** NetworkX ends each link with its attributes, as in `A B {'weight': 2}`. */
function withBareWeights(text: string): string {
  return text.replace(
    /\{(?:'[^{}\n]{0,1000})?\}(?=\r?$)/gm,
    (attributes) => /'weight': ([^,}]+)/.exec(attributes)?.[1] ?? "1",
  );
}

export function readNet(text: string, { isPreviewed }: { isPreviewed: boolean }): Net {
  const form = OTHER_FORMS.find(([start]) => start.test(text.slice(0, 1000)))?.[1];
  if (form)
    throw new Error(`This is a ${form} file. Save it as a full matrix, or as lines of source, target and weight.`);
  const net = firstThatReads(withBareWeights(text), (cells) =>
    isEdgeList(cells, isPreviewed) ? fromEdges(cells) : fromMatrix(cells),
  );
  const blank = net.names?.indexOf("") ?? -1;
  if (blank >= 0) throw new Error(`Unit ${blank + 1} has no name.`);
  return net;
}
