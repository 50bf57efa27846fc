/** Draws where input is about to act. */

import type { Point } from "../play/player";
import { css } from "./colours";
import { type Surface, stroke } from "./surface";
import type { Grip } from "./targets";

export interface Aim {
  /** In pixels: a drag that has yet to act. On a plot, an area is shown as a box. */
  span?: { from: Point; to: Point; isArea: boolean };
  /** The keyboard's cursor, in the panel's coordinates. */
  cursor?: Point;
  /** What the keyboard has jumped to. */
  grip?: Grip;
}

export function drawAim({ context, projection, theme }: Surface, { span, cursor, grip }: Aim): void {
  const outline = (dashes: number[], trace: () => void) => {
    context.save();
    context.beginPath();
    trace();
    stroke(context, css(theme.paper), 4.5);
    context.setLineDash(dashes);
    stroke(context, css(theme.accent), 2);
    context.restore();
  };
  const ring = (centre: Point, radius: number) => outline([], () => context.arc(...centre, radius, 0, 2 * Math.PI));
  if (span) {
    const { from, to, isArea } = span;
    outline([5, 4], () => {
      context.moveTo(...from);
      if (isArea && projection.space.x.label !== null) context.rect(...from, to[0] - from[0], to[1] - from[1]);
      else context.lineTo(...to);
    });
    ring(from, 5);
  }
  if (grip?.kind === "link") {
    outline([], () => {
      for (const pixel of grip.outline) context.lineTo(...pixel);
    });
  }
  if (cursor) ring(projection.pixel(cursor), grip ? grip.radius + 4 : 4);
}
