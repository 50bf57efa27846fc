/** A table with the user's choices for it: what is wrong with them, and what the experiment gets. */

import { isMissing, readNumber } from "../numbers";
import { counted, quoted } from "../words";
import type { DateOrder } from "./dates";
import { markerOf, withoutMarker } from "./markers";
import { isSeries, looksLikeClasses, type Role, type TableKind } from "./roles";
import { type Point, Series } from "./series";
import { MAX_LABELS, summaryOf } from "./summary";
import { type Column, type Fault, faultyRows, firstFault, type Table } from "./table";
import { timesOf } from "./timeline";

export interface Choices {
  /** One for each column. */
  roles: Role[];
  /** Whether numeric targets are labels. */
  classifies?: boolean;
  skipsFaults: boolean;
  dropsMarkers: boolean;
  dateOrder?: DateOrder;
  fills: boolean;
  averages: boolean;
}

type Cells = Float64Array | (number | string | null)[];

/** A row of `undefined` was filled in, and has no cells of its own. */
function givenCells({ cells, faults }: Column, rows: (number | undefined)[]): Cells {
  if (cells instanceof Float64Array && faults.size === 0 && !rows.includes(undefined))
    return Float64Array.from(rows, (row) => cells[row ?? 0] ?? 0);
  return rows.map((row) => {
    const cell = row === undefined ? "" : (faults.get(row) ?? cells[row] ?? "");
    return cell === "" ? null : cell;
  });
}

export class Selection {
  readonly table: Table;
  readonly inputs: Column[];
  readonly targets: Column[];
  readonly dates: Column[];
  readonly others: Column[];
  /** The numbers in the used columns that look like signs of a missing value. */
  readonly markers = new Set<number>();
  /** The rows that stop the import unless they are left out, and what is wrong with the first. */
  readonly faultyRows: Set<number>;
  readonly fault: Fault | undefined;
  readonly series: Series | undefined;
  /** Why the dates cannot be read. */
  readonly dateError: unknown;
  readonly #kind: TableKind;
  readonly #choices: Choices;

  constructor(kind: TableKind, table: Table, choices: Choices) {
    this.table = table;
    this.#kind = kind;
    this.#choices = choices;
    const withRole = (role: Role) => table.columns.filter((_, index) => choices.roles[index] === role);
    this.inputs = withRole("input").map((column) => this.#unmarked(column));
    this.targets = withRole("target").map((column) => this.#unmarked(column));
    this.dates = withRole("date");
    this.others = withRole("ignore");

    const [values] = this.inputs;
    const isDated = values?.type === "numbers" && this.inputs.length === 1 && this.dates.length > 0;
    const checked = isDated ? [this.#withoutGaps(values)] : [...this.inputs, ...this.targets];
    this.faultyRows = faultyRows(table, checked);
    this.fault = firstFault(table, checked);
    if (!isDated) return;
    try {
      const points: Point[] = [];
      for (const [row, time] of timesOf(this.dates, choices.dateOrder).entries()) {
        const value = Number(values.cells[row]);
        if (Number.isNaN(time)) {
          this.faultyRows.add(row);
          if (!this.fault || row < this.fault.row) this.fault = this.#badDate(row);
        }
        if (!this.faultyRows.has(row) && !Number.isNaN(value)) points.push({ time, value, row });
      }
      if (points.length > 0) this.series = new Series(points);
    } catch (error) {
      this.dateError = error;
    }
  }

  #unmarked(column: Column): Column {
    const marker = markerOf(column, isSeries(this.#kind));
    if (marker === undefined) return column;
    this.markers.add(marker);
    return this.#choices.dropsMarkers ? withoutMarker(column, marker) : column;
  }

  /** In a dated series a missing value is a gap, and only a bad cell is a fault. */
  #withoutGaps(column: Column): Column {
    const isGap = (cell: string) => isMissing(cell) || this.markers.has(readNumber(cell, "."));
    return { ...column, faults: new Map([...column.faults].filter(([, cell]) => !isGap(cell))) };
  }

  #badDate(row: number): Fault {
    const written = this.dates.map(({ cells, faults }) => faults.get(row) ?? cells[row]).join(" ");
    const place = `Line ${this.table.lines[row]}, column ${quoted(this.dates[0]?.name ?? "")}`;
    return { row, message: `${place}: ${quoted(written)} is not a date.` };
  }

  get canSkipFaults(): boolean {
    return this.fault !== undefined && this.faultyRows.size < this.table.rowCount;
  }

  get classifies(): boolean {
    return this.#choices.classifies ?? this.targets.every(looksLikeClasses);
  }

  /** Why the experiment cannot take these columns. */
  get misfit(): string | undefined {
    const kind = this.#kind;
    if (isSeries(kind) && this.inputs.length !== 1) return "Choose one column as the series.";
    return misfitOf("input", this.inputs, kind.inputs) ?? misfitOf("target", this.targets, kind.targets);
  }

  /** The value of the action `table`. */
  value(): Record<string, unknown> {
    const { series, table } = this;
    if (series) {
      const points = series.arranged(this.#choices);
      const unused = series.fitsCalendar ? this.others : [...this.dates, ...this.others];
      return {
        inputs: [points.map(({ value }) => value)],
        targets: [],
        names: this.inputs.map(({ name }) => name),
        classifies: false,
        dates: series.fitsCalendar ? points.map(({ time }) => series.iso(time)) : undefined,
        others: unusedColumns(
          unused,
          points.map(({ row }) => row),
        ),
      };
    }
    const rows = [...Array(table.rowCount).keys()].filter((row) => !this.faultyRows.has(row));
    const kept = (column: Column) => ({
      name: column.name,
      cells: rows.length === table.rowCount ? column.cells : rows.map((row) => column.cells[row] ?? ""),
    });
    // A column of labels becomes one input of 0 and 1 for each label.
    const inputs = this.inputs.flatMap((column) => {
      const { name, cells } = kept(column);
      if (column.type === "numbers") return [{ name, cells }];
      const labels = [...new Set<number | string>(cells)].sort();
      return labels.map((label) => ({ name: `${name}: ${label}`, cells: cells.map((cell) => Number(cell === label)) }));
    });
    const targets = this.targets.map(kept);
    return {
      inputs: inputs.map(({ cells }) => cells),
      targets: targets.map(({ cells }) => cells),
      names: [...inputs, ...targets].map(({ name }) => name),
      classifies: this.classifies,
      others: unusedColumns(this.others, rows),
    };
  }
}

function unusedColumns(columns: Column[], rows: (number | undefined)[]) {
  if (columns.length === 0) return undefined;
  return { names: columns.map(({ name }) => name), columns: columns.map((column) => givenCells(column, rows)) };
}

function misfitOf(role: Role, columns: Column[], [min, max]: [number, number]): string | undefined {
  if (columns.length < min) return `Choose ${min === max ? "" : "at least "}${counted(min, `${role} column`)}.`;
  if (columns.length > max) return `Choose ${min === max ? "only" : "at most"} ${counted(max, `${role} column`)}.`;
  const labelled = columns.filter(({ type }) => type === "labels");
  if (labelled[0] && role === "input" && min === max)
    return `Column ${quoted(labelled[0].name)} holds text, and this experiment needs numbers.`;
  const wordy = labelled.find((column) => summaryOf(column).distinct.length > MAX_LABELS);
  return wordy && `Column ${quoted(wordy.name)} has more than ${MAX_LABELS} different labels. Leave it out.`;
}
