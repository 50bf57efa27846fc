/** Draws rasters. */

import { singles } from "../engine/bytes";
import type { Raster } from "../generated/protocol";
import { EMPTY, type Theme } from "./colours";
import { Palette } from "./palette";
import type { RasterPen } from "./pen";
import type { Box } from "./projection";
import { stipple } from "./stipple";
import { newContext } from "./surface";

/** Cells at least this wide are drawn as shapes with gaps between them. */
const SHAPE_PIXELS = 6.5;
/** The level of zero on a sign scale, and the first below it that can be told from it. */
const [ZERO, NEGATIVE] = [127, 115];
const HEX_PITCH = Math.sqrt(3) / 2;
const HEX_CORNERS = [0, 1, 2, 3, 4, 5].map((corner) => (corner * Math.PI) / 3);

function levelsOf({ values, scale }: Raster): Uint8Array {
  if ("bytes" in values) return values.bytes;
  const numbers = singles(values.singles);
  const limit = (scale.type === "sign" && scale.limit) || 1;
  const [low, high] = "low" in scale ? [scale.low, scale.high] : [-limit, limit];
  const count = scale.type === "ramp" ? scale.bands : EMPTY;
  const [levels, factor] = [new Uint8Array(numbers.length), count / (high - low)];
  for (let cell = 0; cell < numbers.length; cell++) {
    const level = ((numbers[cell] ?? 0) - low) * factor;
    levels[cell] = Number.isFinite(level) ? Math.max(0, Math.min(count - 1, level)) : EMPTY;
  }
  return levels;
}

/** A raster that is ready to be painted. */
export interface Cells {
  raster: Raster;
  levels: Uint8Array;
  palette: Palette;
  box: Box;
}

export function cellsOf(raster: Raster, box: Box, theme: Theme): Cells {
  return { raster, levels: levelsOf(raster), palette: Palette.of(raster.scale, theme), box };
}

/** Takes shares of the width and height. */
export function levelAt({ raster, levels }: Cells, x: number, y: number): number {
  return levels[Math.floor(y * raster.rows) * raster.columns + Math.floor(x * raster.columns)] ?? 0;
}

/** Keeps its image from one frame to the next. */
export class RasterPainter {
  #image: { context: CanvasRenderingContext2D; data: ImageData } | undefined;

  paint(context: RasterPen, cells: Cells): void {
    const { columns, rows, scale, texture } = cells.raster;
    const { left, top, width, height } = cells.box;
    const isSquare = texture === "squares" && scale.type !== "grey" && Math.abs(width / columns - height / rows) < 1;
    const hasShapes = (isSquare || texture === "hexagons") && width / columns >= SHAPE_PIXELS;
    if (hasShapes) paintShapes(context, cells);
    else this.#paintPixels(context, cells);
    if (scale.type !== "sign" || (hasShapes && isSquare)) return;
    const isNegative = (x: number, y: number) => levelAt(cells, (x - left) / width, (y - top) / height) <= NEGATIVE;
    stipple(context, [left, top, left + width, top + height], cells.palette.styles[ZERO] ?? "", isNegative);
  }

  #paintPixels(context: RasterPen, { raster, levels, palette, box }: Cells): void {
    const { columns, rows, texture } = raster;
    const devicePixels = (box.width * context.getTransform().a) / columns;
    // Cells that the screen could not show are skipped. Small hexagons become bricks, two pixels wide.
    const skip = Math.max(1, Math.round(1 / devicePixels));
    const brick = texture === "hexagons" && devicePixels >= 1.5 ? 1 : 0;
    const [width, height] = [brick ? 2 * columns + 1 : Math.ceil(columns / skip), Math.ceil(rows / skip)];
    if (this.#image?.data.width !== width || this.#image.data.height !== height) {
      const context = newContext(width, height);
      this.#image = { context, data: context.createImageData(width, height) };
    }
    const [pixels, colours] = [new Uint32Array(this.#image.data.data.buffer), palette.pixels];
    for (let y = 0; y < height; y++) {
      const [from, to] = [y * skip * columns, y * width + (y & brick)];
      for (let x = 0; x < width - brick; x++) pixels[to + x] = colours[levels[from + (x >> brick) * skip] ?? 0] ?? 0;
    }
    this.#image.context.putImageData(this.#image.data, 0, 0);
    context.imageSmoothingEnabled = texture === "smooth" || (devicePixels < 2 && !Number.isInteger(devicePixels));
    context.drawImage(this.#image.context.canvas, box.left, box.top, box.width, box.height);
  }
}

function paintShapes(context: RasterPen, { raster, levels, palette, box }: Cells): void {
  const { columns, scale } = raster;
  const isHex = raster.texture === "hexagons";
  const size = box.width / (columns + (isHex ? 0.5 : 0));
  const half = (size - Math.max(0.6, size * 0.07)) / 2;
  const radius = half / HEX_PITCH;
  const corners = HEX_CORNERS.map((angle) => [radius * Math.sin(angle), radius * Math.cos(angle)] as const);
  const [top, pitch] = isHex ? [size / HEX_PITCH / 2, size * HEX_PITCH] : [size / 2, box.height / raster.rows];
  // Shape repeats what colour says: negative weights are round, and unknown units are dots.
  const dot = (level: number) =>
    scale.type === "sign" && level < ZERO ? half : scale.type === "spin" && level === 1 ? half / 3 : 0;
  levels.forEach((level, cell) => {
    const style = palette.styles[level];
    if (!style) return;
    const row = Math.floor(cell / columns);
    const [x, y] = [box.left + ((cell % columns) + (isHex && row % 2 ? 1 : 0.5)) * size, box.top + top + row * pitch];
    if (cell === 0 || level !== levels[cell - 1]) context.fillStyle = style;
    context.beginPath();
    if (isHex) for (const [across, down] of corners) context.lineTo(x + across, y + down);
    else if (dot(level)) context.arc(x, y, dot(level), 0, 2 * Math.PI);
    else context.roundRect(x - half, y - half, 2 * half, 2 * half, size * 0.14);
    context.fill();
  });
}
