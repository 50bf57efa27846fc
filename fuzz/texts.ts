/** Fuzzes the readers of patterns, tables, series and matrices with damaged copies of the test inputs. The seed fixes every case. */

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createContext, runInContext } from "node:vm";
import { readList } from "../web/files/matrices/list";
import { readNet } from "../web/files/matrices/net";
import { parsePatterns } from "../web/files/patterns/patterns";
import { notesOn } from "../web/files/tables/notes";
import { guessRoles, type TableKind } from "../web/files/tables/roles";
import { Selection } from "../web/files/tables/selection";
import { parseTable, readTable } from "../web/files/tables/table";

const [seconds = 60, seed = 1] = process.argv.slice(2).map(Number);
const ARTIFACTS = "fuzz/artifacts/texts";
/** Texts are at most this long, so only work that grows faster than the text can reach the time limit. */
const LONGEST = 400_000;
const LIMIT_MS = 4000;
const SAMPLES = readdirSync("tests/inputs").map((file) => readFileSync(`tests/inputs/${file}`, "utf8"));
const PIECES = [
  ...`\n\r\t ,;|"'.#-+−01279eExa=:[]{}()%$€/\\\u00a0\u001f\ufeff１é🧠`,
  ...["\n\n", '""', "1,", "1 ", "-1", "NaN", "1e999", " 000", ",000", "<-", "//", "```", "# ", "__proto__", "a:\n"],
  ...["$", "!", "O", "---", "@data\n", "Total,", "2020-", "/13/", "Jan ", "-99.99", "P2 ", "  "],
];

/** Only a script in a context can be stopped in the middle of a regular expression. */
const watched = createContext();
let state = seed;

function below(count: number): number {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * count);
}

const pick = <Item>(items: readonly Item[]) => items[below(items.length)] as Item;

function damaged(text: string): string {
  const start = below(text.length + 1);
  const end = start + below(pick([1, 2, 8, 60]));
  const other = pick(SAMPLES).slice(below(40)).slice(0, below(60));
  const piece = pick([pick(PIECES), pick(PIECES) + pick(PIECES), text.slice(start, end), other, ""]);
  // Long runs of one piece are what makes a regular expression backtrack.
  const times = below(60) === 0 ? LONGEST / 2 / (piece.length || 1) : pick([1, 1, 1, 2, 9]);
  return (text.slice(0, start) + piece.repeat(times) + text.slice(end)).slice(0, LONGEST);
}

function checkPatterns(text: string, options: Parameters<typeof parsePatterns>[1]): void {
  const { width, height, patterns } = parsePatterns(text, options);
  assert(patterns.length > 0, "no patterns");
  for (const cells of patterns) {
    assert(cells.length === width * height && cells.every((cell) => Math.abs(cell) === 1), "a malformed pattern");
  }
}

function checkTable(text: string, options: Parameters<typeof parseTable>[1]): void {
  const { columns, rows } = parseTable(text, options);
  assert(columns.length > 0 && rows.length > 0, "an empty table");
  const isSound = (cell: number | string, place: number) =>
    typeof cell === typeof rows[0]?.[place] && (typeof cell === "number" ? Number.isFinite(cell) : cell !== "");
  for (const row of rows) assert(row.length === columns.length && row.every(isSound), "a malformed row");
}

/** All that the dialog does between reading a table and sending it. */
function checkSelection(text: string, isSeries: boolean): void {
  const kind: TableKind = {
    type: "table",
    help: "",
    inputs: [1, isSeries ? 1 : 64],
    targets: isSeries ? [0, 0] : [1, 1],
    asks: true,
  };
  const table = readTable(text);
  const roles = guessRoles(kind, table.columns);
  const selection = new Selection(kind, table, {
    roles,
    skipsFaults: true,
    dropsMarkers: true,
    fills: true,
    averages: true,
  });
  assert(!/undefined|NaN|Invalid/.test(notesOn(selection).join().replace(/".*"/, "")), "a malformed note");
  if (selection.dateError) throw selection.dateError;
  if (selection.misfit || (selection.fault && !selection.canSkipFaults)) return;
  const { inputs, dates = [] } = selection.value() as { inputs: number[][]; dates?: string[] };
  assert(
    inputs.every((cells) => cells.every(Number.isFinite)),
    "a faulty input",
  );
  assert(
    dates.every((date, row) => date > (dates[row - 1] ?? "")),
    "dates out of order",
  );
}

function checkNet(text: string): void {
  const { weights, names = weights } = readNet(text, { isPreviewed: true });
  const isSound = (row: number[]) => row.length === weights.length && row.every(Number.isFinite);
  assert(weights.length > 0 && names.length === weights.length && weights.every(isSound), "a malformed net");
}

/** A refusal is a plain `Error` with a short and complete sentence. */
function faultOf(check: () => void): string | undefined {
  try {
    runInContext("check()", Object.assign(watched, { check }), { timeout: LIMIT_MS });
  } catch (error) {
    const { name, message } = error as Error;
    const isRefusal = name === "Error" && /^[A-Za-z].{0,300}\.$/s.test(message) && !message.includes("undefined");
    return isRefusal ? undefined : `${name}: ${message.slice(0, 100)}`;
  }
}

let [cases, faults] = [0, 0];
for (const end = Date.now() + 1000 * seconds; Date.now() < end; cases++) {
  let text = pick(SAMPLES);
  for (let changes = below(6); changes >= 0; changes--) text = damaged(text);
  const size = { width: pick([undefined, 1, 3, 5]), height: pick([undefined, 1, 4, 5]), transpose: below(2) === 0 };
  const layout = {
    separator: pick([undefined, undefined, undefined, ...",;\t \n"]),
    decimal: pick([undefined, ".", ","] as const),
    header: pick([undefined, true, false]),
  };
  const checks = {
    patterns: () => checkPatterns(text, size),
    table: () => checkTable(text, layout),
    columns: () => checkSelection(text, false),
    series: () => checkSelection(text, true),
    net: () => checkNet(text),
    list: () => assert(readList(text).every(Number.isFinite), "a malformed list"),
  };
  for (const [reader, check] of Object.entries(checks)) {
    const fault = faultOf(check);
    if (!fault) continue;
    faults++;
    const file = `${ARTIFACTS}/${reader}-${seed}-${cases}.json`;
    mkdirSync(ARTIFACTS, { recursive: true });
    writeFileSync(file, JSON.stringify({ fault, options: reader === "table" ? layout : size, text }));
    console.error(`${file}: ${fault}`);
  }
}
console.log(`${cases} texts from seed ${seed}, ${faults} faults`);
process.exitCode = Number(faults > 0);
