/** Pieces of messages. */

export const quoted = (text: string) => `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;

export const spelled = (count: number) => count.toLocaleString("en");

export function counted(count: number, noun: string): string {
  return `${spelled(count)} ${noun}${count === 1 ? "" : "s"}`;
}
