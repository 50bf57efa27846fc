/** Long work on the page's own thread, with pauses for drawing and for the user's input. */

const SLICE_MILLISECONDS = 40;

/** A timer would wait at least 4 ms, and a second in a hidden tab. */
function pause(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** For callers that cannot wait. */
export function runAtOnce<Result>(work: Generator<number, Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** `work` yields the share that is done. Work that ends within the first slice is never reported. */
export async function runInSlices<Result>(
  work: Generator<number, Result>,
  report: (share: number) => void,
  signal: AbortSignal,
): Promise<Result> {
  let deadline = Date.now() + SLICE_MILLISECONDS;
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    if (Date.now() < deadline) continue;
    report(step.value);
    await pause();
    signal.throwIfAborted();
    deadline = Date.now() + SLICE_MILLISECONDS;
  }
}

/** A preview's reading of its file, which begins again whenever an option changes. */
export class SlicedReading<Result> {
  /** The share that has been read, while reading goes on. */
  progress: number | undefined = 0;
  result: Result | undefined;
  error: unknown;
  readonly #redraw: () => void;
  #running: AbortController | undefined;

  constructor(redraw: () => void) {
    this.#redraw = redraw;
  }

  cancel(): void {
    this.#running?.abort();
  }

  async start(work: Generator<number, Result>): Promise<void> {
    this.cancel();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const report = (share: number) => {
      this.progress = share;
      this.#redraw();
    };
    try {
      this.result = await runInSlices(work, report, signal);
      this.error = undefined;
    } catch (error) {
      if (signal.aborted) return;
      this.result = undefined;
      this.error = error;
    }
    this.progress = undefined;
    this.#redraw();
  }
}
