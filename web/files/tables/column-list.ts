/** A table's columns, one to a line so that any number of them stays readable, each with its role and first values. */

import { html, nothing, type TemplateResult } from "lit";
import { type Choice, type Input, menu } from "../../lab/fields";
import { counted } from "../words";
import type { ColumnType } from "./options";
import type { Role } from "./roles";
import type { Column, Table } from "./table";

export const SHOWN_ROWS = 5;
/** More lines are added as the list is scrolled, since each has two menus to lay out. */
const LINES_AT_ONCE = 50;
/** With fewer columns, setting each is quicker than finding them. */
const MIN_COLUMNS_TO_FILTER = 7;
const TYPES: Choice<ColumnType>[] = [
  ["numbers", "Numbers"],
  ["labels", "Labels"],
];

export interface ColumnControls {
  offeredRoles: Choice<Role>[];
  setRole(indices: number[], role: Role): void;
  setType(indices: number[], type: ColumnType): void;
  redraw(): void;
}

export function shownCell({ cells, faults }: Column, row: number): string {
  return faults.get(row) ?? String(cells[row] ?? "");
}

export class ColumnList {
  readonly #controls: ColumnControls;
  #filter = "";
  #shownCount = LINES_AT_ONCE;

  constructor(controls: ColumnControls) {
    this.#controls = controls;
  }

  /** By part of the name, or by a range of numbers such as 2-785. */
  #matching({ columns }: Table): number[] {
    const filter = this.#filter.trim().toLowerCase();
    const range = /^(\d+) ?(?:-|–|to|\.\.) ?(\d*)$/.exec(filter);
    const matches = (index: number) => {
      if (!range) return columns[index]?.name.toLowerCase().includes(filter);
      return index + 1 >= Number(range[1]) && index + 1 <= Number(range[2] || columns.length);
    };
    return [...columns.keys()].filter(matches);
  }

  #toolbar(matching: number[]): TemplateResult {
    const { offeredRoles, setRole, setType, redraw } = this.#controls;
    const filter = ({ target }: Input) => {
      this.#filter = target.value;
      this.#shownCount = LINES_AT_ONCE;
      redraw();
    };
    const setAll = (choice: Role | ColumnType) => {
      if (choice === "numbers" || choice === "labels") setType(matching, choice);
      else setRole(matching, choice);
    };
    const label = `Set ${this.#filter.trim() ? "" : "all "}${counted(matching.length, "column")} to`;
    const choices: Choice<Role | ColumnType>[] = [...offeredRoles, ...TYPES];
    return html`<div class="options">
      <label>Find columns<input type="search" placeholder="a name, or 2-10" .value=${this.#filter} @input=${filter}></label>
      <label>${label}${menu(label, choices, undefined, setAll, { prompt: "Choose…", isDisabled: matching.length === 0 })}</label>
    </div>`;
  }

  #line(table: Table, index: number, role: Role): unknown {
    const column = table.columns[index];
    if (!column) return nothing;
    const { offeredRoles, setRole, setType } = this.#controls;
    const rows = [...Array(Math.min(table.rowCount, SHOWN_ROWS)).keys()];
    return html`<tr class=${role}>
      <th scope="row"><small>${index + 1}</small> ${column.name}</th>
      <td>${menu(`Role of ${column.name}`, offeredRoles, role, (role) => setRole([index], role))}</td>
      <td>${menu(`Type of ${column.name}`, TYPES, column.type, (type) => setType([index], type))}</td>
      ${rows.map((row) => html`<td class=${column.faults.has(row) ? "value faulty" : "value"}>${shownCell(column, row)}</td>`)}
    </tr>`;
  }

  render(table: Table, roles: Role[]): TemplateResult {
    const matching = this.#matching(table);
    const showMore = ({ target }: { target: Element }) => {
      const isNearEnd = target.scrollTop + 2 * target.clientHeight > target.scrollHeight;
      if (!isNearEnd || this.#shownCount >= matching.length) return;
      this.#shownCount += LINES_AT_ONCE;
      this.#controls.redraw();
    };
    const shown = matching.slice(0, this.#shownCount);
    return html`${table.columns.length >= MIN_COLUMNS_TO_FILTER || this.#filter ? this.#toolbar(matching) : nothing}
      <div class="columns" role="group" aria-label="Columns" tabindex="0" @scroll=${showMore}><table>
        <thead><tr>
          <th scope="col">Column</th><th scope="col">Role</th><th scope="col">Type</th>
          <th scope="col" colspan=${Math.min(table.rowCount, SHOWN_ROWS)}>First values</th>
        </tr></thead>
        <tbody>${shown.map((index) => this.#line(table, index, roles[index] ?? "ignore"))}</tbody>
      </table></div>`;
  }
}
