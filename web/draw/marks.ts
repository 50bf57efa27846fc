/** Draws every kind of mark but rasters. */

import { doubles } from "../engine/bytes";
import type { Area, Line, Mark, Points } from "../generated/protocol";
import type { Point } from "../play/player";
import { css, roleColour } from "./colours";
import { boundsOf, insideTest } from "./geometry";
import { drawLinks, drawUnits } from "./net-marks";
import type { Pen } from "./pen";
import { stipple } from "./stipple";
import { font, outlinedText, type Surface, stroke } from "./surface";

export function drawMark(surface: Surface, mark: Exclude<Mark, { kind: "raster" }>): void {
  const { context, projection, theme } = surface;
  context.save();
  if (mark.kind === "line") drawLine(surface, mark);
  if (mark.kind === "points") drawPoints(surface, mark);
  if (mark.kind === "links") drawLinks(surface, mark);
  if (mark.kind === "bars") drawBars(surface, doubles(mark.values));
  if (mark.kind === "units") drawUnits(surface, mark);
  if (mark.kind === "area") drawArea(surface, mark);
  if (mark.kind === "label") {
    context.textAlign = mark.align;
    if (projection.length(mark.size) > 11) context.font = font(projection.length(mark.size));
    outlinedText(context, mark.text, projection.pixel(mark.at), roleColour(mark.colour, theme), theme.paper);
  }
  context.restore();
}

/** Keeps what follows within the axes, and begins a new path. */
export function clip({ context, projection }: Surface, margin: number): void {
  const { left, top, width, height } = projection.box;
  context.beginPath();
  context.rect(left - margin, top - margin, width + 2 * margin, height + 2 * margin);
  context.clip();
  context.beginPath();
}

function drawLine(surface: Surface, line: Line): void {
  const { context, projection, theme } = surface;
  const colour = roleColour(line.colour, theme);
  clip(surface, 2);
  projection.pixels(line.points).forEach(([x, y], index) => {
    if (["segments", "pieces"].includes(line.stroke) && index % 2 === 0) context.moveTo(x, y);
    else context.lineTo(x, y);
  });
  if (line.stroke === "segments") {
    stroke(context, css(colour, 0.4), 1 / context.getTransform().a ** 0.5);
    return;
  }
  context.lineJoin = context.lineCap = "round";
  if (line.stroke === "dashed") context.setLineDash([4, 4]);
  // A path through very small cells must not cover them.
  const bold = projection.space.x.label === null ? Math.min(3.2, Math.max(1.2, projection.length(0.5))) : 3;
  if (line.stroke === "bold") stroke(context, css(theme.paper, 0.9), bold * 1.75);
  stroke(context, css(colour), line.stroke === "bold" ? bold : line.stroke === "thin" ? 1 : 1.8);
}

function traceGlyph(context: Pen, { shape, radius }: Points, [x, y]: Point): void {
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

function drawArea(surface: Surface, { points, colour, opacity }: Area): void {
  const { context, projection, theme } = surface;
  clip(surface, 0);
  const polygon = projection.pixels(points);
  for (const [x, y] of polygon) context.lineTo(x, y);
  context.fillStyle = css(roleColour(colour, theme), opacity);
  context.fill();
  if (colour !== "negative") return;
  const [[left, top, right, bottom], { box }] = [boundsOf(polygon), projection];
  stipple(
    context,
    [
      Math.max(left, box.left),
      Math.max(top, box.top),
      Math.min(right, box.left + box.width),
      Math.min(bottom, box.top + box.height),
    ],
    opacity < 0.5 ? css(theme.negative, 0.5) : css(theme.paper),
    insideTest(polygon),
  );
}

function drawBars({ context, projection, theme }: Surface, values: Float64Array): void {
  const [width, base] = [Math.max(1, 0.75 * (projection.x(1) - projection.x(0))), projection.y(0)];
  values.forEach((value, index) => {
    context.fillStyle = css(value < 0 ? theme.negative : theme.positive);
    context.fillRect(projection.x(index + 1) - width / 2, base, width, projection.y(value) - base);
  });
}
