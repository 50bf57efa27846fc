/** Adopted sheets need no inline styles, so they pass a strict content security policy. */
export function styleSheet(...texts: string[]): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(texts.join(""));
  return sheet;
}
