/** What the site's address says of a run. */

export const FIRST_LINK = "#hopfield";
const STORED = /^#[\w-]+\?work=([a-z0-9]+)$/;

export const fragment = (): string => location.hash || FIRST_LINK;

/** It means something only in the browser that has the run. */
export const storedAddress = (experiment: string, id: string): string => `#${experiment}?work=${id}`;

export const storedIdIn = (address: string): string | undefined => STORED.exec(address)?.[1];
