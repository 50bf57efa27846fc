/**
 * Works out the colour that a drawing has at the flash guard's probes.
 *
 * Reading the canvas instead would stall the graphics card in every frame, and some browsers answer with noise.
 */

import type { Point } from "../play/player";
import { fromCss, type Rgb } from "./colours";
import { probeGrid, probePlace } from "./flash-guard";
import { apart, type Bounds, boundsOf, distanceToSegment, insideTest } from "./geometry";
import { luminance } from "./palette";
import { type Pen, Tracer } from "./pen";
import type { Box } from "./projection";

/** The share of its box that a line of text inks. */
const TEXT_INK = 0.25;

export class ProbePen extends Tracer implements Pen {
  readonly #columns: number;
  readonly #rows: number;
  readonly #cell: Point;
  readonly #places: Point[];
  readonly #colours: Uint8ClampedArray;
  /** How much of each probe the present shape covers. */
  readonly #covered = new Map<number, number>();
  #recording: number[] | undefined;

  /** `zoom` is the size on screen of one of the picture's pixels. */
  constructor(width: number, height: number, zoom: number) {
    super();
    const [columns, rows] = probeGrid(width * zoom, height * zoom);
    [this.#columns, this.#rows, this.#cell] = [columns, rows, [width / columns, height / rows]];
    this.#places = Array.from({ length: columns * rows }, (_, probe) => {
      const [x, y] = probePlace(probe % columns, Math.floor(probe / columns));
      return [x * this.#cell[0], y * this.#cell[1]];
    });
    this.#colours = new Uint8ClampedArray(4 * columns * rows);
  }

  clear(paper: Rgb): void {
    this.#colours.set(paper);
    for (let done = 4; done < this.#colours.length; done *= 2) this.#colours.copyWithin(done, 0, done);
  }

  /** Takes shares of the width and height. */
  readonly luminanceAt = (x: number, y: number): number => {
    const at = 4 * (Math.floor(y * this.#rows) * this.#columns + Math.floor(x * this.#columns));
    return luminance(this.#colours[at] ?? 0, this.#colours[at + 1] ?? 0, this.#colours[at + 2] ?? 0);
  };

  /** `pixelAt` takes shares of the box, and gives the four bytes of a pixel. */
  image({ left, top, width, height }: Box, pixelAt: (x: number, y: number) => number): void {
    this.#visit(
      boundsOf([
        [left, top],
        [left + width, top + height],
      ]),
      0,
      (x, y, probe) => {
        const pixel = pixelAt((x - left) / width, (y - top) / height);
        this.#blend(probe, pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255, (pixel >>> 24) / 255);
      },
    );
  }

  /** Returns what `draw` does to the probes, for `replay`. */
  record(draw: () => void): number[] {
    const blends: number[] = [];
    this.#recording = blends;
    draw();
    this.#recording = undefined;
    return blends;
  }

  replay(blends: number[]): void {
    const at = (index: number) => blends[index] ?? 0;
    for (let blend = 0; blend < blends.length; blend += 5)
      this.#blend(at(blend), at(blend + 1), at(blend + 2), at(blend + 3), at(blend + 4));
  }

  fill(): void {
    for (const { points, circle } of this.path) {
      if (circle)
        this.#cover(
          boundsOf([circle.centre]),
          circle.radius,
          (x, y) => circle.radius + 0.5 - apart([x, y], circle.centre),
        );
      else {
        const isInside = insideTest(points);
        this.#cover(boundsOf(points), 0, (x, y) => Number(isInside(x, y)));
      }
    }
    this.#ink(this.fillStyle);
  }

  stroke(): void {
    const reach = this.lineWidth / 2 + 0.5;
    const [dash = 1, gap = 0] = this.dashes;
    for (const { points, circle, isClosed } of this.path) {
      if (circle) {
        const { centre, radius } = circle;
        this.#cover(boundsOf([centre]), radius + reach, (x, y) => reach - Math.abs(apart([x, y], centre) - radius));
      }
      let [from, gone] = [isClosed ? points.at(-1) : undefined, 0];
      for (const to of points) {
        const start = from;
        from = to;
        if (!start) continue;
        this.#cover(boundsOf([start, to]), reach, (x, y) => {
          const cover = reach - distanceToSegment(x, y, start, to);
          return cover > 0 && gap > 0 && (gone + apart(start, [x, y])) % (dash + gap) > dash ? 0 : cover;
        });
        if (gap > 0) gone += apart(start, to);
      }
    }
    this.#ink(this.strokeStyle);
  }

  /** Letters are taken as a scatter of ink that changes with the text. */
  fillText(text: string, x: number, y: number): void {
    const seed = [...text].reduce((seed, letter) => (31 * seed + letter.charCodeAt(0)) % 9973, 0);
    const isInked = (x: number, y: number) => (seed * 0.618 * (x + y)) % 1 < TEXT_INK;
    this.#cover(this.#textBounds(text, x, y), 0, (x, y) => Number(isInked(x, y)));
    this.#ink(this.fillStyle);
  }

  strokeText(text: string, x: number, y: number): void {
    this.#cover(this.#textBounds(text, x, y), this.lineWidth / 2, () => 1);
    this.#ink(this.strokeStyle);
  }

  #textBounds(text: string, x: number, y: number): Bounds {
    const [width, half] = [0.55 * this.fontSize * text.length, 0.37 * this.fontSize];
    const left = x - width * (this.textAlign === "center" ? 0.5 : Number(this.textAlign === "right"));
    return [left, y - half, left + width, y + half];
  }

  #visit(bounds: Bounds, margin: number, visit: (x: number, y: number, probe: number) => void): void {
    const left = Math.max(bounds[0] - margin, this.bounds[0], 0);
    const top = Math.max(bounds[1] - margin, this.bounds[1], 0);
    const right = Math.min(bounds[2] + margin, this.bounds[2]);
    const bottom = Math.min(bounds[3] + margin, this.bounds[3]);
    const lastColumn = Math.min(this.#columns - 1, right / this.#cell[0]);
    const lastRow = Math.min(this.#rows - 1, bottom / this.#cell[1]);
    for (let row = Math.floor(top / this.#cell[1]); row <= lastRow; row++) {
      for (let column = Math.floor(left / this.#cell[0]); column <= lastColumn; column++) {
        const probe = row * this.#columns + column;
        const place = this.#places[probe];
        if (place && place[0] >= left && place[0] < right && place[1] >= top && place[1] < bottom)
          visit(place[0], place[1], probe);
      }
    }
  }

  #cover(bounds: Bounds, margin: number, coverAt: (x: number, y: number) => number): void {
    this.#visit(bounds, margin, (x, y, probe) => {
      const cover = Math.min(1, coverAt(x, y));
      if (cover > 0 && cover > (this.#covered.get(probe) ?? 0)) this.#covered.set(probe, cover);
    });
  }

  #ink(style: Pen["fillStyle"]): void {
    if (this.#covered.size === 0) return;
    const [red, green, blue, opacity] = fromCss(String(style));
    for (const [probe, cover] of this.#covered) this.#blend(probe, red, green, blue, cover * opacity);
    this.#covered.clear();
  }

  #blend(probe: number, red: number, green: number, blue: number, share: number): void {
    this.#recording?.push(probe, red, green, blue, share);
    const [colours, at] = [this.#colours, 4 * probe];
    colours[at] = (colours[at] ?? 0) * (1 - share) + red * share;
    colours[at + 1] = (colours[at + 1] ?? 0) * (1 - share) + green * share;
    colours[at + 2] = (colours[at + 2] ?? 0) * (1 - share) + blue * share;
  }
}
