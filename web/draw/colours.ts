/** From colour roles and scales to actual colours, for each theme. */

import type { Colour, Scale } from "../generated/protocol";

/** Red, green and blue from 0 to 255. */
export type Rgb = [number, number, number];

/** Level 255 of every palette is for a cell without a value. */
export const EMPTY = 255;

const rgb = (hex: number): Rgb => [hex >> 16, (hex >> 8) & 255, hex & 255];

const light = {
  paper: rgb(0xffffff),
  neutral: rgb(0xf3f3f1),
  rule: rgb(0xe1e3e8),
  muted: rgb(0x5d6675),
  ink: rgb(0x1c2230),
  positive: rgb(0x1f5fc6),
  negative: rgb(0xe5750a),
  accent: rgb(0xc9256b),
  solid: rgb(0x2b3140),
  ramp: [0xe4f3ee, 0xa5dbdb, 0x55a7db, 0x2a62c4].map(rgb),
};

export type Theme = typeof light;

const dark: Theme = {
  paper: rgb(0x14171e),
  neutral: rgb(0x21252f),
  rule: rgb(0x303643),
  muted: rgb(0x9ba5b6),
  ink: rgb(0xe9ecf2),
  positive: rgb(0x6fb2ff),
  negative: rgb(0xffa24a),
  accent: rgb(0xff78ac),
  solid: rgb(0x000000),
  ramp: [0x31507f, 0x2a69b0, 0x2f8fc9, 0x8fe3e6].map(rgb),
};

export const themes = { light, dark };

/** Neighbours differ in lightness as well as in hue. */
const CYCLE = [0x232c66, 0x27a3a2, 0xf7e0a0, 0xe9856b, 0x80428f].map(rgb);

export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  return [0, 1, 2].map((index) => (from[index] ?? 0) * (1 - share) + (to[index] ?? 0) * share) as Rgb;
}

function gradient(stops: Rgb[], share: number): Rgb {
  const place = Math.min(1, Math.max(0, share)) * (stops.length - 1);
  const [from = light.paper, to = from] = stops.slice(Math.floor(place));
  return mix(from, to, place % 1);
}

function cycle(state: number, states: number): Rgb {
  return gradient([...CYCLE, ...CYCLE.slice(0, 1)], state / Math.max(states, CYCLE.length));
}

/** Round a circle at an even lightness, for directions. */
function hue(share: number): Rgb {
  return gradient([0xd9534f, 0xc08a12, 0x3aa655, 0x14a0b8, 0x5a78e6, 0xbb57c4, 0xd9534f].map(rgb), share);
}

export function css([red, green, blue]: Rgb, alpha = 1): string {
  return `rgb(${Math.round(red)} ${Math.round(green)} ${Math.round(blue)}/${alpha})`;
}

/** Reads back what `css` wrote. */
export function fromCss(style: string): [...Rgb, opacity: number] {
  return style.slice(4, -1).split(/[ /]/).map(Number) as [...Rgb, number];
}

export function roleColour(colour: Colour, theme: Theme): Rgb {
  return typeof colour === "string" ? theme[colour] : cycle(...colour.class);
}

/** The colour of each level that a scale uses, from level 0 on. */
export function levelColours(scale: Scale, theme: Theme): Rgb[] {
  const spread = (count: number, colour: (share: number, level: number) => Rgb) =>
    Array.from({ length: count }, (_, level) => colour(level / Math.max(1, count - 1), level));
  switch (scale.type) {
    case "spin":
      return [mix(theme.neutral, theme.negative, 0.13), mix(theme.neutral, theme.muted, 0.5), theme.positive];
    case "solid":
      return [theme.neutral, theme.solid, hue(1 / 3)];
    case "cycle":
      return spread(scale.states, (_, state) => cycle(state, scale.states));
    case "wheel":
      return spread(15 * scale.hues, (_, level) =>
        mix(theme.neutral, hue(Math.floor(level / 15) / scale.hues), (level % 15) / 14),
      );
    case "classes":
      return scale.colours.flatMap((colour) =>
        spread(scale.strengths, (share) => mix(theme.neutral, roleColour(colour, theme), 0.3 * share)),
      );
    case "grey":
      return spread(EMPTY, (share) => mix([0, 0, 0], [255, 255, 255], share));
    case "ramp":
      return spread(scale.bands, (share) => gradient(theme.ramp, share));
    case "sign": {
      const end = (colour: Rgb) => mix(theme.neutral, colour, scale.pale ? 0.36 : 1);
      return spread(EMPTY, (share) => gradient([end(theme.negative), theme.neutral, end(theme.positive)], share));
    }
  }
}

/** The theme as CSS custom properties, so that the page and the canvases share one definition. */
export function themeProperties(theme: Theme): string {
  const { ramp: _, ...roles } = theme;
  const properties = Object.entries(roles).map(([role, colour]) => `--${role}:${css(colour)}`);
  return `${properties.join(";")};color-scheme:${theme === dark ? "dark" : "light"}`;
}
