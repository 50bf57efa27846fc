/** Shows a table of any size, a page at a time. */

import { range } from "d3-array";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { TableCell, TableReader } from "../engine/table";
import type { Input } from "../lab/fields";
import { iconButton } from "../lab/icons";
import { spelled } from "./words";

const PAGE = { Rows: 50, Columns: 24 };

/** As many digits as single precision holds. The CSV has them all. */
const DIGITS = 7;

function text(value: TableCell): string {
  if (typeof value !== "number") return value ?? "";
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(DIGITS))).replaceAll("-", "−");
}

export class TablePages {
  readonly #table: TableReader;
  readonly #first = { Rows: 0, Columns: 0 };

  constructor(table: TableReader) {
    this.#table = table;
  }

  render(label: string, redraw: () => void): unknown {
    const { columns, rowCount, at } = this.#table;
    // The first column, which names the rows, is on every page.
    const counts = { Rows: rowCount, Columns: columns.length - 1 };
    const page = (way: keyof typeof PAGE) =>
      range(this.#first[way], Math.min(counts[way], this.#first[way] + PAGE[way]));
    const pager = (way: keyof typeof PAGE) => {
      const [first, count, size, noun] = [this.#first[way], counts[way], PAGE[way], way.toLowerCase()];
      if (count <= size) return nothing;
      const go = (wanted: number) => {
        this.#first[way] = Math.max(0, Math.min(count - 1, Math.round(wanted) || 0));
        redraw();
      };
      return html`<span class="pager">
        <label>${way} from <input type="number" min="1" max=${count} .value=${live(String(first + 1))}
          @change=${({ target }: Input) => go(target.valueAsNumber - 1)}></label>
        of ${spelled(count)}
        ${iconButton("back", `Previous ${noun}`, () => go(first - size), first > 0)}
        ${iconButton("step", `Next ${noun}`, () => go(first + size), first + size < count)}
      </span>`;
    };
    const shown = page("Columns").map((column) => column + 1);
    const heading = (name = "") =>
      Number.isFinite(Number(name)) && String(Number(name)) === name ? text(Number(name)) : name;
    const row = (row: number) => {
      const name = text(at(row, 0));
      return html`<tr>${name && shown.length > 0 ? html`<th scope="row">${name}</th>` : html`<td>${name}</td>`}${shown.map((column) => html`<td>${text(at(row, column))}</td>`)}</tr>`;
    };
    return html`<div class="sheet" role="group" aria-label="Numbers" tabindex="0"><table aria-label=${label}>
        <thead><tr>${[0, ...shown].map((column) => html`<th scope="col">${heading(columns[column])}</th>`)}</tr></thead>
        <tbody>${page("Rows").map(row)}</tbody>
      </table></div>
      <div class="pagers">${pager("Rows")}${pager("Columns")}</div>`;
  }
}
