/** Between a panel's coordinates and CSS pixels on its canvas. */

import { doubles } from "../engine/bytes";
import type { Axis, Space } from "../generated/protocol";
import type { Point } from "../play/player";
import { numberWidth } from "./ticks";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Room for tick labels. */
const GUTTER = { left: 38, right: 12, top: 7, bottom: 33 };

function gutterOf({ x, y }: Space): typeof GUTTER {
  if (x.label === null) return { left: 0, right: 0, top: 0, bottom: 0 };
  // Up to six letters can be squeezed into the usual room.
  const needed = numberWidth(y);
  return needed > 40 ? { ...GUTTER, left: Math.ceil(needed) + 5 } : GUTTER;
}

function share({ from, to, log }: Axis, value: number): number {
  return log ? Math.log(value / from) / Math.log(to / from) : (value - from) / (to - from);
}

export function valueAt({ from, to, log }: Axis, share: number): number {
  return log ? from * (to / from) ** share : from + (to - from) * share;
}

export class Projection {
  readonly space: Space;
  readonly box: Box;

  /** A space with an aspect is centred at the largest size that fits in the room, which begins at `corner`. */
  constructor(space: Space, width: number, height: number, corner: Point = [0, 0]) {
    const gutter = gutterOf(space);
    const [across, down] = [width - gutter.left - gutter.right, height - gutter.top - gutter.bottom];
    const wide = Math.max(1, Math.round(space.aspect ? Math.min(across, down * space.aspect) : across));
    const high = Math.max(1, Math.round(space.aspect ? Math.min(down, across / space.aspect) : down));
    const [left, top] = [gutter.left + (across - wide) / 2, gutter.top + (down - high) / 2];
    this.space = space;
    this.box = { left: Math.round(corner[0] + left), top: Math.round(corner[1] + top), width: wide, height: high };
  }

  x(value: number): number {
    return this.box.left + this.box.width * share(this.space.x, value);
  }

  y(value: number): number {
    return this.box.top + this.box.height * (1 - share(this.space.y, value));
  }

  /** The pixels in a distance along the x axis. */
  length(distance: number): number {
    return (distance * this.box.width) / Math.abs(this.space.x.to - this.space.x.from);
  }

  pixel([x, y]: Point): Point {
    return [this.x(x), this.y(y)];
  }

  /** The pixels of points that are given as x, y, x, y, … */
  pixels(bytes: Uint8Array): Point[] {
    const numbers = doubles(bytes);
    const pixels: Point[] = [];
    for (let at = 0; at < numbers.length; at += 2)
      pixels.push([this.x(numbers[at] ?? 0), this.y(numbers[at + 1] ?? 0)]);
    return pixels;
  }

  /** With no more decimals than a pixel can tell apart, which keeps links short. It rounds down, so cells are kept. */
  point([x, y]: Point): Point {
    const rounded = (axis: Axis, share: number, pixels: number) => {
      const factor = 10 ** Math.max(0, Math.ceil(Math.log10(pixels / Math.abs(axis.to - axis.from))));
      return Math.floor(valueAt(axis, share) * factor) / factor;
    };
    const { left, top, width, height } = this.box;
    return [rounded(this.space.x, (x - left) / width, width), rounded(this.space.y, 1 - (y - top) / height, height)];
  }

  contains([x, y]: Point, margin = 0): boolean {
    const { left, top, width, height } = this.box;
    return x >= left - margin && x < left + width + margin && y >= top - margin && y < top + height + margin;
  }

  area([left, top, right, bottom]: [number, number, number, number]): Box {
    const [x, y] = this.pixel([left, top]);
    return { left: x, top: y, width: this.x(right) - x, height: this.y(bottom) - y };
  }
}
