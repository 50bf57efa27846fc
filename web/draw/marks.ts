/** Draws every kind of mark but rasters. */

import type { Line, Links, Mark, Points } from "../generated/protocol";
import type { Point } from "../play/player";
import { css, roleColour, type Theme } from "./colours";
import { doubles, type Projection } from "./projection";

export interface Surface {
  context: CanvasRenderingContext2D;
  projection: Projection;
  theme: Theme;
}

export function drawMark(surface: Surface, mark: Exclude<Mark, { kind: "raster" }>): void {
  const { context, projection, theme } = surface;
  context.save();
  if (mark.kind === "line") drawLine(surface, mark);
  if (mark.kind === "points") drawPoints(surface, mark);
  if (mark.kind === "links") drawLinks(surface, mark);
  if (mark.kind === "bars") drawBars(surface, doubles(mark.values));
  if (mark.kind === "label") {
    context.fillStyle = css(theme.muted);
    context.fillText(mark.text, ...projection.pixel(mark.at));
  }
  context.restore();
}

function stroke(context: CanvasRenderingContext2D, style: string, width: number): void {
  context.strokeStyle = style;
  context.lineWidth = width;
  context.stroke();
}

function drawLine({ context, projection, theme }: Surface, line: Line): void {
  const { left, top, width, height } = projection.box;
  const colour = roleColour(line.colour, theme);
  context.beginPath();
  context.rect(left - 2, top - 2, width + 4, height + 4);
  context.clip();
  context.beginPath();
  projection.pixels(line.points).forEach(([x, y], index) => {
    if (line.stroke === "segments" && index % 2 === 0) context.moveTo(x, y);
    else context.lineTo(x, y);
  });
  if (line.stroke === "segments") {
    stroke(context, css(colour, 0.4), 1 / context.getTransform().a ** 0.5);
    return;
  }
  context.lineJoin = context.lineCap = "round";
  if (line.stroke === "dashed") context.setLineDash([4, 4]);
  // A path through very small cells must not cover them.
  const bold = Math.min(3.2, Math.max(1.2, (0.5 * width) / Math.abs(projection.space.x.to - projection.space.x.from)));
  if (line.stroke === "bold") stroke(context, css(theme.paper, 0.9), bold * 1.75);
  stroke(context, css(colour), line.stroke === "bold" ? bold : 1.8);
}

function traceGlyph(context: CanvasRenderingContext2D, { shape, radius }: Points, [x, y]: Point): void {
  const corners = { circle: 0, cursor: 0, diamond: 4, star: 10 }[shape];
  context.beginPath();
  if (corners === 0) context.arc(x, y, radius, 0, 2 * Math.PI);
  for (let corner = 0; corner < corners; corner++) {
    const [angle, reach] = [(2 * Math.PI * corner) / corners, shape === "star" && corner % 2 ? 0.48 * radius : radius];
    context.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
  }
  context.closePath();
}

function drawPoints({ context, projection, theme }: Surface, points: Points): void {
  const [colour, paper] = [css(roleColour(points.colour, theme)), css(theme.paper)];
  // Dots on a small stage or a gallery card shrink with it.
  const radius = points.radius * (points.grab ? Math.min(1, 0.35 + projection.box.width / 600) : 1);
  context.lineJoin = "round";
  context.fillStyle = points.hollow ? paper : colour;
  for (const pixel of projection.pixels(points.points).filter((pixel) => projection.contains(pixel, 2))) {
    traceGlyph(context, { ...points, radius: points.hollow ? radius - 0.6 : radius }, pixel);
    if (!points.hollow) stroke(context, paper, radius > 6 || points.shape === "cursor" ? 4 : 1.6);
    if (points.shape !== "cursor") context.fill();
    if (points.hollow || points.shape === "cursor") stroke(context, colour, 1.5);
  }
}

/** Width shows a weight's size. Negative ones are dashed, so that sign does not depend on colour. */
function drawLinks({ context, projection, theme }: Surface, links: Links): void {
  const ends = projection.pixels(links.ends);
  doubles(links.values).forEach((weight, index) => {
    const strength = Math.tanh(Math.abs(weight) / 2.5);
    context.beginPath();
    for (const [x, y] of ends.slice(2 * index, 2 * index + 2)) context.lineTo(x, y);
    context.setLineDash(weight < 0 ? [6, 2.5] : []);
    stroke(context, css(weight < 0 ? theme.negative : theme.positive, 0.16 + 0.64 * strength), 0.6 + 2.4 * strength);
  });
}

function drawBars({ context, projection, theme }: Surface, values: Float64Array): void {
  const [width, base] = [Math.max(1, 0.75 * (projection.x(1) - projection.x(0))), projection.y(0)];
  values.forEach((value, index) => {
    context.fillStyle = css(value < 0 ? theme.negative : theme.positive);
    context.fillRect(projection.x(index + 1) - width / 2, base, width, projection.y(value) - base);
  });
}
