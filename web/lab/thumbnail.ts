/** A small picture of a widget's stage, for the list of saved runs. */

import { css, type Theme } from "../draw/colours";
import { newContext } from "../draw/surface";

/** Twice the size at which it is shown. */
const SIDE = 144;

export function thumbnail(root: ParentNode, theme: Theme): string | undefined {
  const stage = root.querySelector<HTMLCanvasElement>(".stage canvas");
  // The canvas of a widget that is out of sight has given up its pixels.
  if (!stage || stage.width <= 1 || stage.height <= 1) return undefined;
  const context = newContext(SIDE, SIDE);
  context.fillStyle = css(theme.paper);
  context.fillRect(0, 0, SIDE, SIDE);
  // A square stage sits in the middle of a wider canvas.
  const scale = SIDE / Math.max(stage.height, 0.7 * stage.width);
  const width = scale * stage.width;
  const height = scale * stage.height;
  context.imageSmoothingQuality = "high";
  context.drawImage(stage, (SIDE - width) / 2, (SIDE - height) / 2, width, height);
  return context.canvas.toDataURL("image/jpeg", 0.85);
}
