/** Every experiment at three sizes, as a `<neuroid-lab>` in someone else's page. */

import { BLANK } from "../browser.js";
import { useWidget } from "../widget.js";

export { aims } from "../widget.js";
export default (isWanted) => useWidget(BLANK, isWanted);
