/**
 * Keeps a picture within three flashes a second (WCAG 2.3.1), whatever the model does.
 *
 * Probes follow the luminance that would be shown. When enough of them, close together, swing too often, the picture
 * is calmed before that swing is drawn, and it eases back once they stop.
 */

import { mean } from "d3-array";

/** The standard allows six swings of 0.1 in a second, and more than that on a quarter of any 341×256 px. */
const TOO_MANY_SWINGS = 7;
const FIELD = [341, 256] as const;
/**
 * These leave room for sampling error and for the calming itself. A raster is guarded more strictly than the whole
 * picture, so that its gentler remedy comes first. Among other marks, one small shape would swing its tile's mean and
 * be taken for the whole tile. Calm begins above `share`, and lasts down to `release`.
 */
const LIMITS = {
  raster: {
    swing: 0.08,
    swings: 5,
    share: 0.17,
    release: 0.17,
    countsTileMeans: true,
    remembers: false,
    fit: Math.floor,
  },
  whole: {
    swing: 0.095,
    swings: 5,
    share: 0.22,
    release: 0.12,
    countsTileMeans: false,
    remembers: true,
    fit: Math.round,
  },
};
type Limits = (typeof LIMITS)[keyof typeof LIMITS];
/** A flailing line flashes now here and now there, so places that passed the limit are also added up over time. */
const MEMORY = { milliseconds: 2500, share: 0.19 };
const TILE_PIXELS = 70;
const MAX_TILES = 10;
const PROBES_ACROSS = 6;
const EASE_MS = 700;

/** The columns and rows of probes on a picture of this size. Each cell of that grid has one. */
export function probeGrid(width: number, height: number): [number, number] {
  const count = (pixels: number) => PROBES_ACROSS * Math.max(1, Math.min(MAX_TILES, Math.ceil(pixels / TILE_PIXELS)));
  return [count(width), count(height)];
}

/** Where a cell's probe lies, in cells. An irrational jitter keeps the probes out of step with any periodic pattern. */
export function probePlace(column: number, row: number): [number, number] {
  const index = (row % PROBES_ACROSS) * PROBES_ACROSS + (column % PROBES_ACROSS);
  const jitter = (rate: number, across: number) =>
    (index * rate + Math.floor(across / PROBES_ACROSS) * 0.618 + 1e-6) % 1;
  return [column + jitter(0.755, row), row + jitter(0.57, column)];
}

/** One luminance over time. */
class Probe {
  #extreme = Number.NaN;
  #direction = 0;
  /** When it last passed the standard's limit. */
  exceededAt = Number.NEGATIVE_INFINITY;
  #flashesUntil = Number.NEGATIVE_INFINITY;
  #exceedsUntil = Number.NEGATIVE_INFINITY;
  readonly #swings: number[] = [];

  /** Returns whether it is flashing. */
  follow(luminance: number, time: number, { swing, swings }: Limits): boolean {
    const change = luminance - this.#extreme;
    if (Number.isNaN(change) || change * this.#direction > 0) {
      this.#extreme = luminance;
    } else if (Math.abs(change) >= swing) {
      this.#extreme = luminance;
      this.#direction = Math.sign(change);
      if (this.#swings.push(time) > TOO_MANY_SWINGS) this.#swings.shift();
      const secondAfter = (count: number) => (this.#swings.at(-count) ?? Number.NEGATIVE_INFINITY) + 1000;
      [this.#flashesUntil, this.#exceedsUntil] = [secondAfter(swings), secondAfter(TOO_MANY_SWINGS)];
    }
    if (time < this.#exceedsUntil) this.exceededAt = time;
    return time < this.#flashesUntil;
  }
}

class Tile {
  /** The mean luminance when it was last looked at. */
  luminance = 0;
  /** The share of its probes that have passed the limit lately. */
  exceeded = 0;
  /** Its mean can flash even where no single cell does. */
  readonly #mean = new Probe();
  readonly #probes: { x: number; y: number; probe: Probe }[];

  constructor(column: number, row: number, across: number, down: number) {
    this.#probes = Array.from({ length: PROBES_ACROSS ** 2 }, (_, index) => {
      const [x, y] = probePlace(
        column * PROBES_ACROSS + (index % PROBES_ACROSS),
        row * PROBES_ACROSS + Math.floor(index / PROBES_ACROSS),
      );
      return { x: x / PROBES_ACROSS / across, y: y / PROBES_ACROSS / down, probe: new Probe() };
    });
  }

  flashingShare(luminanceAt: (x: number, y: number) => number, time: number, limits: Limits): number {
    let [total, flashing, exceeded] = [0, 0, 0];
    for (const { x, y, probe } of this.#probes) {
      const luminance = luminanceAt(x, y);
      total += luminance;
      if (probe.follow(luminance, time, limits)) flashing++;
      if (time - probe.exceededAt < MEMORY.milliseconds) exceeded++;
    }
    this.exceeded = exceeded / this.#probes.length;
    this.luminance = total / this.#probes.length;
    return limits.countsTileMeans && this.#mean.follow(this.luminance, time, limits)
      ? 1
      : flashing / this.#probes.length;
  }
}

export class FlashGuard {
  readonly #limits: Limits;
  #mean = new Probe();
  #tiles: Tile[][] = [];
  #flashedAt = Number.NEGATIVE_INFINITY;

  constructor(kind: keyof typeof LIMITS) {
    this.#limits = LIMITS[kind];
  }

  forget(): void {
    this.#tiles = [];
    this.#mean = new Probe();
  }

  /** How calm the picture must be, from 0 to 1. `luminanceAt` takes shares of the picture's width and height. */
  calm(width: number, height: number, luminanceAt: (x: number, y: number) => number, time: number): number {
    const [across = 1, down = 1] = probeGrid(width, height).map((probes) => probes / PROBES_ACROSS);
    if (this.#tiles.length !== down || this.#tiles[0]?.length !== across) {
      const row = (row: number) => Array.from({ length: across }, (_, column) => new Tile(column, row, across, down));
      this.#tiles = Array.from({ length: down }, (_, index) => row(index));
    }
    const shares = this.#tiles.map((row) => row.map((tile) => tile.flashingShare(luminanceAt, time, this.#limits)));
    if (this.#mean.follow(mean(this.#tiles.flat(), (tile) => tile.luminance) ?? 0, time, this.#limits))
      this.#flashedAt = time;
    const span = (field: number, pixels: number, tiles: number) =>
      Math.max(1, Math.min(tiles, this.#limits.fit((field / pixels) * tiles)));
    const [wide, high] = [span(FIELD[0], width, across), span(FIELD[1], height, down)];
    const allowed = time - this.#flashedAt < EASE_MS ? this.#limits.release : this.#limits.share;
    for (let top = 0; top + high <= down; top++) {
      for (let left = 0; left + wide <= across; left++) {
        let [total, exceeded] = [0, 0];
        for (let index = 0; index < wide * high; index++) {
          const [row, column] = [top + Math.floor(index / wide), left + (index % wide)];
          total += shares[row]?.[column] ?? 0;
          exceeded += this.#tiles[row]?.[column]?.exceeded ?? 0;
        }
        if (total > allowed * wide * high || (this.#limits.remembers && exceeded > MEMORY.share * wide * high))
          this.#flashedAt = time;
      }
    }
    // Full calm lasts a while after the last flash, so that a borderline run does not pulse.
    return Math.max(0, Math.min(1, 1.5 - (time - this.#flashedAt) / EASE_MS));
  }
}
