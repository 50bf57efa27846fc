/** What the preview says about a table, in a few sentences however large the table is. */

import { UNREADABLE } from "../text";
import { counted, listed, quoted, spelled } from "../words";
import type { Selection } from "./selection";
import type { Gap, Series } from "./series";
import { summaryOf } from "./summary";
import type { Column, Table } from "./table";

const namesOf = (columns: Column[]) => listed(columns.map(({ name }) => quoted(name)));

function passedOver({ layout, commentCount, footer }: Table): string[] {
  const parts: string[] = [];
  if (commentCount > 0) parts.push(counted(commentCount, "comment line"));
  if (layout.titleLines.length > 0) parts.push(counted(layout.titleLines.length, "title line"));
  const notes = parts.length > 0 ? [`Passed over: ${listed(parts)}.`] : [];
  const [first] = footer;
  if (first) {
    const lines = footer.length === 1 ? `Line ${first.line}` : `The ${footer.length} lines from line ${first.line} on`;
    const text = quoted(first.cells.filter(Boolean).join(" "));
    notes.push(`${lines} (${text}) ${footer.length === 1 ? "is" : "are"} left out as a total or a footer.`);
  }
  return notes;
}

function seriesNotes(series: Series): string[] {
  const { points, gaps, repeats } = series;
  const [first, last] = [points[0], points.at(-1)].map((point) => series.inWords(point?.time ?? 0));
  const notes = [`From ${first} to ${last}${series.wasInOrder ? "" : ", put in order of date"}.`];
  const span = (gap: Gap) =>
    gap.count === 1 ? series.inWords(gap.first) : `${series.inWords(gap.first)} to ${series.inWords(gap.last)}`;
  if (gaps.length > 0) notes.push(`Missing: ${listed(gaps.slice(0, 3).map(span), gaps.length)}.`);
  const repeated = repeats.slice(0, 3).map((time) => series.inWords(time));
  if (repeats.length > 0) notes.push(`Given more than once: ${listed(repeated, repeats.length)}.`);
  if (!series.isEven) notes.push("The dates are not evenly spaced, but the net takes each value as one step.");
  return notes;
}

export function notesOn({ table, inputs, targets, others, series }: Selection): string[] {
  const roles = [counted(inputs.length, "input")];
  if (targets.length > 0) roles.push(counted(targets.length, "target"));
  if (others.length > 0) roles.push(`${spelled(others.length)} left out`);
  const size = `${counted(table.rowCount, "row")} and ${counted(table.columns.length, "column")}`;
  const notes = [series ? `${size}.` : `${size}: ${listed(roles)}.`, ...passedOver(table)];
  if (table.columns.some(({ name }) => name.includes(UNREADABLE)))
    notes.push("Some letters of the names could not be read. Choose the file's encoding.");

  const constant = [...inputs, ...targets].filter((column) => summaryOf(column).distinct.length === 1);
  if (constant.length > 0) notes.push(`${namesOf(constant)} never ${constant.length === 1 ? "changes" : "change"}.`);
  const labelled = targets.filter(({ type }) => type === "labels");
  const [only] = labelled;
  if (only && labelled.length === 1)
    notes.push(`${quoted(only.name)} has ${counted(summaryOf(only).distinct.length, "label")}.`);
  const spread = inputs.filter(({ type }) => type === "labels");
  if (spread.length > 0) notes.push(`Each label of ${namesOf(spread)} becomes an input of its own.`);
  return series ? [...notes, ...seriesNotes(series)] : notes;
}
