/** Pieces of messages. */

export const quoted = (text: string) => `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;

export const spelled = (count: number) => count.toLocaleString("en");

export function counted(count: number, noun: string): string {
  return `${spelled(count)} ${noun}${count === 1 ? "" : "s"}`;
}

const MAX_LISTED = 3;

/** "a, b and c", or "a, b, c and 5 more". */
export function listed(items: string[], total = items.length): string {
  const shown = items.slice(0, MAX_LISTED);
  if (total > shown.length) shown.push(`${spelled(total - shown.length)} more`);
  const last = shown.pop() ?? "";
  return shown.length > 0 ? `${shown.join(", ")} and ${last}` : last;
}
