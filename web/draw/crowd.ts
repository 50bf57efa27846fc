/** A crowd of points that stands still, such as training data, is drawn once and then copied from frame to frame. */

import { greatest, sum } from "d3-array";
import type { Mark } from "../generated/protocol";
import type { Theme } from "./colours";
import { drawMark } from "./marks";
import type { Pen } from "./pen";
import type { ProbePen } from "./probe-pen";
import type { Projection } from "./projection";
import { isSame } from "./sameness";
import { newContext } from "./surface";

type Points = Extract<Mark, { kind: "points" }>;

/** Fewer are not worth a second canvas. */
const LEAST_POINTS = 40;

const countOf = (marks: Points[]) => sum(marks, ({ points }) => points.length / 16);

export class Crowd {
  /** The marks that it stands for, which follow each other. */
  marks: Points[] = [];
  #seen: { frame: unknown; marks: Mark[]; projection: Projection; theme: Theme } | undefined;
  #pixels: HTMLCanvasElement | undefined;
  #probed: number[] | undefined;

  /** Finds the largest crowd that has not moved since the last call. `size` is all else that the picture depends on. */
  follow(projection: Projection, theme: Theme, size: number[]): void {
    const [{ marks, x, y }, seen] = [projection.space, this.#seen];
    const frame = [x, y, projection.box, size];
    const before = seen?.theme === theme && isSame(frame, seen.frame) ? seen.marks : [];
    const crowds: Points[][] = [[]];
    for (const [index, mark] of marks.entries()) {
      if (mark.kind === "points" && isSame(mark, before[index])) crowds.at(-1)?.push(mark);
      else crowds.push([]);
    }
    const largest = greatest(crowds, countOf) ?? [];
    const crowd = countOf(largest) >= LEAST_POINTS ? largest : [];
    const isKept =
      crowd.length === this.marks.length && crowd.every((mark, at) => before[marks.indexOf(mark)] === this.marks[at]);
    if (!isKept) [this.#pixels, this.#probed] = [undefined, undefined];
    [this.marks, this.#seen] = [crowd, { frame, marks, projection, theme }];
  }

  paint(context: CanvasRenderingContext2D): void {
    if (!this.#pixels) {
      const layer = newContext(context.canvas.width, context.canvas.height);
      layer.setTransform(context.getTransform());
      this.#draw(layer);
      this.#pixels = layer.canvas;
    }
    context.save();
    context.resetTransform();
    context.drawImage(this.#pixels, 0, 0);
    context.restore();
  }

  probe(pen: ProbePen): void {
    if (this.#probed) pen.replay(this.#probed);
    else this.#probed = pen.record(() => this.#draw(pen));
  }

  #draw(context: Pen): void {
    const seen = this.#seen;
    if (seen) for (const mark of this.marks) drawMark({ ...seen, context }, mark);
  }
}
