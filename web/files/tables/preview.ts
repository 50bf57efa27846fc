/** The preview of a table: how its text is read, and what each column is for. */

import { html, nothing, type TemplateResult } from "lit";
import { type Choice, flag } from "../../lab/fields";
import { messageOf } from "../../lab/problem";
import type { Decimal } from "../numbers";
import { labelledMenu, type Preview, type Shown } from "../preview";
import { SlicedReading } from "../slices";
import { UNREADABLE } from "../text";
import { counted, listed, quoted } from "../words";
import { ColumnList } from "./column-list";
import type { DateOrder } from "./dates";
import { notesOn } from "./notes";
import { Ambiguity, type ColumnType, type TableOptions } from "./options";
import { bothDateOrders, bothReadings } from "./readings";
import { guessRoles, isSeries, type Role, type TableKind } from "./roles";
import { type Choices, Selection } from "./selection";
import { SEPARATORS } from "./separator";
import { summaryOf } from "./summary";
import { readTableInSlices } from "./table";
import { UnclearDateOrder } from "./written-dates";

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
const DATE_ORDERS: Choice<DateOrder>[] = [
  ["day first", "Day first"],
  ["month first", "Month first"],
];
const USE = "Use this table";

function rolesFor(kind: TableKind): Choice<Role>[] {
  const roles: Choice<Role>[] = [["input", isSeries(kind) ? "Series" : "Input"]];
  if (isSeries(kind)) roles.push(["date", "Date"]);
  if (kind.targets[1] > 0) roles.push(["target", "Target"]);
  return [...roles, ["ignore", "Leave out"]];
}

export class TablePreview implements Preview {
  readonly #kind: TableKind;
  readonly #text: string;
  readonly #redraw: () => void;
  readonly #list: ColumnList;
  readonly #options: TableOptions;
  readonly #choices: Choices = { roles: [], skipsFaults: false, dropsMarkers: true, fills: false, averages: true };
  /** The types that the user has chosen, by column. */
  readonly #types = new Map<number, ColumnType>();
  readonly #reading: SlicedReading<Selection>;

  constructor(kind: TableKind, text: string, options: TableOptions, redraw: () => void) {
    this.#kind = kind;
    this.#text = text;
    this.#options = options;
    this.#redraw = redraw;
    this.#reading = new SlicedReading(redraw);
    this.#list = new ColumnList({
      offeredRoles: rolesFor(kind),
      setRole: (indices, role) => this.#setRole(indices, role),
      setType: (indices, type) => this.#setType(indices, type),
      redraw,
    });
    this.#read();
  }

  cancel(): void {
    this.#reading.cancel();
  }

  *#selectionInSlices(): Generator<number, Selection> {
    const chosenType = (_: string, index: number) => this.#types.get(index);
    const table = yield* readTableInSlices(this.#text, { ...this.#options, chosenType });
    for (const column of table.columns) {
      summaryOf(column);
      yield 1;
    }
    if (this.#choices.roles.length === 0) this.#choices.roles = guessRoles(this.#kind, table.columns);
    return new Selection(this.#kind, table, this.#choices);
  }

  #read(): void {
    void this.#reading.start(this.#selectionInSlices());
  }

  #setOptions(options: TableOptions): void {
    Object.assign(this.#options, options);
    this.#choices.roles = [];
    this.#types.clear();
    this.#read();
  }

  #setType(indices: number[], type: ColumnType): void {
    for (const index of indices) this.#types.set(index, type);
    this.#read();
  }

  #setRole(indices: number[], role: Role): void {
    const roles = [...this.#choices.roles];
    // Where only one column can have a role, choosing another passes it on.
    const isSole = (role === "input" && isSeries(this.#kind)) || (role === "target" && this.#kind.targets[1] === 1);
    if (isSole && roles.includes(role)) roles[roles.indexOf(role)] = "ignore";
    for (const index of indices) roles[index] = role;
    this.#choose({ roles });
  }

  #choose(choices: Partial<Choices>): void {
    Object.assign(this.#choices, choices);
    if (this.#reading.result)
      this.#reading.result = new Selection(this.#kind, this.#reading.result.table, this.#choices);
    this.#redraw();
  }

  #menus(): TemplateResult {
    const selection = this.#reading.result;
    const table = selection?.table;
    const {
      separator = table?.layout.separator,
      decimal = table?.decimal,
      header = table?.layout.header,
    } = this.#options;
    const asksTargets = this.#kind.asks && selection?.targets.some(({ type }) => type === "numbers");
    const { dateOrder } = this.#choices;
    return html`${labelledMenu("Separator", SEPARATORS, separator, (separator) => this.#setOptions({ separator }))}
      ${labelledMenu("Decimal mark", DECIMALS, decimal, (decimal) => this.#setOptions({ decimal }))}
      ${labelledMenu("First row", FIRST_ROWS, header, (header) => this.#setOptions({ header }))}
      ${asksTargets ? labelledMenu("Targets are", TARGETS, selection?.classifies, (classifies) => this.#choose({ classifies })) : nothing}
      ${dateOrder ? labelledMenu("Dates", DATE_ORDERS, dateOrder, (dateOrder) => this.#choose({ dateOrder })) : nothing}`;
  }

  #ticks({ markers, series, canSkipFaults, faultyRows }: Selection): TemplateResult[] {
    const ticks: TemplateResult[] = [];
    const tick = (label: string, key: "dropsMarkers" | "fills" | "averages" | "skipsFaults") =>
      ticks.push(flag(label, this.#choices[key], (isOn) => this.#choose({ [key]: isOn })));
    if (markers.size > 0) tick(`Take ${listed([...markers].map(String))} to mean a missing value`, "dropsMarkers");
    if (series?.canFill)
      tick(`Fill the ${counted(series.missingCount, "missing value")} along straight lines`, "fills");
    if (series?.repeats.length) tick("Average the values that share a date", "averages");
    if (canSkipFaults)
      tick(`Leave out the ${counted(faultyRows.size, "row")} with a bad or missing cell`, "skipsFaults");
    return ticks;
  }

  /** `NA` may be a region, and `3+` a class. */
  #labelButton({ fault, table }: Selection): unknown {
    const column = fault?.column;
    const cell = fault && column?.faults.get(fault.row);
    if (!column || !cell || cell.includes(UNREADABLE) || isSeries(this.#kind) || this.#choices.skipsFaults)
      return nothing;
    const { distinct, isWhole } = summaryOf(column);
    if (column.type === "numbers" && (!isWhole || distinct.length > 12)) return nothing;
    const index = table.columns.findIndex(({ place }) => place === column.place);
    return html`<button class="remedy" @click=${() => this.#setType([index], "labels")}>Take ${quoted(cell)} as a label</button>`;
  }

  show(): Shown {
    const selection = this.#reading.result;
    const error = this.#reading.error;
    const options = this.#menus();
    const unavailable = [{ label: USE }];
    const progress = this.#reading.progress;
    if (!selection) {
      if (progress !== undefined || !error) return { body: nothing, progress: progress ?? 0, offers: [] };
      const choose = (options: TableOptions) => this.#setOptions(options);
      const body = error instanceof Ambiguity ? bothReadings(this.#text, this.#options, error, choose) : nothing;
      return { options, body, problem: messageOf(error), offers: unavailable };
    }
    const { dateError, fault } = selection;
    const isSkipped = this.#choices.skipsFaults && selection.canSkipFaults;
    const problem = selection.misfit ?? (dateError ? messageOf(dateError) : isSkipped ? undefined : fault?.message);
    const chooseOrder = (dateOrder: DateOrder) => this.#choose({ dateOrder });
    const body = html`${this.#list.render(selection.table, this.#choices.roles)}
      <p role="status">${notesOn(selection).join(" ")}</p>
      ${dateError instanceof UnclearDateOrder ? bothDateOrders(dateError.example, chooseOrder) : nothing}
      ${this.#ticks(selection)}${this.#labelButton(selection)}`;
    const edit = () => ({ act: "table", value: selection.value() });
    const isReady = !problem && progress === undefined;
    return { options, body, problem, progress, offers: isReady ? [{ label: USE, edit }] : unavailable };
  }
}
