/** A panel as a picture that stands alone: on paper, under its title and legend. */

import type { Card, Panel, Space } from "../generated/protocol";
import type { Point } from "../play/player";
import { css, type Rgb, type Theme } from "./colours";
import { type Entry, type Key, legendEntries, legendKey } from "./legend";
import { drawMark } from "./marks";
import type { Pen, RasterPen } from "./pen";
import { type Box, Projection } from "./projection";
import { cellsOf, RasterPainter } from "./raster";
import { drawSpace, spaceOf } from "./space";
import { stipple } from "./stipple";
import { font, textWidth } from "./surface";
import { formatMeter } from "./ticks";

const WIDTH = 600;
const MARGIN = 20;
const PLOT_HEIGHT = 300;
const LINE = 20;
const [TITLE_FONT, TEXT_FONT] = [`bold ${font(14)}`, font(12)];
const SAMPLE = { line: 18, points: 12, key: 64 };
const GAP = 5;
const CARD = { across: 6, side: 90, pitch: 102, height: 146 };
const METER_HEIGHT = 4;
const RING_GAP = 3;
const WARNING_RADIUS = 8;

/** A word or a legend entry, which a line is never broken within. */
interface Piece {
  width: number;
  draw(pen: Pen, at: Point): void;
}

function words(text: string, style: string, colour: Rgb): Piece {
  const draw = (pen: Pen, at: Point) => {
    Object.assign(pen, { font: style, fillStyle: css(colour), textAlign: "left", textBaseline: "middle" });
    pen.fillText(text, ...at, WIDTH);
  };
  return { width: textWidth(text, style), draw };
}

/** The text as lines that fit the figure. */
function wrapped(text: string, style: string, colour: Rgb): Piece[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer, style) <= WIDTH) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.map((line) => ({ ...words(line, style, colour), width: WIDTH }));
}

function joined(...pieces: Piece[]): Piece {
  const draw = (pen: Pen, [x, y]: Point) => {
    for (const piece of pieces) {
      piece.draw(pen, [x, y]);
      x += piece.width + GAP;
    }
  };
  return { width: pieces.reduce((sum, { width }) => sum + width + GAP, 2 * GAP), draw };
}

/** The mark itself, drawn in a tiny space of its own. */
function entryPiece(entry: Entry, space: Space, theme: Theme): Piece {
  const axis = { ...space.x, from: -1, to: 1, label: null, log: false };
  const points = new Uint8Array(Float64Array.from(entry.kind === "line" ? [-1, 0, 1, 0] : [0, 0]).buffer);
  const mark = entry.kind === "line" ? { ...entry, points } : { ...entry, points, radius: 5, grab: null };
  const width = SAMPLE[entry.kind];
  const draw = (context: Pen, [x, y]: Point) => {
    const projection = new Projection({ ...space, x: axis, y: axis, aspect: null }, width, 12, [x, y - 6]);
    drawMark({ context, projection, theme }, mark);
  };
  return joined({ width, draw }, words(entry.label ?? "", TEXT_FONT, theme.muted));
}

function keyPiece({ ends, colours, isSigned }: Key, theme: Theme): Piece {
  const draw = (pen: Pen, [x, y]: Point) => {
    // Each colour runs on to the end, under the next, which leaves no seams.
    colours.forEach((colour, index) => {
      const start = (SAMPLE.key * index) / colours.length;
      pen.fillStyle = css(colour);
      pen.fillRect(x + start, y - 5, SAMPLE.key - start, 10);
    });
    if (isSigned) stipple(pen, [x, y - 5, x + SAMPLE.key / 2, y + 5], css(theme.neutral), () => true);
  };
  return joined(
    words(ends[0], TEXT_FONT, theme.muted),
    { width: SAMPLE.key, draw },
    words(ends[1], TEXT_FONT, theme.muted),
  );
}

function drawStill(context: RasterPen, projection: Projection, theme: Theme): void {
  drawSpace({ context, projection, theme }, (raster, box) =>
    new RasterPainter().paint(context, cellsOf(raster, box, theme)),
  );
}

/** As the page shows it: the picture, its name and its reading, a ring if it is chosen, and its warning. */
function drawCard(pen: RasterPen, card: Card, [x, y]: Point, theme: Theme): void {
  drawStill(pen, new Projection(spaceOf(card.picture), CARD.side, CARD.side, [x, y]), theme);
  const middle = x + CARD.side / 2;
  const bottom = y + CARD.side;
  Object.assign(pen, { font: TEXT_FONT, fillStyle: css(theme.ink), textAlign: "center", textBaseline: "middle" });
  pen.fillText(card.label, middle, bottom + 14, CARD.side);
  if (card.meter !== null) drawMeter(pen, card.meter, [x, bottom + 24], theme);
  if (card.chosen) {
    Object.assign(pen, { strokeStyle: css(theme.ink), lineWidth: 2 });
    pen.beginPath();
    pen.roundRect(x - RING_GAP, y - RING_GAP, CARD.side + 2 * RING_GAP, CARD.side + 2 * RING_GAP, 4);
    pen.stroke();
  }
  if (card.warning) drawWarning(pen, [x + 4, y + 4], theme);
}

function drawMeter(pen: Pen, meter: number, [x, y]: Point, theme: Theme): void {
  pen.fillStyle = css(theme.rule);
  pen.fillRect(x, y, CARD.side, METER_HEIGHT);
  pen.fillStyle = css(meter < 0 ? theme.negative : theme.positive);
  pen.fillRect(x, y, CARD.side * Math.abs(meter), METER_HEIGHT);
  pen.fillStyle = css(theme.muted);
  pen.fillText(formatMeter(meter), x + CARD.side / 2, y + METER_HEIGHT + 10);
}

function drawWarning(pen: Pen, [x, y]: Point, theme: Theme): void {
  pen.save();
  Object.assign(pen, { fillStyle: css(theme.accent), strokeStyle: css(theme.paper), lineWidth: 1.5 });
  pen.beginPath();
  pen.arc(x, y, WARNING_RADIUS, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
  Object.assign(pen, { font: `bold ${TEXT_FONT}`, fillStyle: css(theme.paper), textAlign: "center" });
  pen.fillText("!", x, y);
  pen.restore();
}

/** Says what the cards' marks mean, since a figure has no tooltips. */
function warningPieces(cards: Card[], theme: Theme): Piece[] {
  const mark: Piece = {
    width: 2 * WARNING_RADIUS,
    draw: (pen, [x, y]) => drawWarning(pen, [x + WARNING_RADIUS, y], theme),
  };
  const warnings = new Set(cards.flatMap(({ warning }) => warning ?? []));
  return [...warnings].map((warning) => joined(mark, words(warning, TEXT_FONT, theme.muted)));
}

export class Figure {
  readonly size: Point;
  /** Where the panel's own picture goes. */
  readonly room: Box;
  readonly #panel: Panel;
  readonly #theme: Theme;
  readonly #caption: [Piece, Point][] = [];

  /** A `note` stands under the title, in the same room however long it is. */
  constructor(panel: Panel, theme: Theme, note?: string) {
    const { title, body } = panel;
    [this.#panel, this.#theme] = [panel, theme];
    const pieces = wrapped(title, TITLE_FONT, theme.ink);
    if (note !== undefined) {
      const lines = wrapped(note, TEXT_FONT, theme.ink);
      pieces.push(...[...lines, ...wrapped("", TEXT_FONT, theme.ink)].slice(0, 2));
    }
    if (body.kind === "space") {
      const key = legendKey(body, theme);
      pieces.push(
        ...legendEntries(body).map((entry) => entryPiece(entry, body, theme)),
        ...(key ? [keyPiece(key, theme)] : []),
      );
    }
    if (body.kind === "cards") pieces.push(...warningPieces(body.cards, theme));
    let [x, y] = [0, MARGIN];
    for (const piece of pieces) {
      if (x > 0 && x + piece.width > WIDTH) [x, y] = [0, y + LINE];
      this.#caption.push([piece, [MARGIN + x, y + LINE / 3]]);
      x += piece.width;
    }
    const spaceHeight = ({ aspect }: Space) => (aspect ? Math.min(WIDTH, Math.max(120, WIDTH / aspect)) : PLOT_HEIGHT);
    const cardRows = body.kind === "cards" ? Math.ceil(body.cards.length / CARD.across) : 0;
    // Video encoders want even sizes.
    const height = 2 * Math.round((body.kind === "space" ? spaceHeight(body) : cardRows * CARD.height) / 2);
    this.room = { left: MARGIN, top: y + LINE + 6, width: WIDTH, height };
    this.size = [WIDTH + 2 * MARGIN, this.room.top + height + MARGIN];
  }

  /** All but the picture. */
  drawCaption(pen: Pen): void {
    pen.fillStyle = css(this.#theme.paper);
    pen.fillRect(0, 0, ...this.size);
    for (const [piece, at] of this.#caption) piece.draw(pen, at);
  }

  draw(pen: RasterPen): void {
    const [{ body }, { left, top, width, height }] = [this.#panel, this.room];
    this.drawCaption(pen);
    if (body.kind === "space") {
      pen.save();
      pen.beginPath();
      pen.rect(left - 2, top - 2, width + 4, height + 4);
      pen.clip();
      drawStill(pen, new Projection(body, width, height, [left, top]), this.#theme);
      pen.restore();
    } else if (body.kind === "cards") {
      for (const [index, card] of body.cards.entries()) {
        const column = index % CARD.across;
        const row = Math.floor(index / CARD.across);
        drawCard(pen, card, [left + column * CARD.pitch, top + row * CARD.height], this.#theme);
      }
    }
  }
}
