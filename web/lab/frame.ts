/** The frame that every experiment shares. */

import { html, nothing, type TemplateResult } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { Panel } from "../generated/protocol";
import { controls } from "./controls";
import { panel, tools } from "./panels";
import type { Problem, Session } from "./session";
import { sweepProgress } from "./studies";
import { inspector } from "./table";
import { transport, undoButtons } from "./transport";

/** A longer or shorter sentence must not move the stage under a drag. */
const keepHeight = directive(
  class extends Directive {
    render(_isKept: boolean): unknown {
      return nothing;
    }

    override update({ element }: ElementPart, [isKept]: [boolean]): unknown {
      const { style } = element as HTMLElement;
      style.height = isKept ? style.height || `${element.clientHeight}px` : "";
      return nothing;
    }
  },
);

export function frame(
  session: Session,
  problem: Problem | undefined,
  headingLevel: number,
  fits: boolean,
): TemplateResult {
  const level = session.presentation.controls ?? "full";
  const [isFull, hasControls] = [level === "full", level !== "none"];
  const { panels, verbs } = session.view.display;
  const key = ({ id }: { id: string }) => `${session.view.experiment} ${id}`;
  const figures = (panels: Panel[]) => repeat(panels, key, (it) => panel(session, it, hasControls));
  const stage = panels.filter(({ id }, index) => index === 0 || id === "twin");
  const others = panels.filter((panel) => !stage.includes(panel));
  // A frame of fixed height keeps its room for the stage.
  const below = others.filter((panel) => panel.below && isFull && !fits);
  const verb = (verb: (typeof verbs)[number]) =>
    html`<button title=${verb.help} @click=${() => session.use(verb)}>${verb.label}</button>`;
  return html`${isFull ? header(session, headingLevel) : nothing}
    <div class="body ${level}">
      <div class="main">
        ${status(session, hasControls)}
        <div class="stage ${stage.length > 1 ? "pair" : ""}">${figures(stage)}</div>
        ${hasControls && session.experiment.step ? transport(session, isFull) : nothing}
        ${isFull ? html`<div class="toolbar">${panels.slice(0, 1).map((it) => tools(session, it))}${verbs.map(verb)}<neuroid-files .session=${session}></neuroid-files></div>` : nothing}
        <div class="below" ?hidden=${below.length === 0}>${figures(below)}</div>
      </div>
      <div class="rest">
        ${isFull ? controls(session, problem) : nothing}
        <div class="companions">${hasControls ? sweepProgress(session) : nothing}${figures(others.filter((panel) => !below.includes(panel)))}${isFull ? inspector(session) : nothing}</div>
        ${isFull ? guard([session.experiment], () => prose(session, headingLevel + 1)) : nothing}
      </div>
    </div>`;
}

function header(session: Session, level: number): TemplateResult {
  const { id, prose, presets } = session.experiment;
  const chip = ({
    id: preset,
    title,
  }: (typeof presets)[number]) => html`<button aria-pressed=${preset === session.view.preset}
    @click=${() => session.open({ experiment: id, preset, seed: session.view.seed })}>${title}</button>`;
  return html`<header>
    <div class="question" role="heading" aria-level=${level}>${prose.question}</div>
    <div class="actions">${undoButtons(session)}<neuroid-share .session=${session}></neuroid-share></div>
    <div class="presets" role="group" aria-label="Presets">${presets.map(chip)}</div>
  </header>`;
}

function status(session: Session, hasControls: boolean): TemplateResult {
  const { player, view } = session;
  const { verdict } = view.status;
  const { tick, goal, parts } = view.clock;
  const { title, lines } = view.display.inspection;
  // Results are announced; the sentence that changes with every step is not.
  const isResult = !player.isPlaying && verdict.rest !== null;
  const announced = session.announcesCursor ? [title, ...lines].join(". ") : isResult ? verdict.text : verdict.name;
  const { remedy } = verdict;
  const sentence =
    tick < goal
      ? html`<span>Catching up to ${session.experiment.step} ${Math.floor(goal / parts)}</span>
          <progress aria-label="Progress" max=${goal} value=${tick}></progress>
          <button @click=${() => player.seek((clock) => clock.tick)}>Cancel</button>`
      : html`<span>${verdict.text}</span>
          ${remedy && hasControls ? html`<button @click=${() => session.use(remedy)}>${remedy.label}</button>` : nothing}`;
  return html`<div class="status ${verdict.rest || remedy ? "result" : ""}" ${keepHeight(player.isHeld)}>${sentence}</div>
    <span class="spoken" role="status">${announced}</span>`;
}

function prose(session: Session, level: number): TemplateResult {
  const { explanation, tries } = session.experiment.prose;
  // A thing to try is a link that is opened in the widget, which leaves the host page's address alone.
  const open = (event: MouseEvent) => {
    const link = event.target instanceof Element ? event.target.closest("a")?.getAttribute("href") : undefined;
    if (!link) return;
    event.preventDefault();
    session.open(link);
    (event.currentTarget as Element).closest(".lab")?.querySelector(".main")?.scrollIntoView({ block: "nearest" });
  };
  // Both are the project's own Markdown, turned into HTML when it is built.
  return html`<div class="prose">
    <section><div role="heading" aria-level=${level}>What is going on</div>${unsafeHTML(explanation)}</section>
    <section class="tries" @click=${open}><div role="heading" aria-level=${level}>Things to try</div>${unsafeHTML(tries)}</section>
  </div>`;
}
