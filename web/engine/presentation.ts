/** How a widget shows a scene. The lab checks these options. */

export interface Presentation {
  controls?: "full" | "minimal" | "none";
  speed?: number;
  autoplay?: boolean;
  theme?: "auto" | "light" | "dark";
  personal?: boolean;
  heading?: string;
  note?: string;
  /** Names with commas between them, like `without` and `locked`. */
  with?: string;
  without?: string;
  locked?: string;
  challenge?: string;
  objective?: string;
  hints?: boolean;
}

export const PRESENTATION_KEYS: string[] = [
  "controls",
  "speed",
  "autoplay",
  "theme",
  "personal",
  "heading",
  "note",
  "with",
  "without",
  "locked",
  "challenge",
  "objective",
  "hints",
] satisfies (keyof Presentation)[];

export const namesIn = (list: string | undefined): string[] => list?.split(",").filter(Boolean) ?? [];

/** The list with or without this name. */
export function listed(list: string | undefined, name: string, isListed: boolean): string {
  return [...namesIn(list).filter((other) => other !== name), ...(isListed ? [name] : [])].join();
}
