/** The number in a field, or else its text, for the lab to refuse by name. */
export function typedNumber(text: string): number | string {
  // A comma is a decimal comma unless it could separate thousands.
  const plain = text
    .trim()
    .replace("−", "-")
    .replace(/^(-?0?|-?\d+(?=,(?!\d{3}$))),/, "$1.")
    .replace(/\s*%$/, "");
  return plain === "" || Number.isNaN(Number(plain)) ? text : Number(plain);
}
