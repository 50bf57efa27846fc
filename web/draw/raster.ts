/** Draws one raster mark from frame to frame. Every raster passes through here, and so through the flash guard. */

import type { Raster } from "../generated/protocol";
import { EMPTY, type Theme } from "./colours";
import { FlashGuard } from "./flash-guard";
import { Palette } from "./palette";
import type { Box } from "./projection";

/** Cells at least this wide are drawn as shapes with gaps between them. */
const SHAPE_PIXELS = 6.5;
/** Even two strips this thin cover less than the area that may flash. */
const THIN_PIXELS = 30;
const HEX_PITCH = Math.sqrt(3) / 2;
const HEX_CORNERS = [0, 1, 2, 3, 4, 5].map((corner) => (corner * Math.PI) / 3);

function levelsOf({ values, scale }: Raster): Uint8Array {
  if ("bytes" in values) return values.bytes;
  const singles = new Float32Array(values.singles.buffer, values.singles.byteOffset, values.singles.length / 4);
  const limit = (scale.type === "sign" && scale.limit) || 1;
  const [low, high] = "low" in scale ? [scale.low, scale.high] : [-limit, limit];
  const count = scale.type === "ramp" ? scale.bands : EMPTY;
  const [levels, factor] = [new Uint8Array(singles.length), count / (high - low)];
  for (let cell = 0; cell < singles.length; cell++) {
    const level = ((singles[cell] ?? 0) - low) * factor;
    levels[cell] = Number.isFinite(level) ? Math.max(0, Math.min(count - 1, level)) : EMPTY;
  }
  return levels;
}

export class RasterPainter {
  readonly #guard = new FlashGuard();
  #image: { context: CanvasRenderingContext2D; data: ImageData } | undefined;

  /** Returns whether the colours were calmed, in which case they need further frames to ease back. */
  paint(context: CanvasRenderingContext2D, raster: Raster, box: Box, theme: Theme): boolean {
    const { columns, rows, scale, texture } = raster;
    const [levels, { luminances }] = [levelsOf(raster), Palette.of(scale, theme)];
    const luminanceAt = (x: number, y: number) =>
      luminances[levels[Math.floor(y * rows) * columns + Math.floor(x * columns)] ?? 0] ?? 0;
    const isThin = rows === 1 && box.height <= THIN_PIXELS && box.width > 5 * box.height;
    const calm = isThin ? 0 : this.#guard.calm(box.width, box.height, luminanceAt, performance.now());
    const palette = Palette.of(scale, theme, calm);
    const cell = [box.width / columns, box.height / rows] as const;
    const hasShapes =
      texture === "hexagons" || (texture === "squares" && scale.type !== "grey" && Math.abs(cell[0] - cell[1]) < 1);
    if (hasShapes && cell[0] >= SHAPE_PIXELS) paintShapes(context, raster, levels, palette, box);
    else this.#paintPixels(context, raster, levels, palette, box);
    return calm > 0;
  }

  #paintPixels(
    context: CanvasRenderingContext2D,
    raster: Raster,
    levels: Uint8Array,
    palette: Palette,
    box: Box,
  ): void {
    const { columns, rows, texture } = raster;
    const devicePixels = (box.width * context.getTransform().a) / columns;
    // Cells that the screen could not show are skipped. Small hexagons become bricks, two pixels wide.
    const skip = Math.max(1, Math.round(1 / devicePixels));
    const brick = texture === "hexagons" && devicePixels >= 1.5 ? 1 : 0;
    const [width, height] = [brick ? 2 * columns + 1 : Math.ceil(columns / skip), Math.ceil(rows / skip)];
    if (this.#image?.data.width !== width || this.#image.data.height !== height) {
      const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
      if (!context) return;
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

function paintShapes(
  context: CanvasRenderingContext2D,
  raster: Raster,
  levels: Uint8Array,
  palette: Palette,
  box: Box,
) {
  const { columns, scale } = raster;
  const isHex = raster.texture === "hexagons";
  const size = box.width / (columns + (isHex ? 0.5 : 0));
  const half = (size - Math.max(0.6, size * 0.07)) / 2;
  const radius = half / HEX_PITCH;
  const corners = HEX_CORNERS.map((angle) => [radius * Math.sin(angle), radius * Math.cos(angle)] as const);
  const [top, pitch] = isHex ? [size / HEX_PITCH / 2, size * HEX_PITCH] : [size / 2, box.height / raster.rows];
  // Shape repeats what colour says: negative weights are round, and unknown units are dots.
  const dot = (level: number) =>
    scale.type === "sign" && level < 127 ? half : scale.type === "spin" && level === 1 ? half / 3 : 0;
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
