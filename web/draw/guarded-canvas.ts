/**
 * A canvas on which a space is drawn from frame to frame. All that moves passes through here, and so past two guards.
 *
 * A raster that would flash loses its contrast. If the picture as a whole would flash even so, it is slowed.
 */

import type { Raster } from "../generated/protocol";
import type { Point } from "../play/player";
import type { Theme } from "./colours";
import { Crowd } from "./crowd";
import { Dissolve } from "./dissolve";
import { FlashGuard } from "./flash-guard";
import { Palette } from "./palette";
import { ProbePen } from "./probe-pen";
import type { Box, Projection } from "./projection";
import { type Cells, cellsOf, levelAt, RasterPainter } from "./raster";
import { drawSpace } from "./space";

/** What has been given up so as not to flash. */
export type Calming = "contrast" | "pace";

/** Among other marks, a raster that is this thin or this small keeps its contrast, and counts only towards the whole. */
const THIN_PIXELS = 30;
const SMALL_AREA = 100 * 100;

export class GuardedCanvas {
  readonly #context: CanvasRenderingContext2D;
  readonly #guard = new FlashGuard("whole");
  readonly #rasters: { guard: FlashGuard; painter: RasterPainter; calm: number }[] = [];
  readonly #crowd = new Crowd();
  #probes: { size: string; pen: ProbePen } | undefined;
  #dissolve: Dissolve | undefined;

  constructor(context: CanvasRenderingContext2D) {
    this.#context = context;
  }

  /**
   * Fills the canvas, which is taken to measure `size`, and to appear `zoom` times as large.
   * A calmed picture needs further frames to come back.
   */
  draw(projection: Projection, theme: Theme, [width, height]: Point, zoom = 1): Calming | undefined {
    const [context, time, { marks }] = [this.#context, performance.now(), projection.space];
    const isLoneRaster = marks.length === 1 && marks[0]?.kind === "raster";
    const shaded: Cells[] = [];
    const shade = (raster: Raster, box: Box, index: number) =>
      (shaded[index] ??= this.#shade(cellsOf(raster, box, theme), index, theme, zoom, isLoneRaster));

    const crowd = this.#crowd;
    crowd.follow(projection, theme, [width, height, zoom, context.canvas.width, context.canvas.height]);

    let isSlowed = false;
    if (!isLoneRaster) {
      const pen = this.#pen(width, height, zoom);
      const probeRaster = (raster: Raster, box: Box, index: number) => {
        const cells = shade(raster, box, index);
        pen.image(box, (x, y) => cells.palette.pixels[levelAt(cells, x, y)] ?? 0);
      };
      pen.clear(theme.paper);
      drawSpace({ context: pen, projection, theme }, probeRaster, { marks: crowd.marks, draw: () => crowd.probe(pen) });
      isSlowed = this.#guard.calm(width * zoom, height * zoom, pen.luminanceAt, time) > 0;
    }
    if (!isSlowed || !this.#dissolve?.fits(context.canvas))
      this.#dissolve = isSlowed ? new Dissolve(context.canvas) : undefined;

    const draw = (context: CanvasRenderingContext2D) => {
      const paintRaster = (raster: Raster, box: Box, index: number) => {
        const cells = shade(raster, box, index);
        this.#rasters[index]?.painter.paint(context, cells);
      };
      drawSpace({ context, projection, theme }, paintRaster, { marks: crowd.marks, draw: () => crowd.paint(context) });
    };
    context.setTransform(context.canvas.width / width, 0, 0, context.canvas.height / height, 0, 0);
    context.clearRect(0, 0, width, height);
    if (this.#dissolve) this.#dissolve.show(context, time, draw);
    else draw(context);
    this.#rasters.length = shaded.length;
    return isSlowed ? "pace" : this.#rasters.some(({ calm }) => calm > 0) ? "contrast" : undefined;
  }

  #pen(...size: [width: number, height: number, zoom: number]): ProbePen {
    if (this.#probes?.size !== size.join()) this.#probes = { size: size.join(), pen: new ProbePen(...size) };
    return this.#probes.pen;
  }

  #shade(cells: Cells, index: number, theme: Theme, zoom: number, isAlone: boolean): Cells {
    this.#rasters[index] ??= { guard: new FlashGuard("raster"), painter: new RasterPainter(), calm: 0 };
    const [own, { raster, box, palette }] = [this.#rasters[index], cells];
    const [width, height] = [box.width * zoom, box.height * zoom];
    const isSlight = !isAlone && (height <= THIN_PIXELS || width * height <= SMALL_AREA);
    const luminanceAt = (x: number, y: number) => palette.luminances[levelAt(cells, x, y)] ?? 0;
    const calm = isSlight ? 0 : own.guard.calm(width, height, luminanceAt, performance.now());
    // The swings that a raster has just been calmed for must not slow the whole as well.
    if (calm > 0 && own.calm === 0) this.#guard.forget();
    own.calm = calm;
    return calm > 0 ? { ...cells, palette: Palette.of(raster.scale, theme, calm) } : cells;
  }
}
