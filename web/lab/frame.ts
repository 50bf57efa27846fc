/** The frame that every experiment shares. */

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import type { SpaceElement } from "../draw/space-element";
import { namesIn } from "../engine/presentation";
import type { Panel, Verb } from "../generated/protocol";
import { playgroundLink } from "../share/playground";
import { challenge } from "./challenge";
import { controls, hasControls, settingsRow, soleSettings } from "./controls";
import { header, presentButton } from "./header";
import { panel } from "./panels";
import { isLocked } from "./parts";
import { prose } from "./prose";
import type { Session } from "./session";
import { status } from "./status";
import { sweepProgress } from "./studies";
import { inspector } from "./table";
import { tools } from "./tools";
import { transport } from "./transport";
import { workNotice } from "./work-notice";

/** Of a box of fixed height. */
export interface Shape {
  /** Whether the stage has a page to itself. */
  isNarrow: boolean;
  /** The note and the goal stand above the stage only if the box is narrow and tall. */
  hasTaskAside: boolean;
}

export interface Layout extends Shape {
  /** The site's widget is the playground, and needs no way there. */
  isPage: boolean;
  headingLevel: number;
  /** In a box of fixed height, the stage takes the room that is left and all else is turned page by page. */
  fits: boolean;
}

/** These match the container queries in `fit.css`. */
export function shapeOf({ width, height }: DOMRect): Shape {
  const isNarrow = width < 536;
  return { isNarrow, hasTaskAside: !isNarrow || height < 520 };
}

function task(session: Session, scrolls: boolean): unknown {
  const { note } = session.presentation;
  if (!note && !session.view.challenge) return nothing;
  return html`<div class="task" data-page="Task" tabindex=${scrolls ? 0 : nothing}>
    ${note ? html`<p class="note">${note}</p>` : nothing}${challenge(session)}
  </div>`;
}

const stagePanels = ({ view }: Session) => view.display.panels.filter(({ id }, index) => index === 0 || id === "twin");

/** Brings the stage's pictures up to date, and leaves the page's layout alone. */
export function restage(session: Session, root: ParentNode): void {
  const elements = root.querySelectorAll<SpaceElement>(".stage neuroid-space");
  stagePanels(session).forEach(({ body }, index) => {
    if (body.kind === "space") elements[index]?.show(body);
  });
}

export function frame(session: Session, layout: Layout): TemplateResult {
  const { presentation, display } = session.view;
  const { fits, headingLevel } = layout;
  const shows = (name: string) => session.shows(name);
  const isOperable = presentation.controls !== "none" || shows("tools");
  const key = ({ id }: Panel) => `${session.view.experiment} ${id}`;
  const figures = (panels: Panel[]) =>
    repeat(panels, key, (it) => panel(session, it, isOperable && !isLocked(presentation, `panel.${it.id}`)));
  const stage = stagePanels(session);
  const others = display.panels.filter((panel) => !stage.includes(panel) && shows(`panel.${panel.id}`));
  const below = others.filter((panel) => panel.below && shows("tools") && !fits);
  const beside = others.filter((panel) => !below.includes(panel));
  const hasCompanions = beside.length > 0 || shows("inspector");
  const asideTask = layout.hasTaskAside ? task(session, false) : nothing;
  const withStage = layout.isNarrow ? soleSettings(session) : [];
  const hasRest =
    asideTask !== nothing ||
    hasCompanions ||
    hasControls(session, withStage) ||
    (fits && (shows("tools") || shows("explanation")));
  const columns = !hasRest ? "alone" : hasCompanions && shows("settings") ? "full" : "";
  const canDraw = shows("tools") && stage[0] && !isLocked(presentation, `panel.${stage[0].id}`);
  const brushes = canDraw && stage[0] ? tools(session, stage[0]) : nothing;
  const explanation = shows("explanation")
    ? guard([session.experiment, shows("presets")], () => prose(session, headingLevel + 1))
    : nothing;
  return html`${header(session, headingLevel, fits)}${layout.hasTaskAside ? nothing : task(session, fits)}
    <div class="body ${columns}">
      <div class="main" data-page="Stage">
        ${status(session, isOperable)}
        <div class="stage ${stage.length > 1 ? "pair" : ""}">${figures(stage)}</div>
        ${shows("transport") && session.experiment.step ? transport(session) : nothing}
        ${withStage.length > 0 ? settingsRow(session, withStage) : nothing}
        ${shows("tools") ? html`<div class="toolbar">${brushes}${fits ? nothing : verbs(session)}</div>` : nothing}
        ${workNotice(session)}
        <div class="below" ?hidden=${below.length === 0}>${figures(below)}</div>
      </div>
      <div class="rest">
        ${asideTask}
        ${shows("tools") && fits ? html`<div class="toolbar" data-page="Controls">${verbs(session)}</div>` : nothing}
        ${controls(session, withStage)}
        <div class="companions" data-page="Panels" ?hidden=${!hasCompanions}>
          ${isOperable ? sweepProgress(session) : nothing}${figures(beside)}${shows("inspector") ? inspector(session) : nothing}
        </div>
        ${fits ? explanation : nothing}
      </div>
    </div>
    ${fits ? nothing : explanation}
    ${foot(session, layout)}`;
}

function foot(session: Session, { isPage, fits }: Layout): unknown {
  // A widget with only its panels and transport has no header to hold this button.
  const { controls, without } = session.presentation;
  const presents = controls === "minimal" && !session.shows("header") && !namesIn(without).includes("header");
  if (isPage && !fits && !presents) return nothing;
  return html`<div class="foot">
    ${isPage ? nothing : playgroundLink(session)}
    ${fits ? html`<neuroid-pager></neuroid-pager>` : nothing}
    ${presents ? presentButton(session) : nothing}
  </div>`;
}

function verbs(session: Session): TemplateResult {
  const button = (verb: Verb) => html`<button title=${verb.help} @click=${() => session.use(verb)}
    ?disabled=${!session.canUse(verb)}>${verb.label}</button>`;
  // The editor would leave a challenge behind, and a lock forbids it.
  const { challenge, locked } = session.presentation;
  const verbs = session.view.display.verbs.filter(
    ({ edit }) => !((challenge || locked) && "act" in edit && edit.act === "editor"),
  );
  return html`${verbs.map(button)}<neuroid-files .session=${session}></neuroid-files>`;
}
