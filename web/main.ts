import { SpaceElement } from "./draw/space-element";
import { Neuroid } from "./engine/neuroid";
import { FilesElement } from "./files/files-element";
import { LabElement } from "./lab/lab-element";
import { PagerElement } from "./lab/pager-element";
import { EmbedElement } from "./site/embed-element";
import { FileElement } from "./site/file-element";
import { SiteElement } from "./site/site-element";

// Course pages often include the script once for each widget.
if (!customElements.get("neuroid-lab")) {
  Object.assign(globalThis, { Neuroid });
  customElements.define("neuroid-space", SpaceElement);
  customElements.define("neuroid-pager", PagerElement);
  customElements.define("neuroid-files", FilesElement);
  customElements.define("neuroid-lab", LabElement);
  customElements.define("neuroid-site", SiteElement);
  customElements.define("neuroid-embed", EmbedElement);
  customElements.define("neuroid-file", FileElement);
  Neuroid.ready.catch(() => {
    // Each widget says so in its own place.
  });
}
