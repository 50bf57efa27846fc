/** The values of a sweep's axis, between how people type them and how a plan spells them. */

import type { Setting } from "../generated/protocol";
import { shownWithUnit, tidy, typedNumber, typedValue } from "./typed-values";

const USUAL_COUNT = 11;
/** A hyphen makes a range in "1-2" and in "1 - 2". In "1 -2" it is a minus sign. */
const RANGE = /^(?:from\s+)?(.+?)\s*(?:\bto\b|\.\.+|…|–|(?<=[\d%])(?:-|\s+-\s))\s*(\S+?(?:\s*%)?)(?:[,;]?\s+(.+))?$/i;
const BY_COUNT = /^(?:in\s+|with\s+)?(\d+)(?:\s*(?:values|points))?$/i;
const BY_STEP = /^(?:in\s+steps\s+of|steps?(?:\s+of)?|by|every)\s*(.+)$/i;
const EXAMPLES = 'Type a list such as "1, 2, 4", or a range such as "1 to 5, 9 values" or "1 to 5 step 0.5".';

/** Throws, in the words of the setting's control, unless the setting can take the value. */
export type Check = (value: unknown) => void;

const isNumeric = ({ kind }: Setting) => kind.type === "whole" || kind.type === "real";

export function suggestedValues(setting: Setting | undefined): string {
  if (!setting) return "";
  const { kind } = setting;
  if (kind.type === "choice") return kind.choices.map(([id]) => id).join(", ");
  if (kind.type === "flag") return "false, true";
  if (kind.type === "sizes") return "1, 2, 4, 8, 8 8";
  if (!setting.logarithmic) {
    const count = kind.type === "whole" ? Math.min(USUAL_COUNT, kind.max - kind.min + 1) : USUAL_COUNT;
    return typedValues(setting, `${kind.min}..${kind.max}:${count}`);
  }
  const near = [0.25, 0.5, 1, 2, 4].map((factor) => factor * (kind.default || kind.max / 40));
  const allowed = near.map((value) =>
    Math.max(kind.min, Math.min(kind.max, kind.type === "whole" ? Math.round(value) : value)),
  );
  return typedValues(setting, [...new Set(allowed)].join("/"));
}

/** From a plan's spelling. */
export function typedValues(setting: Setting | undefined, spelled: string): string {
  const shown = (text = "") => (setting && isNumeric(setting) ? shownWithUnit(setting, Number(text)) : text);
  const range = /^(.+?)\.\.([^:]+)(?::(\d+))?$/.exec(spelled);
  if (range) return `${shown(range[1])} to ${shown(range[2])}, ${range[3] ?? USUAL_COUNT} values`;
  return spelled.split("/").filter(Boolean).map(shown).join(", ");
}

/** To a plan's spelling. */
export function spelledValues(setting: Setting, typed: string, check: Check): string {
  const text = typed.trim();
  const read = (item: string) => {
    const value = typedValue(setting, item);
    check(value);
    return value;
  };
  if (!isNumeric(setting))
    return text
      .split(/[,;]/)
      .filter((item) => item.trim())
      .map(read)
      .join("/");
  if (!text) throw new Error(`${setting.label} needs values. ${EXAMPLES}`);

  const range = RANGE.exec(text);
  if (range) return spelledRange(setting, Number(read(range[1] ?? "")), Number(read(range[2] ?? "")), range[3]);
  const values = listItems(text).map((item) => Number(read(item)));
  return values.sort((a, b) => a - b).join("/");
}

/** A comma is a decimal comma only where something else parts the values. */
function listItems(text: string): string[] {
  const plain = text.replace(/\s+%/g, "%");
  const hasOtherSeparator = /;|\s/.test(plain);
  return plain.split(hasOtherSeparator ? /[,;]?\s+|;|,$/ : ",").filter(Boolean);
}

function spelledRange(setting: Setting, from: number, to: number, spacing: string | undefined): string {
  if (spacing === undefined) return `${from}..${to}:${USUAL_COUNT}`;
  const count = BY_COUNT.exec(spacing)?.[1];
  if (count) return `${from}..${to}:${typedNumber(count)}`;

  const step = Math.abs(Number(typedValue(setting, BY_STEP.exec(spacing)?.[1] ?? "")) || 0);
  const span = Math.abs(to - from);
  if (!(step > 0)) throw new Error(`"${spacing}" is neither a number of values nor a step. ${EXAMPLES}`);
  if (step > span) throw new Error(`A step of ${shownWithUnit(setting, step)} is longer than the whole range.`);
  // Rounding must not cost the last value: 0.3 / 0.1 is a little under 3.
  const steps = Math.floor(span / step + 1e-9);
  const last = tidy(from + Math.sign(to - from) * steps * step);
  return `${from}..${last}:${steps + 1}`;
}
