/** Settings' values as people type them: in the units that their controls show. */

import { decimalOf, readNumber } from "../files/numbers";
import type { Setting } from "../generated/protocol";

/** Hides the dust that scaling by 100, or adding up steps, leaves. */
export const tidy = (value: number) => Number(value.toPrecision(12));

const factorOf = (setting: Setting | undefined) => (setting?.unit === "%" ? 100 : 1);

/** The number that the text spells, or else the text, for the lab to refuse by name. */
export function typedNumber(typed: string, isWhole = false): number | string {
  const text = typed.trim();
  const decimal = decimalOf(text);
  // 1,200 can only be read one way where it must be whole, and a point is always a decimal point.
  if (decimal === "either" && !isWhole && text.includes(",")) {
    const readings = [readNumber(text, "."), readNumber(text, ",")];
    throw new Error(`${text} could mean ${readings.join(" or ")}. Type one of those.`);
  }
  const number = readNumber(text, decimal === "," ? "," : ".");
  return Number.isNaN(number) ? typed : number;
}

/** A choice may be given by its label, and a number with its unit. */
export function typedValue(setting: Setting | undefined, typed: string): number | string {
  const text = typed.trim();
  const kind = setting?.kind;
  if (kind?.type === "choice")
    return kind.choices.find(([, label]) => label.toLowerCase() === text.toLowerCase())?.[0] ?? text;
  if (kind?.type === "flag" || kind?.type === "sizes") return text;
  const unit = setting?.unit.trim() ?? "";
  const number = typedNumber(unit && text.endsWith(unit) ? text.slice(0, -unit.length) : text, kind?.type === "whole");
  if (typeof number === "string") return text;
  return unit === "%" ? tidy(number / 100) : number;
}

/** Without its unit. */
export function shownValue(setting: Setting | undefined, value: unknown): string {
  if (Array.isArray(value)) return value.join(" ") || "none";
  return String(typeof value === "number" ? tidy(value * factorOf(setting)) : value);
}

/** With a per cent sign if it needs one, since a list of values has no label to give it. */
export const shownWithUnit = (setting: Setting | undefined, value: unknown): string =>
  shownValue(setting, value) + (setting?.unit === "%" ? "%" : "");
