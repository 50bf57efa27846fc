/** The first rows of a table, with a role to choose for each column. */

import { html, nothing } from "lit";
import type { FileKind } from "../generated/protocol";
import { type Choice, flag, menu } from "../lab/fields";
import { messageOf } from "../lab/problem";
import type { TableOptions } from "./layout";
import type { Decimal } from "./numbers";
import type { Preview, Shown } from "./preview";
import { type Column, faultsIn, readTable, type Table } from "./table";
import { counted, quoted } from "./words";

type Kind = Extract<FileKind, { type: "table" }>;
type Role = "input" | "target" | "ignore";

const SHOWN_ROWS = 5;
const MOST_LABELS = 64;
const SEPARATORS: Choice[] = [
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Bar"],
  [" ", "Spaces"],
  ["\n", "None"],
];
const DECIMALS: Choice<Decimal>[] = [
  [".", "Point"],
  [",", "Comma"],
];
const FIRST_ROWS: Choice<boolean>[] = [
  [true, "Header"],
  [false, "Data"],
];
const TARGETS: Choice<boolean>[] = [
  [true, "Labels"],
  [false, "Quantities"],
];
const ROLES: Choice<Role>[] = [
  ["input", "Input"],
  ["target", "Target"],
  ["ignore", "Leave out"],
];

/** The different values of a column, up to one more than there may be labels. */
function distinct({ cells, faults }: Column): (number | string)[] {
  const [found, faulty] = [new Set<number | string>(), new Set(faults.rows)];
  cells.some((cell, row) => !faulty.has(row) && found.add(cell).size > MOST_LABELS);
  return [...found];
}

/** Row numbers, dates and names say nothing that a net could use on a new row. */
function isIdentifier(column: Column): boolean {
  const { cells, isNumeric, name } = column;
  if (!isNumeric)
    return distinct(column).length > MOST_LABELS || (cells.length > 10 && distinct(column).length === cells.length);
  return (
    /^(id|index|no\.?|nr\.?|row|column 1)$/i.test(name) &&
    cells.length > 4 &&
    cells.every((cell, row) => cell === Number(cells[0]) + row)
  );
}

export class TablePreview implements Preview {
  readonly #options: TableOptions = {};
  readonly #kind: Kind;
  readonly #text: string;
  #table: Table | undefined;
  #problem: string | undefined;
  #roles: Role[] = [];
  #classifies: boolean | undefined;
  #skips = false;

  constructor(kind: Kind, text: string) {
    this.#kind = kind;
    this.#text = text;
    this.#read();
  }

  /** The last usable columns are the targets at first, and those before them the inputs. */
  #read(): void {
    [this.#table, this.#problem] = [undefined, undefined];
    try {
      this.#table = readTable(this.#text, this.#options);
    } catch (error) {
      this.#problem = messageOf(error);
    }
    const [{ inputs, targets }, columns] = [this.#kind, this.#table?.columns ?? []];
    const usable = columns.filter((column) => !isIdentifier(column) && (column.isNumeric || targets[0] > 0));
    const wanted = usable.splice(Math.max(0, usable.length - targets[0]));
    const given = usable.slice(-inputs[1]);
    this.#roles = columns.map((column) =>
      wanted.includes(column) ? "target" : given.includes(column) ? "input" : "ignore",
    );
  }

  #columns(role: Role): Column[] {
    return this.#table?.columns.filter((_, index) => this.#roles[index] === role) ?? [];
  }

  /** Unless the user says otherwise, a few whole numbers are labels. */
  get #areLabels(): boolean {
    const isLabels = (column: Column) => {
      const values = distinct(column);
      return (
        !column.isNumeric ||
        (values.every(Number.isInteger) && values.length <= Math.max(2, Math.min(12, column.cells.length / 2)))
      );
    };
    return this.#classifies ?? this.#columns("target").every(isLabels);
  }

  #unfit(): string | undefined {
    for (const [role, [least, most]] of [
      ["input", this.#kind.inputs],
      ["target", this.#kind.targets],
    ] as const) {
      const columns = this.#columns(role);
      if (columns.length < least)
        return `Choose ${least === most ? "" : "at least "}${counted(least, `${role} column`)}.`;
      if (columns.length > most)
        return `Choose ${least === most ? "only" : "at most"} ${counted(most, `${role} column`)}.`;
      const wordy = columns.find((column) => !column.isNumeric && distinct(column).length > MOST_LABELS);
      if (wordy) return `Column ${quoted(wordy.name)} has more than ${MOST_LABELS} different labels. Leave it out.`;
      const worded = columns.find((column) => !column.isNumeric && role === "input" && least === most);
      if (worded) return `Column ${quoted(worded.name)} holds text, and this experiment needs numbers.`;
    }
    return undefined;
  }

  #notes({ count, layout }: Table): string {
    const notes = [`${counted(count, "row")}.`];
    if (layout.titles.length > 0) notes.push(`Line ${layout.titles.join(", ")} is taken as a title.`);
    if (this.#text.includes("\ufffd")) notes.push('Some letters could not be read. Saving as "CSV UTF-8" keeps them.');
    for (const column of [...this.#columns("input"), ...this.#columns("target")]) {
      const [name, values] = [quoted(column.name), distinct(column)];
      if (values.length === 1) notes.push(`${name} never changes, so it teaches nothing.`);
      else if (!column.isNumeric) notes.push(`${name} has ${counted(values.length, "label")}.`);
    }
    return notes.slice(0, 8).join(" ");
  }

  /** A text input becomes one column of 0 and 1 for each of its labels. */
  #value(faulty: Set<number>) {
    const kept = ({ name, cells }: Column) => ({
      name,
      cells: faulty.size > 0 ? cells.filter((_, row) => !faulty.has(row)) : cells,
    });
    const inputs = this.#columns("input").flatMap((column) => {
      const { name, cells } = kept(column);
      const indicator = (label: number | string) => ({
        name: `${name}: ${label}`,
        cells: cells.map((cell) => Number(cell === label)),
      });
      return column.isNumeric ? [{ name, cells }] : distinct(column).sort().map(indicator);
    });
    const targets = this.#columns("target").map(kept);
    const [cellsOf, names] = [
      ({ cells }: { cells: unknown }) => cells,
      [...inputs, ...targets].map(({ name }) => name),
    ];
    return { inputs: inputs.map(cellsOf), targets: targets.map(cellsOf), names, classifies: this.#areLabels };
  }

  #grid({ columns, count }: Table, redraw: () => void) {
    const offered = ROLES.filter(([role]) => role !== "target" || this.#kind.targets[1] > 0);
    const heading = ({ name }: Column, index: number) => {
      const choose = (role: Role) => {
        this.#roles[index] = role;
        redraw();
      };
      return html`<th scope="col" class=${this.#roles[index] ?? ""}><span title=${name}>${name}</span>${menu(`Role of ${name}`, offered, this.#roles[index], choose)}</th>`;
    };
    const cell =
      (row: number) =>
      ({ cells }: Column, index: number) =>
        html`<td class=${this.#roles[index] ?? ""}>${Number.isNaN(cells[row]) ? "?" : cells[row]}</td>`;
    const rows = Array.from(
      { length: Math.min(count, SHOWN_ROWS) },
      (_, row) => html`<tr>${columns.map(cell(row))}</tr>`,
    );
    return html`<div class="table" role="group" aria-label="First rows" tabindex="0"><table><thead><tr>${columns.map(heading)}</tr></thead><tbody>${rows}</tbody></table></div>`;
  }

  show(redraw: () => void): Shown {
    const table = this.#table;
    const option = <Key extends keyof TableOptions>(
      key: Key,
      label: string,
      choices: Choice<TableOptions[Key]>[],
      found: TableOptions[Key],
    ) => {
      const choose = (value: TableOptions[Key]) => {
        this.#options[key] = value;
        this.#read();
        redraw();
      };
      return html`<label>${label}${menu(label, choices, this.#options[key] ?? found, choose, { prompt: "Choose…" })}</label>`;
    };
    const classify = (classifies: boolean) => {
      this.#classifies = classifies;
      redraw();
    };
    const skip = (skips: boolean) => {
      this.#skips = skips;
      redraw();
    };
    const faults = table && faultsIn(table, [...this.#columns("input"), ...this.#columns("target")]);
    const canSkip = faults?.first && faults.rows.length < (table?.count ?? 0);
    const problem = this.#problem ?? this.#unfit() ?? (this.#skips && canSkip ? undefined : faults?.first);
    const asks = this.#kind.asks && this.#columns("target").some(({ isNumeric }) => isNumeric);
    const body = html`<div class="options">
        ${option("separator", "Separator", SEPARATORS, table?.layout.separator)}
        ${option("decimal", "Decimal mark", DECIMALS, table?.decimal)}
        ${option("header", "First row", FIRST_ROWS, table?.layout.header)}
        ${asks ? html`<label>Targets are${menu("Targets are", TARGETS, this.#areLabels, classify)}</label>` : nothing}
      </div>
      ${table ? html`${this.#grid(table, redraw)}<p>${this.#notes(table)}</p>` : nothing}
      ${canSkip ? flag(`Leave out the ${counted(faults.rows.length, "row")} with a bad or missing cell`, this.#skips, skip) : nothing}`;
    const edit = () => ({ act: "table", value: this.#value(new Set(faults?.rows)) });
    return { body, problem, offers: [{ label: "Use this table", edit: problem ? undefined : edit }] };
  }
}
