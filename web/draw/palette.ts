/** A scale's colours in the forms that rasters are drawn with. */

import type { Scale } from "../generated/protocol";
import { css, EMPTY, levelColours, mix, type Rgb, type Theme } from "./colours";

/** Calmed colours keep their hue, but all lie within this band of luminance, which is too narrow to flash. */
const CALM_FLOOR = 0.22;
const CALM_RANGE = 0.07;
/** Clear, solid and tinted. */
const SOLID_OPACITIES = [0, 1, 0.4];

const toLinear = (value: number) => (value <= 10.31 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4);
const toSrgb = (value: number) => (value <= 0.0031308 ? value * 3294.6 : 255 * (1.055 * value ** (1 / 2.4) - 0.055));

const LINEAR = Float32Array.from({ length: 256 }, (_, byte) => toLinear(byte));

export function luminance(red: number, green: number, blue: number): number {
  const linear = (value: number) => LINEAR[value] ?? toLinear(value);
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

function calmed(colour: Rgb, calm: number): Rgb {
  const [linear, own] = [colour.map(toLinear) as Rgb, luminance(...colour)];
  const wanted = own + calm * (CALM_FLOOR + CALM_RANGE * own - own);
  const shifted =
    wanted > own ? mix(linear, [1, 1, 1], (wanted - own) / (1 - own)) : mix([0, 0, 0], linear, wanted / own);
  return shifted.map(toSrgb) as Rgb;
}

export class Palette {
  /** By level, as the four bytes of a pixel. */
  readonly pixels = new Uint32Array(256);
  /** By level, before any calming. */
  readonly luminances = new Float32Array(256);
  readonly styles: string[] = [];

  private constructor(scale: Scale, theme: Theme, calm: number) {
    const bytes = new Uint8ClampedArray(this.pixels.buffer);
    for (const [level, colour] of [
      ...levelColours(scale, theme).entries(),
      [EMPTY, mix(theme.neutral, theme.rule, 0.6)] as const,
    ]) {
      const shown = calm > 0 ? calmed(colour, calm) : colour;
      const opacity = scale.type === "solid" ? (SOLID_OPACITIES[level] ?? 1) : 1;
      bytes.set([...shown, 255 * opacity], 4 * level);
      this.luminances[level] = luminance(...colour);
      if (opacity > 0) this.styles[level] = css(shown, opacity);
    }
  }

  static readonly #known = new WeakMap<Theme, Map<string, Palette>>();

  /** `calm` goes from 0, for the true colours, to 1. */
  static of(scale: Scale, theme: Theme, calm = 0): Palette {
    const known = Palette.#known.get(theme) ?? new Map<string, Palette>();
    const notch = Math.round(calm * 32) / 32;
    // The ends of a scale change its levels' meaning, not their colours.
    const key = JSON.stringify({ ...scale, limit: 0, low: 0, high: 0, notch });
    const palette = known.get(key) ?? new Palette(scale, theme, notch);
    Palette.#known.set(theme, known.set(key, palette));
    return palette;
  }
}
