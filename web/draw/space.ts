/** Draws a whole space: on screen, for the flash guard and for files alike. */

import type { Mark, Raster, Space } from "../generated/protocol";
import { drawAxes } from "./axes";
import { drawMark } from "./marks";
import type { Box } from "./projection";
import { font, type Surface } from "./surface";

/** Marks in a row that `draw` has a quicker way to draw. */
export interface Shortcut {
  marks: Mark[];
  draw(): void;
}

/** `drawRaster` also gets the raster's place among the space's rasters. */
export function drawSpace(
  surface: Surface,
  drawRaster: (raster: Raster, box: Box, index: number) => void,
  shortcut?: Shortcut,
): void {
  const { context, projection } = surface;
  const { marks, x } = projection.space;
  // Setting a font is slow, and a card has no text.
  if (marks.length > 1 || x.label !== null)
    Object.assign(context, { font: font(11), textAlign: "center", textBaseline: "middle" });
  drawAxes(surface);
  let rasters = 0;
  for (const mark of marks) {
    if (mark.kind === "raster") drawRaster(mark, mark.area ? projection.area(mark.area) : projection.box, rasters++);
    else if (mark === shortcut?.marks[0]) shortcut.draw();
    else if (!shortcut?.marks.includes(mark)) drawMark(surface, mark);
  }
}

/** A raster on its own. */
export function spaceOf(raster: Raster): Space {
  const axis = { from: 0, to: 1, label: null, log: false, names: [], dateLength: null };
  const marks = [{ kind: "raster" as const, ...raster }];
  return {
    x: axis,
    y: axis,
    aspect: raster.columns / raster.rows,
    marks,
    tools: [],
    inspectsFirst: false,
    cursor: null,
    key: null,
  };
}
