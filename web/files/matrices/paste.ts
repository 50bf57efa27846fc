/** A block of numbers that is pasted into a cell of a table panel. */

import type { Paste } from "../../generated/protocol";
import type { Session } from "../../lab/session";
import { readList } from "./list";
import { readMatrix } from "./matrix";
import { readNet } from "./net";

/** One number, even with a comma in it, goes into its own cell. */
const SEVERAL_NUMBERS = /\S[\s;]+\S|,.*,/;

function pastedValue(form: Paste, text: string): unknown {
  if (form === "list") return readList(text);
  if (form === "matrix") return readMatrix(text).rows;
  const { weights, names } = readNet(text, { isPreviewed: false });
  return { weights, names };
}

/** Listens on the element round the table. */
export function pasteBlock(session: Session, form: Paste, event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text") ?? "";
  if (!SEVERAL_NUMBERS.test(text) || (event.target as Element).matches(".text")) return;
  event.preventDefault();
  const table = event.currentTarget as HTMLElement;
  const isPasted = session.attempt((player) => player.edit({ act: "paste", value: pastedValue(form, text) }));
  // In a field, Ctrl+Z would undo typing and not the paste.
  if (isPasted) table.focus({ preventScroll: true });
}
