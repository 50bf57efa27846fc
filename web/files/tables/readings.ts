/** The two ways to read an ambiguous text, side by side, to choose from. */

import { html, nothing, type TemplateResult } from "lit";
import { counted } from "../words";
import { shownCell } from "./column-list";
import { DAY, type DateOrder, readDate } from "./dates";
import type { Ambiguity, TableOptions } from "./options";
import { readTable } from "./table";

const SHOWN_ROWS = 4;
const SHOWN_COLUMNS = 5;

function sample(text: string, options: TableOptions): { width: number; rows: string[][] } {
  try {
    const { columns, rowCount } = readTable(text, { ...options, maxRows: SHOWN_ROWS });
    const shown = columns.slice(0, SHOWN_COLUMNS);
    const rows = Array.from({ length: rowCount }, (_, row) => shown.map((column) => shownCell(column, row)));
    return { width: columns.length, rows: [shown.map(({ name }) => name), ...rows] };
  } catch {
    // This reading leads to a further question, which is asked once it is chosen.
    return { width: 0, rows: [] };
  }
}

function card(label: string, [names, ...rows]: string[][], choose: () => void): TemplateResult {
  const table = html`<table>
    <tr>${names?.map((name) => html`<th scope="col">${name}</th>`)}</tr>
    ${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
  </table>`;
  return html`<div><button @click=${choose}>${label}</button>${names ? table : nothing}</div>`;
}

export function bothReadings(
  text: string,
  options: TableOptions,
  { option, values }: Ambiguity,
  choose: (options: TableOptions) => void,
): TemplateResult {
  const reading = (value: unknown) => {
    const chosen = { [option]: value };
    const { width, rows } = sample(text, { ...options, ...chosen });
    let label = width > 0 ? `Read as ${counted(width, "column")}` : `Split at ${JSON.stringify(value)}`;
    if (option === "decimal") label = value === "." ? "Read with decimal points" : "Read with decimal commas";
    if (option === "header") label = value ? "Read it as names" : "Read it as data";
    return card(label, rows, () => choose(chosen));
  };
  return html`<div class="readings">${values.map(reading)}</div>`;
}

export function bothDateOrders(example: string, choose: (order: DateOrder) => void): TemplateResult {
  const reading = (order: DateOrder) => {
    const day = DAY * Math.floor(readDate(example, order) / DAY);
    const inWords = new Date(day).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
    return card(`Read the ${order}`, [[example], [inWords]], () => choose(order));
  };
  return html`<div class="readings">${reading("day first")}${reading("month first")}</div>`;
}
