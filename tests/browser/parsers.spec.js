import { readFileSync } from "node:fs";
import { expect, test } from "./harness.js";

const sample = (name) => readFileSync(`tests/inputs/${name}`, "utf8");
const drawn = (...rows) => [...rows.join("")].map((cell) => (cell === "#" ? 1 : -1));
const LETTERS = {
  width: 5,
  height: 4,
  patterns: [drawn("#####", "..#..", "..#..", "..#.."), drawn("#....", "#....", "#....", "#####")],
};
const ROWS = [
  [0.5, 100, "cat"],
  [0.5, 200, "dog"],
  [1.5, 100, "dog"],
  [1.5, 200, "cat"],
];

/** The result, or the error's message, for each text with its options. */
async function parse({ page, host }, method, cases) {
  await host("");
  const attempt = ([method, cases]) =>
    cases.map(([text, options]) => {
      try {
        return Neuroid[method](text, options ?? undefined);
      } catch (error) {
        return error.message;
      }
    });
  return page.evaluate(attempt, [method, cases]);
}

test("patterns are read in every form", async ({ page, host }) => {
  const rows = LETTERS.patterns.map((pattern) => [0, 5, 10, 15].map((start) => pattern.slice(start, start + 5)));
  const size = { width: 5, height: 4 };
  const cases = [
    [sample("patterns-drawn.txt")],
    [sample("patterns-blocks.txt")],
    [sample("patterns-nested-lists.txt")],
    [sample("patterns-one-line-by-columns.dat"), { ...size, transpose: true }],
    [sample("patterns-named-inverted.csv"), { ...size, invert: true }],
    [
      sample("patterns-named-inverted.csv").replace("T", "X").replace("L", "1").replaceAll(",", ";"),
      { ...size, invert: true },
    ],
    [sample("patterns-blocks.txt").replaceAll(" ", "")],
    [`Letter T\n${sample("patterns-drawn.txt").replace("\n\n", "\n\n[1, 0]:\n")}`],
    [JSON.stringify(rows, null, 1)],
    [JSON.stringify(LETTERS.patterns), size],
    [rows.map((pattern, index) => `x${index} = [${pattern.map((row) => row.join(" ")).join("; ")}];`).join("\n")],
    [rows.map((pattern) => pattern.map((row) => row.map((cell) => `${cell},0`).join(";")).join("\r")).join("\r;;;;\r")],
  ];
  expect(await parse({ page, host }, "parsePatterns", cases)).toEqual(cases.map(() => LETTERS));
});

test("patterns that are unclear or broken are refused with the cause", async ({ page, host }) => {
  const cases = [
    [sample("patterns-one-line-by-columns.dat"), null, "Give the size: a width and a height"],
    [sample("patterns-named-inverted.csv"), { width: 6, height: 4 }, "20 cells from line 1"],
    ["##.\n#.\n###", null, "Line 2 has 2 cells"],
    ["1 0\n0 2", null, 'Line 2: "2" is not a cell'],
    ["1 0\n-1 1", null, "Line 1 has a 0 and line 2 a -1"],
    ["##\n..", { width: 1e6 }, "width cannot be 1000000"],
    [" \n", null, "no patterns"],
    [7, null, "must be a string"],
  ];
  expect(await parse({ page, host }, "parsePatterns", cases)).toEqual(
    cases.map((it) => expect.stringContaining(it[2])),
  );
});

test("a table is read however it was saved", async ({ page, host }) => {
  const clean = sample("table-clean.csv");
  const texts = [
    clean,
    sample("table-european.csv"),
    sample("table-title-and-gaps.tsv"),
    `sep=;\r${sample("table-european.csv").replaceAll("\n", "")}`,
    `Week 3,,,\n,,,\n${clean.replace(/^(?=.)/gm, ",")}`,
    clean.replaceAll(",", "   "),
    clean.replace(/[^,\n]+/g, (cell) => `"${cell.replace(".", ",")}"`),
    `${clean.trim().replace(/\w+$/, '"$&"')} `,
    `\`\`\`csv\n${clean}\`\`\`\n`,
  ];
  const found = await parse(
    { page, host },
    "parseTable",
    [...texts, sample("table-no-header.csv")].map((text) => [text]),
  );
  expect(found.pop().rows).toEqual(ROWS);
  expect(found).toEqual(texts.map(() => ({ columns: ["size", "mass", "kind"], rows: ROWS })));
});

test("numbers are read in each country's spelling, and ambiguous ones with an option", async ({ page, host }) => {
  const cases = [
    [
      "1.234,5;−2;50 %\n1 000;3,5 €;1e3",
      null,
      [
        [1234.5, -2, 0.5],
        [1000, 3.5, 1000],
      ],
    ],
    [
      '"1,234.5",(2)\n1\'000,"12,34,567"',
      null,
      [
        [1234.5, -2],
        [1000, 1234567],
      ],
    ],
    [
      "0,5;100,5\n1,5;200,5",
      null,
      [
        [0.5, 100.5],
        [1.5, 200.5],
      ],
    ],
    ["a;b\n1.234;5", { decimal: "," }, [[1234, 5]]],
    ["Sales\nmonth\n1 234\n2 345", null, [[1234], [2345]]],
    ["x\n0,5\n1,5", { separator: "\n" }, [[0.5], [1.5]]],
    ["id,2020\n1,5", { header: true }, [[1, 5]]],
  ];
  expect((await parse({ page, host }, "parseTable", cases)).map((table) => table.rows ?? table)).toEqual(
    cases.map((it) => it[2]),
  );
});

test("a bad cell is named by line and column, and no row is dropped or guessed at", async ({ page, host }) => {
  const cases = [
    [sample("table-bad-cell.csv"), null, 'Line 3, column "mass": "2oo" is not a number'],
    ['a,b\n1,"two\nlines"\n\n,x\n2,y', null, 'Line 5, column "a": the value is missing'],
    [`a,b\n${"1.5,2\n".repeat(90_000)}3,x`, null, 'Line 90002, column "b"'],
    ["a,b\n1,2\n3,4,5\n6,7", null, "Line 3 has more cells"],
    ["1,2\n3,4,5\n6,7,8", null, "Line 1 has 2 cells"],
    ["1,2oo\n3,4\n5,6", null, "whether it is a header"],
    ["a;b\n1.234;5", null, "Choose the decimal mark"],
    ["x\n0,5\n1,5", null, "Choose the separator"],
    ['a,b\n1,"x\n2,y', null, "Line 2 has a quotation mark"],
    ["a,b\n1,1e99", null, "within ±1e30"],
    ["a,b\n", null, "no rows of data"],
    ["", null, "empty"],
    ["PK\0\0", null, "not a text file"],
    [`${"1,".repeat(999)}1\n`.repeat(2501), null, "limit of 2,500,000 cells"],
  ];
  expect(await parse({ page, host }, "parseTable", cases)).toEqual(cases.map((it) => expect.stringContaining(it[2])));
});
