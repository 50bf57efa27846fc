/** Shows a changing picture as a few stills a second, each fading into the next. Whatever they hold, that cannot flash. */

import { newContext } from "./surface";

const FADE_MS = 250;
/** The swings that led to dissolving must be a second old before more follow. */
const FIRST_FADE_MS = 1000;

export class Dissolve {
  #from: CanvasRenderingContext2D;
  #to: CanvasRenderingContext2D;
  #began = 0;
  #lasts = 0;

  /** Starts from what the canvas shows now. */
  constructor(shown: HTMLCanvasElement) {
    this.#from = newContext(shown.width, shown.height);
    this.#to = newContext(shown.width, shown.height);
    this.#to.drawImage(shown, 0, 0);
  }

  fits({ width, height }: HTMLCanvasElement): boolean {
    return width === this.#to.canvas.width && height === this.#to.canvas.height;
  }

  /** Draws on a clear canvas. `draw` is called when the next still is due. */
  show(context: CanvasRenderingContext2D, time: number, draw: (still: CanvasRenderingContext2D) => void): void {
    if (time >= this.#began + this.#lasts) {
      [this.#from, this.#to] = [this.#to, this.#from];
      [this.#began, this.#lasts] = [time, this.#lasts ? FADE_MS : FIRST_FADE_MS];
      this.#to.resetTransform();
      this.#to.clearRect(0, 0, context.canvas.width, context.canvas.height);
      this.#to.setTransform(context.getTransform());
      draw(this.#to);
    }
    const share = (time - this.#began) / this.#lasts;
    context.save();
    context.resetTransform();
    context.globalAlpha = 1 - share;
    context.drawImage(this.#from.canvas, 0, 0);
    Object.assign(context, { globalAlpha: share, globalCompositeOperation: "lighter" });
    context.drawImage(this.#to.canvas, 0, 0);
    context.restore();
  }
}
