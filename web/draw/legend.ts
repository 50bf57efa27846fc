/** What a space's legend lists, in the page and in saved pictures. */

import type { Line, Points, Space } from "../generated/protocol";
import { levelColours, type Rgb, type Theme } from "./colours";

export type Entry = ({ kind: "line" } & Line) | ({ kind: "points" } & Points);

export interface Key {
  ends: [string, string];
  colours: Rgb[];
  /** Whether the lower half is negative, and so dotted or round in the picture. */
  isSigned: boolean;
}

/** The title names a single line well enough. */
export function legendEntries({ marks }: Space): Entry[] {
  const named = marks.filter((mark) => mark.kind === "line" || mark.kind === "points").filter((mark) => mark.label);
  const lines = named.filter((mark) => mark.kind === "line").length;
  return named.filter((mark) => mark.kind === "points" || lines > 1);
}

export function legendKey({ marks, key }: Space, theme: Theme): Key | undefined {
  if (!key) return undefined;
  const scale = marks.find((mark) => mark.kind === "raster")?.scale;
  const all = scale ? levelColours(scale, theme) : [];
  const colours = all.filter((_, level) =>
    scale?.type === "wheel" ? level % 15 === 14 : level % Math.ceil(all.length / 32) === 0,
  );
  return { ends: key, colours, isSigned: scale?.type === "sign" };
}
