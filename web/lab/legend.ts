/** A panel's legend, as it stands in its caption. */

import { html, nothing, type TemplateResult } from "lit";
import { css, roleColour, type Theme } from "../draw/colours";
import { type Entry, type Key, legendEntries, legendKey } from "../draw/legend";
import type { Space } from "../generated/protocol";

const GLYPHS = { circle: ["●", "○"], diamond: ["◆", "◇"], star: ["★", "☆"], cursor: ["○", "○"] };

export function legend(space: Space, theme: Theme): TemplateResult {
  const entry = (mark: Entry) => {
    const symbol = mark.kind === "points" ? GLYPHS[mark.shape][Number(mark.hollow)] : "";
    const [look, colour] = [mark.kind === "line" ? mark.stroke : "", css(roleColour(mark.colour, theme))];
    return html`<span><i class=${look} aria-hidden="true" .style=${`color:${colour}`}>${symbol}</i>${mark.label}</span>`;
  };
  const bar = ({ ends, colours, isSigned }: Key) => {
    const stops = colours.map((colour, index) => `${css(colour)} 0 ${(100 * (index + 1)) / colours.length}%`);
    return html`<span>${ends[0]}<i class="bar ${isSigned ? "signed" : ""}" .style=${`background:linear-gradient(90deg,${stops})`}></i>${ends[1]}</span>`;
  };
  const key = legendKey(space, theme);
  return html`<span class="legend">${legendEntries(space).map(entry)}${key ? bar(key) : nothing}</span>`;
}
