/** Tells other tabs which runs this one has open, so that they neither write over them nor clean them away. */

const PREFIX = "neuroid-run:";
/** After a reload, the page before may take a moment to let go. */
const PATIENCE_MS = 400;

/** Each claimed id, with the function that gives it up. */
const claims = new Map<string, () => void>();
let isListening = false;

/** A page that holds a lock cannot enter the browser's back and forward cache. */
function releaseWhileHidden(): void {
  isListening = true;
  let released: string[] = [];
  addEventListener("pagehide", () => {
    released = [...claims.keys()];
    for (const id of released) release(id);
  });
  addEventListener("pageshow", () => {
    for (const id of released.splice(0)) void claim(id);
  });
}

/** Resolves to false if another tab has the run open. Locks need a secure page, and without them all is allowed. */
export function claim(id: string): Promise<boolean> {
  if (claims.has(id) || !navigator.locks) return Promise.resolve(true);
  if (!isListening) releaseWhileHidden();
  return new Promise((resolve) => {
    const hold = () =>
      new Promise<void>((letGo) => {
        claims.set(id, letGo);
        resolve(true);
      });
    navigator.locks
      .request(PREFIX + id, { signal: AbortSignal.timeout(PATIENCE_MS) }, hold)
      .catch((error: DOMException) => resolve(claims.has(id) || error.name !== "TimeoutError"));
  });
}

export function release(id: string): void {
  claims.get(id)?.();
  claims.delete(id);
}

export async function claimedIds(): Promise<string[]> {
  const locks = (await navigator.locks?.query())?.held ?? [];
  return locks.flatMap(({ name }) => (name?.startsWith(PREFIX) ? [name.slice(PREFIX.length)] : []));
}
