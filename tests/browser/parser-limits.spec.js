import { expect, test } from "./harness.js";

/** The result or the refusal for `head`, then `piece` so many times, then `tail`. */
const parsed = (page, reader, [head, piece, times, tail], options) =>
  page.evaluate(
    ({ reader, head, piece, times, tail, options }) => {
      try {
        return Neuroid[reader](head + piece.repeat(times) + tail, options);
      } catch (error) {
        return error.message;
      }
    },
    { reader, head, piece, times, tail, options },
  );

test.beforeEach(({ host }) => host(""));

// Each of these takes many minutes if a regular expression tries every place in the run to its end.
test("long runs of spaces or letters are read in one pass", async ({ page }) => {
  const spaced = await parsed(page, "parseTable", ["1 2\n3", " ", 900_000, "4"], { separator: " " });
  expect(spaced.rows.flat()).toEqual([1, 2, 3, 4]);
  const cell = await parsed(page, "parseTable", ["a;b\n1;2\n3;4\n5;6", " ", 900_000, "x"]);
  expect(cell).toMatch(/^Line 4, column "b": .* is not a number/);
  const named = await parsed(page, "parsePatterns", ["[[1,0],[0,1]] ", "a", 3_000_000, ""]);
  expect(named.patterns).toEqual([[1, -1, -1, 1]]);
});

test("an unclosed quote above a large table is found by its line", async ({ page }) => {
  expect(await parsed(page, "parseTable", ['a,b\n"', "1,1234567890\n", 4_000_000, ""])).toMatch(/^Line 2 has a quot/);
});

test("millions of tiny parts are refused by the name of their limit", async ({ page }) => {
  const cases = [
    ["parseTable", ["", "\n", 6e6, "1"], "5,000,000 lines"],
    ["parseTable", ["a\n", ",", 2e6, "1"], "Line 2 passes the limit of 1,000,000 characters"],
    ["parseTable", ["", '""""""\n', 1e6, ""], "quotation marks"],
    ["parseTable", ["", `${"1,".repeat(999)}1\n`, 10_001, ""], "limit of 10,000,000 cells"],
    ["parsePatterns", ["", "1\n", 2e6, ""], "1,000,000 lines"],
    ["parsePatterns", ["", "[1,1]", 2e6, ""], "1,000,000 rows and names"],
  ];
  for (const [reader, text, limit] of cases) expect(await parsed(page, reader, text)).toContain(limit);
});
