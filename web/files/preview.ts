/** What the import dialog needs from each kind of preview. */

import type { TemplateResult } from "lit";
import type { Edit } from "../engine/edit";

/** A button that carries out the import. Without an edit, it is unavailable. */
export interface Offer {
  label: string;
  edit?: () => Edit;
}

export interface Shown {
  body: TemplateResult;
  /** Why nothing can be imported as things stand. */
  problem?: string;
  offers: Offer[];
}

export interface Preview {
  /** The controls in the body change the preview, and then call `redraw`. */
  show(redraw: () => void): Shown;
}
