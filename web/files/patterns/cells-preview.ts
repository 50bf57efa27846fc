/** The preview of a pattern as the cells of an automaton, which may have many states. */

import { html, nothing } from "lit";
import type { Theme } from "../../draw/colours";
import { picture } from "../../draw/space-element";
import type { FileKind, Raster } from "../../generated/protocol";
import { messageOf } from "../../lab/problem";
import type { Picture } from "../picture";
import type { Offer, Preview, Shown } from "../preview";
import { plainText } from "../text";
import { MAX_SIDE, patternOf, readPatterns } from "./patterns";
import { isRle, readRle, type StateGrid } from "./rle";

type Kind = Extract<FileKind, { type: "cells" }>;

const PLACE = "Place in the middle";
const FIT = "Use as the whole grid";

const states = (pattern: number[]) => Uint8Array.from(pattern, (cell) => Number(cell > 0));

function readGrid(content: string | Picture, kind: Kind): StateGrid {
  if (typeof content !== "string") {
    const scale = Math.min(1, MAX_SIDE / Math.max(content.width, content.height));
    const width = Math.max(1, Math.round(scale * content.width));
    const height = Math.max(1, Math.round(scale * content.height));
    return { width, height, cells: states(patternOf(content, width, height, {})) };
  }
  const text = plainText(content);
  if (isRle(text)) return readRle(text, kind.maxSide);
  const { width, height, patterns } = readPatterns(text, {});
  if (patterns.length > 1) throw new Error(`This text holds ${patterns.length} patterns, and a grid takes one.`);
  return { width, height, cells: states(patterns[0] ?? []) };
}

function centred(grid: StateGrid, width: number, height: number): StateGrid {
  const cells = new Uint8Array(width * height);
  const left = Math.floor((width - grid.width) / 2);
  const top = Math.floor((height - grid.height) / 2);
  for (let row = 0; row < grid.height; row++)
    cells.set(grid.cells.subarray(row * grid.width, (row + 1) * grid.width), (top + row) * width + left);
  return { width, height, cells };
}

export class CellsPreview implements Preview {
  readonly #shown: Shown;

  constructor(kind: Kind, content: string | Picture, theme: Theme) {
    try {
      this.#shown = shownGrid(readGrid(content, kind), kind, theme);
    } catch (error) {
      this.#shown = { body: nothing, problem: messageOf(error), offers: [{ label: FIT }] };
    }
  }

  show(): Shown {
    return this.#shown;
  }
}

function shownGrid(grid: StateGrid, kind: Kind, theme: Theme): Shown {
  const needed = 1 + grid.cells.reduce((highest, state) => Math.max(highest, state), 0);
  if (needed > kind.maxStates)
    throw new Error(`This pattern has ${needed} states, and the limit is ${kind.maxStates}.`);
  const states = Math.max(needed, kind.states);
  const offer = (label: string, arranged: () => StateGrid): Offer => ({
    label,
    edit: () => {
      const { width, height, cells } = arranged();
      return { act: "cells", value: { width, height, states, cells } };
    },
  });
  const offers = [offer(FIT, () => grid)];
  if (grid.width <= kind.width && grid.height <= kind.height)
    offers.push(offer(PLACE, () => centred(grid, kind.width, kind.height)));
  // A glider wants room, and a pattern as large as half the grid is a grid of its own.
  if (2 * grid.width * grid.height < kind.width * kind.height) offers.reverse();
  const raster: Raster = {
    columns: grid.width,
    rows: grid.height,
    area: null,
    texture: "squares",
    scale: { type: "cycle", states },
    values: { bytes: grid.cells },
  };
  const moreStates = states > kind.states ? ` States becomes ${states}.` : "";
  const body = html`<ul class="cards"><li><span class="picture">${picture(raster, theme)}</span><span class="name">${grid.name}</span></li></ul>
    <p role="status">A pattern of ${grid.width}×${grid.height}. The grid is now ${kind.width}×${kind.height}.${moreStates} It runs under this experiment's rule, not under one that the file names.</p>`;
  return { body, offers };
}
