/** Saves a scene file from outside Share. */

import { html } from "lit";
import { Dialog } from "../files/dialog";
import { saveText } from "../files/saving";

/** Where a sandbox may have dropped the download, a dialog shows the text, to be copied by hand. */
export function saveSceneFile(host: Element, name: string, text: string): void {
  let advice = "";
  let dialog: Dialog | undefined;
  const reveal = () => {
    dialog = new Dialog(host, {
      title: "Save your work",
      render: () => html`<p role="status">${advice}</p>
        <textarea aria-label="The scene file's text" readonly rows="6" .value=${text}></textarea>`,
    });
    dialog.redraw();
    return dialog.element.querySelector("textarea");
  };
  advice = saveText(`${name}.neuroid.json`, text, reveal);
  dialog?.redraw();
}
