/** The one frame loop of a page. It only turns while something has asked for a frame. */

/** Gets the frame's time and the moment by which its share of the work should end. */
export type Job = (time: number, deadline: number) => void;

/** What is left of a 60 Hz frame is for drawing. */
const WORK_MS = 8;
const UNSEEN_FRAME_MS = 100;

let jobs = new Set<Job>();
let frame = 0;
let timer = 0;

function turn(time: number): void {
  cancelAnimationFrame(frame);
  clearTimeout(timer);
  const due = jobs;
  [jobs, frame, timer] = [new Set(), 0, 0];
  for (const job of due) {
    try {
      job(time, performance.now() + WORK_MS / due.size);
    } catch (error) {
      // One widget's fault must not stop the others.
      reportError(error);
    }
  }
}

/** Runs the job once, in the next frame. An `urgent` job runs even where the browser draws no frames. */
export function nextFrame(job: Job, urgent = false): void {
  jobs.add(job);
  frame ||= requestAnimationFrame(turn);
  if (urgent) timer ||= window.setTimeout(() => turn(performance.now()), UNSEEN_FRAME_MS);
}
