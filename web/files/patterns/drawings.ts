/** Rewrites the many ways to draw a pattern as the one with `#` and `.`, line for line. */

const INK = "#*xX@█■+";
const SYMBOLS = /^[#.*xXoO@█■□·_+\- ]+$/;
const ONE_INK_AND_SPACES = /^ *([#*xXoO@█■1])(?:\1| )*$/;

/** Whether a lone O, X or digit stands above a wider drawing, as its name. */
function isLetterName(lines: string[], index: number): boolean {
  const letter = lines[index]?.trimEnd() ?? "";
  if (!/^[oOxX\d]$/.test(letter)) return false;
  const below = lines[index + 1] ?? "";
  if (lines[index - 1]?.trim()) return /^[#.]{2,}$/.test(below) && below.includes("#");
  if (/\d/.test(letter)) return SYMBOLS.test(below) && below.trim() !== "";
  const continuesDrawing = below.replaceAll(letter, "").trim() === "" && !/[.#]/.test(lines[index + 2] ?? "");
  return below.trim().length > 1 && !continuesDrawing;
}

/** One sign for on and spaces for off, where the spaces at the ends of the lines may be lost. */
function fromSpaces(lines: string[]): string[] | undefined {
  const inks = lines.map((line) => ONE_INK_AND_SPACES.exec(line)?.[1]);
  const ink = inks.find(Boolean);
  const rows = lines.filter((_, index) => inks[index] === ink);
  const isCells = (line: string) => /^[-\d\s,;.]+$/.test(line) || SYMBOLS.test(line);
  const hasOtherCells = lines.some((line, index) => inks[index] !== ink && line.trim().length > 1 && isCells(line));
  const showsSpaces = rows.some((row) => row.includes(" ") || (ink !== "1" && row.length !== rows[0]?.length));
  if (!ink || hasOtherCells || !showsSpaces) return undefined;
  // Rows of 1 1 1 that are all alike are numbers.
  if (ink === "1" && new Set(rows.map((row) => row.trimEnd())).size === 1) return undefined;
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (width > 1000) return undefined;
  return lines.map((line, index) => {
    const isRow = inks[index] === ink || (line.length === width && !line.trim());
    return isRow ? line.padEnd(width).replace(/\S/g, "#").replaceAll(" ", ".") : line;
  });
}

/** In a spreadsheet, people mark the cells that are on and leave the others empty. */
function fromSheet(lines: string[]): string[] | undefined {
  const separator = ["\t", ";", ","].find((separator) => lines.some((line) => line.includes(separator)));
  if (!separator) return undefined;
  const isRow = (line: string) => line.includes(separator);
  if (!lines.every((line) => !isRow(line) || /^[1xX#*\t;,]+$/.test(line))) return undefined;
  const rows = lines.filter(isRow).map((line) => line.split(separator));
  const hasGaps = rows.some((cells) => cells.some(Boolean) && cells.slice(0, -1).includes(""));
  const endsDiffer = new Set(rows.filter((cells) => cells.some(Boolean)).map((cells) => cells.at(-1))).size > 1;
  if ((!hasGaps && !endsDiffer) || rows.some((cells) => cells.some((cell) => cell.length > 1))) return undefined;
  return lines.map((line) => {
    if (!isRow(line)) return line;
    const cells = line.split(separator);
    return cells.some(Boolean) ? cells.map((cell) => (cell ? "#" : ".")).join("") : "";
  });
}

/** O is ink among dots, as in Life, but paper beside X. */
function withInkedOs(lines: string[]): string[] {
  const rows = lines.filter((line) => SYMBOLS.test(line));
  if (!rows.some((row) => /o/i.test(row))) return lines;
  const hasOtherInk = [...INK].some((ink) => rows.some((row) => row.includes(ink)));
  if (!hasOtherInk) return lines.map((line) => (SYMBOLS.test(line) ? line.replace(/o/gi, "#") : line));
  if (!rows.some((row) => row.includes("."))) return lines;
  const line = lines.findIndex((line) => SYMBOLS.test(line) && /o/i.test(line)) + 1;
  throw new Error(`Line ${line} has an O in a drawing that already has signs for on and for off.`);
}

/** Life's plain text has comments after `!`, and leaves out the dots at the ends of its rows. */
function fromLifeCells(lines: string[]): string[] {
  const rows = lines.filter((line) => !line.startsWith("!"));
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (rows.length === lines.length || width > 1000 || !rows.every((row) => /^[.O*]*$/.test(row))) return lines;
  const first = lines.findIndex((line) => /^[.O*]/.test(line));
  const end = lines.length - [...lines].reverse().findIndex((line) => /^[.O*]/.test(line));
  const name = lines.find((line) => line.startsWith("!Name:"))?.slice("!Name:".length);
  return lines.map((line, index) => {
    if (index === first - 1 && name) return `${name}:`;
    return index < first || index >= end || line.startsWith("!") ? "" : line.padEnd(width, ".");
  });
}

export function plainDrawing(lines: string[]): string[] {
  const named = fromLifeCells(lines).map((line, index, all) => (isLetterName(all, index) ? `${line.trim()}:` : line));
  return fromSheet(named) ?? fromSpaces(named) ?? withInkedOs(named);
}
