/** Films a run's stage while it plays, under its title and its verdict. */

import { Figure } from "../draw/figure";
import { GuardedCanvas } from "../draw/guarded-canvas";
import { Projection } from "../draw/projection";
import { newContext } from "../draw/surface";
import type { Session } from "../lab/session";
import { nextFrame } from "../play/loop";

export const LONGEST_VIDEO_MS = 15_000;
/** The last picture stays this long. */
const ENDING_MS = 1000;
const SHARPNESS = 1.5;
const FRAMES_PER_SECOND = 30;
/** Slide programs play the first. */
const TYPES = ["video/mp4;codecs=avc1", "video/webm;codecs=vp8", "video/webm", "video/mp4"];

export function videoType(): string | undefined {
  return globalThis.MediaRecorder && TYPES.find((type) => MediaRecorder.isTypeSupported(type));
}

export class Recording {
  /** The video, or nothing if it was cancelled. */
  readonly done: Promise<Blob | undefined>;
  readonly #session: Session;
  readonly #progress: (milliseconds: number) => void;
  readonly #recorder: MediaRecorder;
  readonly #film: CanvasRenderingContext2D;
  /** A video must not flash either. */
  readonly #stage: { canvas: HTMLCanvasElement; guarded: GuardedCanvas };
  readonly #layout: Figure;
  readonly #startTick: number;
  /** Unset until the first picture. */
  #began: number | undefined;
  #endsAfter = LONGEST_VIDEO_MS;
  #state: "filming" | "stopped" | "cancelled" = "filming";

  /** It plays from where the run is, or from the start if it has come to rest. Afterwards the run is back where it was. */
  constructor(session: Session, progress: (milliseconds: number) => void) {
    [this.#session, this.#progress] = [session, progress];
    const { player, view } = session;
    this.#layout = this.#figure();
    const { size, room } = this.#layout;
    const even = (length: number) => 2 * Math.round((SHARPNESS * length) / 2);
    this.#film = newContext(even(size[0]), even(size[1]));
    this.#film.scale(SHARPNESS, SHARPNESS);
    const stage = newContext(SHARPNESS * room.width, SHARPNESS * room.height);
    this.#stage = { canvas: stage.canvas, guarded: new GuardedCanvas(stage) };

    const [stream, mimeType] = [this.#film.canvas.captureStream(FRAMES_PER_SECOND), videoType()];
    this.#recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 6e6 });
    this.done = new Promise<Blob | undefined>((resolve, reject) => {
      // Without a time slice, all data come at once when it stops.
      this.#recorder.ondataavailable = ({ data }) => {
        if (this.#state === "cancelled") resolve(undefined);
        else if (data.size > 0) resolve(new Blob([data], { type: mimeType?.split(";")[0] }));
        else reject(new Error("The browser recorded nothing. Try a longer video, and keep this page in view."));
      };
      this.#recorder.onerror = () => reject(new Error("This browser could not record the video."));
    }).finally(() => {
      this.stop();
      for (const track of stream.getTracks()) track.stop();
    });
    this.#recorder.start();

    this.#startTick = view.clock.tick;
    if (view.status.verdict.rest) player.seek((clock) => clock.first);
    player.play();
    nextFrame(this.#frame);
  }

  stop(): void {
    this.#end("stopped");
  }

  cancel(): void {
    this.#end("cancelled");
  }

  #end(state: "stopped" | "cancelled"): void {
    if (this.#state !== "filming") return;
    this.#state = state;
    if (this.#recorder.state !== "inactive") this.#recorder.stop();
    const { player } = this.#session;
    if (!player.isClosed) player.seek(() => this.#startTick);
  }

  #figure(): Figure {
    const { view, host, experiment } = this.#session;
    const [stage] = view.display.panels;
    if (!stage) throw new Error("There is no stage to film.");
    const step = `${experiment.step} ${Math.floor(view.clock.tick / view.clock.parts)}`;
    return new Figure(stage, host.theme(), `${step[0]?.toUpperCase()}${step.slice(1)}. ${view.status.verdict.text}`);
  }

  readonly #frame = (time: number): void => {
    const { player, view, host } = this.#session;
    if (player.isClosed) this.cancel();
    if (this.#state !== "filming") return;
    const [body, { left, top, width, height }] = [view.display.panels[0]?.body, this.#layout.room];
    if (body?.kind === "space")
      this.#stage.guarded.draw(new Projection(body, width, height), host.theme(), [width, height]);
    this.#figure().drawCaption(this.#film);
    this.#film.drawImage(this.#stage.canvas, left, top, width, height);
    this.#began ??= time;
    const elapsed = time - this.#began;
    if (!player.isPlaying) this.#endsAfter = Math.min(this.#endsAfter, elapsed + ENDING_MS);
    this.#progress(elapsed);
    if (elapsed >= this.#endsAfter) this.stop();
    else nextFrame(this.#frame);
  };
}
