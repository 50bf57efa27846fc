/** Writes what is drawn with it as an SVG document. */

import { fromCss } from "./colours";
import { type Outline, type Pen, type RasterPen, Tracer } from "./pen";
import { textWidth } from "./surface";

type Attributes = Record<string, string | number | false>;

const short = (value: number) => Number(value.toFixed(2));

/** Characters that XML cannot hold at all are dropped. */
const escaped = (text: string) =>
  text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "").replace(/[&<>"]/g, (symbol) => `&#${symbol.charCodeAt(0)};`);

function tag(name: string, attributes: Attributes, inner = ""): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === false ? "" : ` ${key}="${typeof value === "number" ? short(value) : escaped(value)}"`,
  );
  return `<${name}${written.join("")}${inner ? `>${inner}</${name}>` : "/>"}`;
}

/** In the oldest notation, which drawing programs read too. */
function colour(property: "fill" | "stroke", style: Pen["fillStyle"]): Attributes {
  const [red, green, blue, opacity] = fromCss(String(style));
  return { [property]: `rgb(${red},${green},${blue})`, [`${property}-opacity`]: opacity < 1 && opacity };
}

function pathData({ points, isClosed }: Outline): string {
  return points.length > 0 ? `M${points.map((point) => point.map(short)).join(" ")}${isClosed ? "Z" : ""}` : "";
}

export class SvgPen extends Tracer implements RasterPen {
  readonly #elements: string[] = [];
  /** The id of each clipping box. */
  readonly #clips = new Map<unknown, string>();

  document(title: string, width: number, height: number): string {
    const size = { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": "system-ui, sans-serif" };
    const spaces = { xmlns: "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink" };
    return tag("svg", { ...spaces, ...size }, ["", tag("title", {}, escaped(title)), ...this.#elements, ""].join("\n"));
  }

  override clip(): void {
    super.clip();
    const [[x, y, right, bottom], id] = [this.bounds, `clip${this.#clips.size}`];
    this.#clips.set(this.bounds, id);
    this.#elements.push(tag("clipPath", { id }, tag("rect", { x, y, width: right - x, height: bottom - y })));
  }

  fill(): void {
    this.#shape(colour("fill", this.fillStyle));
  }

  stroke(): void {
    this.#shape(this.#strokeAttributes());
  }

  fillText(text: string, x: number, y: number, widest = Infinity): void {
    const isSqueezed = widest < Infinity && textWidth(text, this.font) > widest;
    const squeeze = { textLength: isSqueezed && widest, lengthAdjust: isSqueezed && "spacingAndGlyphs" };
    this.#text(text, x, y, { ...colour("fill", this.fillStyle), ...squeeze });
  }

  strokeText(text: string, x: number, y: number): void {
    this.#text(text, x, y, { ...this.#strokeAttributes(), "aria-hidden": "true" });
  }

  drawImage(image: HTMLCanvasElement, x: number, y: number, width: number, height: number): void {
    // The first value is for programs that do not know the second.
    const style = !this.imageSmoothingEnabled && "image-rendering:optimizeSpeed;image-rendering:pixelated";
    this.#add("image", { x, y, width, height, preserveAspectRatio: "none", style, "xlink:href": image.toDataURL() });
  }

  #strokeAttributes(): Attributes {
    return {
      fill: "none",
      ...colour("stroke", this.strokeStyle),
      "stroke-width": this.lineWidth,
      "stroke-linecap": this.lineCap !== "butt" && this.lineCap,
      "stroke-linejoin": this.lineJoin !== "miter" && this.lineJoin,
      "stroke-dasharray": this.dashes.length > 0 && this.dashes.join(),
    };
  }

  #shape(paint: Attributes): void {
    const [
      {
        circle,
        rounding,
        points: [[x, y] = [0, 0], , [right, bottom] = [0, 0]],
      } = { points: [] },
    ] = this.path;
    const d = this.path.map(pathData).join("");
    if (circle) this.#add("circle", { cx: circle.centre[0], cy: circle.centre[1], r: circle.radius, ...paint });
    else if (rounding) this.#add("rect", { x, y, width: right - x, height: bottom - y, rx: rounding, ...paint });
    else if (d) this.#add("path", { d, ...paint });
  }

  /** All text is drawn about its middle, which lies this far above the baseline. */
  #text(text: string, x: number, y: number, paint: Attributes): void {
    const anchor = this.textAlign === "center" ? "middle" : this.textAlign === "right" && "end";
    const font = { "font-size": this.fontSize, "font-weight": this.font.startsWith("bold") && "bold" };
    if (text)
      this.#add("text", { x, y: y + 0.3 * this.fontSize, "text-anchor": anchor, ...font, ...paint }, escaped(text));
  }

  #add(name: string, attributes: Attributes, inner?: string): void {
    const clip = this.#clips.get(this.bounds);
    this.#elements.push(tag(name, { ...attributes, "clip-path": clip ? `url(#${clip})` : false }, inner));
  }
}
