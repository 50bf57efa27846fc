/** What the user can say about a table's text, and how the reader asks for it. */

import type { Decimal } from "../numbers";

export interface TableOptions {
  /** A space stands for any run of spaces, and a line break for a single column. */
  separator?: string;
  decimal?: Decimal;
  header?: boolean;
}

export type ColumnType = "numbers" | "labels";

/** The text can be read in two ways, each of which is a value of one option. */
export class Ambiguity<Key extends keyof TableOptions = keyof TableOptions> extends Error {
  readonly option: Key;
  readonly values: TableOptions[Key][];

  constructor(message: string, option: Key, values: TableOptions[Key][]) {
    super(message);
    this.option = option;
    this.values = values;
  }
}
