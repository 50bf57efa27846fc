/** The numbers behind a panel, which the lab hands over column by column. */

import type { DataTable } from "../generated/protocol";
import { doubles } from "./bytes";

/** Null is a missing value. */
export type TableCell = number | string | null;

export interface PlainTable {
  columns: string[];
  rows: TableCell[][];
}

/** Reads single cells, so that showing a page of a large table does not unpack all of it. */
export class TableReader {
  readonly columns: string[];
  readonly rowCount: number;
  readonly #values: (Float64Array | string[])[];

  constructor({ columns }: DataTable) {
    this.columns = columns.map(({ name }) => name);
    this.#values = columns.map(({ values }) => ("texts" in values ? values.texts : doubles(values.numbers)));
    this.rowCount = this.#values[0]?.length ?? 0;
  }

  readonly at = (row: number, column: number): TableCell => {
    const value = this.#values[column]?.[row] ?? null;
    return typeof value === "number" && !Number.isFinite(value) ? null : value;
  };

  rows(): TableCell[][] {
    return Array.from({ length: this.rowCount }, (_, row) => this.columns.map((_, column) => this.at(row, column)));
  }
}

export function plainTable(table: DataTable): PlainTable {
  const reader = new TableReader(table);
  return { columns: reader.columns, rows: reader.rows() };
}
