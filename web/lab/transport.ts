/** Play, step, the timeline and the speed. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Clock } from "../generated/protocol";
import type { Player } from "../play/player";
import { type Choice, type Input, menu } from "./fields";
import { icon, iconButton } from "./icons";
import { isLocked } from "./parts";
import { randomSeed } from "./run-switcher";
import type { Session } from "./session";

const SPEEDS = [0.02, 0.1, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];

export function undoButtons(session: Session): TemplateResult {
  const { canUndo, canRedo } = session.view;
  return html`${iconButton("undo", "Undo", () => travel(session, "undo"), canUndo)}
    ${iconButton("redo", "Redo", () => travel(session, "redo"), canRedo)}`;
}

export function travel(session: Session, way: "undo" | "redo"): void {
  session.player.flush();
  if (!(way === "undo" ? session.view.canUndo : session.view.canRedo)) return;
  // Pausing shows the moment that was brought back. A run at rest stays ready for the next edit.
  session.attempt((player) => player.change((core) => core[way]() && player.setPlaying(false)));
}

function takeOver(session: Session, command: (player: Player) => void): void {
  session.shownStep = 0;
  session.move(command);
}

/** The ticks that Step takes. A run in slow motion, which shows each tick for over a second, goes tick by tick. */
const stride = ({ parts, speed }: Clock) => (parts * speed < 1 ? 1 : parts);

export function commands(session: Session) {
  const seek = (choose: (clock: Clock) => number) => takeOver(session, (player) => player.seek(choose));
  return {
    toggle: () => takeOver(session, (player) => (player.isPlaying ? player.setPlaying(false) : player.play())),
    restart: () => session.move((player) => player.edit({ restart: {} })),
    back: () => seek((clock) => (Math.ceil(clock.goal / stride(clock)) - 1) * stride(clock)),
    step: () => seek((clock) => (Math.floor(clock.goal / stride(clock)) + 1) * stride(clock)),
  };
}

export function transport(session: Session): TemplateResult {
  const { player, experiment, presentation } = session;
  const { tick, first, goal, reached, parts } = session.view.clock;
  const { toggle, restart, back, step } = commands(session);
  const isFull = (presentation.controls ?? "full") === "full";
  const seek = (tick: number) => takeOver(session, () => player.seek(() => tick));
  const newSeed = () => session.edit({ set: { seed: randomSeed() } });
  const time = `${experiment.step} ${parts > 1 ? (Math.floor((100 * tick) / parts) / 100).toFixed(2) : tick}`;
  return html`<div class="transport" role="group" aria-label="Transport">
    <button class="round primary" aria-label=${player.isPlaying ? "Pause" : "Play"} @click=${toggle}>
      ${icon(player.isPlaying ? "pause" : "play")}
    </button>
    <div class="buttons">
      ${iconButton("restart", "Restart", restart)}
      ${iconButton("back", "Step back", back, tick > first)}
      ${iconButton("step", "Step", step)}
      ${stride(session.view.clock) > 1 && isFull ? iconButton("unit", "Small step", () => seek(player.core.clock().goal + 1)) : nothing}
      ${isFull && session.shows("seed") ? iconButton("seed", "New seed", newSeed, !isLocked(presentation, "seed")) : nothing}
    </div>
    <label class="timeline">
      <span aria-hidden="true">${time}</span>
      <input type="range" aria-label="Timeline" aria-valuetext=${time} min=${first} max=${Math.max(reached, goal, first + 1)}
        .value=${live(String(goal))}
        @input=${({ target }: Input) => seek(target.valueAsNumber)}>
    </label>
    ${isFull ? speed(session) : nothing}
  </div>`;
}

function speed({ player, experiment }: Session): TemplateResult {
  const speeds = [...new Set([...SPEEDS, player.stepsPerSecond])].sort((a, b) => a - b);
  const choose = (speed: number) => {
    player.speed = speed;
    player.refresh();
  };
  const choices = speeds.map((speed): Choice<number> => [speed, `${speed}/s`]);
  return menu("Speed", choices, player.stepsPerSecond, choose, { help: `Speed, in ${experiment.step}s per second` });
}
