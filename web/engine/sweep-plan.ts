/** A sweep as scripts ask for it. */

export interface SweepPlan {
  reading: string;
  over: Record<string, ArrayLike<unknown> | { from: number; to: number; count?: number }>;
  seeds?: number;
  within?: number;
  after?: number;
}

/** The text that links and the lab use. The lab checks it. */
export function planText({ reading, over = {}, ...numbers }: SweepPlan): string {
  const value = (value: unknown) => (Array.isArray(value) ? value.join(" ") || "none" : String(value));
  const axes = Object.entries(over).map(([key, values]) =>
    "from" in Object(values) && !("length" in values)
      ? `${key}:${values.from}..${values.to}:${values.count ?? 11}`
      : `${key}:${Array.from(values as ArrayLike<unknown>, value).join("/")}`,
  );
  return [reading, ...axes, ...Object.entries(numbers).map(([key, number]) => `${key}:${number}`)].join();
}
