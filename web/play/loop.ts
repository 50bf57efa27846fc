/** The one frame loop of a page. It only turns while something has asked for a frame. */

/** Gets the frame's time and the moment by which its share of the work should end. */
export type Job = (time: number, deadline: number) => void;

/** What is left of a 60 Hz frame is for drawing. */
const WORK_MS = 8;
/** For the pictures that can wait. The browser needs about as long again to turn them into pixels. */
const PAINT_MS = 3;
const UNSEEN_FRAME_MS = 100;

let jobs = new Set<Job>();
/** In the order of their waiting, each with whether it can wait longer. */
const pictures = new Map<() => void, boolean>();
let frame = 0;
let timer = 0;
let isTurning = false;
/** What the pictures that can wait have taken of this frame. */
let spent = 0;

function turn(time: number): void {
  cancelAnimationFrame(frame);
  clearTimeout(timer);
  const due = jobs;
  [jobs, frame, timer, isTurning, spent] = [new Set(), 0, 0, true, 0];
  for (const job of due) attempt(() => job(time, performance.now() + WORK_MS / due.size));
  for (const [paint, canWait] of [...pictures]) paintInTurn(paint, canWait);
  isTurning = false;
  if (pictures.size > 0) frame ||= requestAnimationFrame(turn);
}

/** One widget's fault must not stop the others. */
function attempt(work: () => void): void {
  try {
    work();
  } catch (error) {
    reportError(error);
  }
}

/** Runs the job once, in the next frame. An `urgent` job runs even where the browser draws no frames. */
export function nextFrame(job: Job, urgent = false): void {
  jobs.add(job);
  frame ||= requestAnimationFrame(turn);
  if (urgent) timer ||= window.setTimeout(() => turn(performance.now()), UNSEEN_FRAME_MS);
}

/** Paints once, after the jobs of this frame or the next. On a slow machine, pictures that can wait take turns. */
export function paintSoon(paint: () => void, canWait: boolean): void {
  pictures.set(paint, canWait);
  if (!isTurning) frame ||= requestAnimationFrame(turn);
}

/** Like `paintSoon`, but at once if the picture cannot wait or the frame has time left. */
export function paintInTurn(paint: () => void, canWait: boolean): void {
  if (canWait && spent >= PAINT_MS) {
    paintSoon(paint, canWait);
    return;
  }
  const start = performance.now();
  pictures.delete(paint);
  attempt(paint);
  if (canWait) spent += performance.now() - start;
}
