/**
 * Gives each of the site's history entries a run of its own, and keeps the address in step with it.
 *
 * An entry's state names its run in the store, so a reload finds the latest work even when the address lags behind.
 */

import type { LabElement, Opener } from "../lab/lab-element";
import { freeRun, type Navigation, type ParkedRun } from "../lab/run-switcher";
import type { Session } from "../lab/session";
import { release } from "../storage/claims";
import { fetchRun, isOutdated, sceneOf, unopenable } from "../storage/resume";
import { fragment, storedAddress, storedIdIn } from "./address";

/** So many of the runs that were left stay in memory, with all that they can undo. Earlier ones come from the store. */
const MAX_PARKED = 8;
const NOT_HERE =
  "This address names work that is kept in one browser, and this browser does not have it. Ask for a link or a file from Share.";

/** A sandbox may forbid it, and Safari does after too many. The store still has the run. */
function writeEntry(way: "pushState" | "replaceState", run: string | undefined, address?: string): void {
  try {
    history[way]({ run }, "", address);
  } catch {
    // The address stays as it was.
  }
}

const storedAddressOf = ({ view, autosave }: Session) => storedAddress(view.experiment, autosave.work.id);

export class SiteHistory implements Navigation {
  readonly #lab: LabElement;
  readonly #parked = new Map<string, ParkedRun>();
  /** Counts arrivals, so that a slow one gives way to the next. */
  #arrivals = 0;
  #isArriving = false;

  constructor(lab: LabElement) {
    this.#lab = lab;
    lab.navigation = this;
    // A changed fragment fires this too.
    addEventListener("popstate", () => this.#arrive());
    addEventListener("pageshow", () => void this.#discardOutdated());
    this.#arrive();
  }

  /** Opens a link, or a stored run, in a new entry. */
  go(address: string): void {
    this.#lab.session?.updateAddress();
    writeEntry("pushState", undefined, address);
    this.#arrive(address);
  }

  park(run: ParkedRun): void {
    this.#parked.set(run.work.id, run);
    // A challenge's link resumes from the store, though its run may be parked too.
    const openId = this.#lab.session?.autosave.work.id;
    if (openId) this.#discard(openId);
    for (const id of [...this.#parked.keys()].slice(0, -MAX_PARKED)) {
      this.#discard(id);
      release(id);
    }
  }

  #discard(id: string): void {
    const run = this.#parked.get(id);
    this.#parked.delete(id);
    if (run) freeRun(run);
  }

  /** While this page was in the browser's cache, another may have gone on with its runs. */
  async #discardOutdated(): Promise<void> {
    for (const [id, { work }] of [...this.#parked]) {
      if (await isOutdated(work)) this.#discard(id);
    }
  }

  push(session: Session, link: string | undefined): void {
    writeEntry("pushState", session.autosave.work.id, link ?? storedAddressOf(session));
  }

  replace(session: Session, link: string | undefined): void {
    if (!this.#isArriving) writeEntry("replaceState", session.autosave.work.id, link ?? storedAddressOf(session));
  }

  #arrive(address = fragment()): void {
    const id: string | undefined = history.state?.run ?? storedIdIn(address);
    const arrival = ++this.#arrivals;
    this.#isArriving = true;
    const isCurrent = () => arrival === this.#arrivals;
    const done = (isOpen: boolean) => {
      const { session } = this.#lab;
      if (!isCurrent()) return;
      this.#isArriving = false;
      if (isOpen && session) writeEntry("replaceState", session.autosave.work.id);
    };
    this.#lab
      .openBy(async (open) => {
        try {
          await this.#open(address, id, open, isCurrent);
          done(true);
        } catch (error) {
          done(false);
          throw error;
        }
      })
      .catch(() => {
        // The widget shows what is wrong.
      });
  }

  async #open(address: string, id: string | undefined, open: Opener, isCurrent: () => boolean): Promise<void> {
    const { session } = this.#lab;
    if (id && id === session?.autosave.work.id) return;
    const parked = id && this.#parked.get(id);
    if (session && parked) {
      this.#parked.delete(id);
      session.runs.unpark(parked);
      return;
    }
    const stored = id ? await fetchRun(id) : undefined;
    if (!isCurrent()) return;
    const isStoredOnly = storedIdIn(address) !== undefined;
    if (!stored) {
      if (!isStoredOnly) return open.link(address);
      await open.link(address.split("?")[0] ?? "");
      throw new Error(NOT_HERE);
    }
    try {
      open.stored(sceneOf(stored.run), stored.work);
    } catch (error) {
      await open.link(isStoredOnly ? (address.split("?")[0] ?? "") : address);
      this.#lab.session?.notify(unopenable(stored.run, error));
    }
  }
}
