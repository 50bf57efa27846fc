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
  ];
  expect(await parse({ page, host }, "parseTable", cases)).toEqual(cases.map((it) => expect.stringContaining(it[2])));
});

const columnOf = (table, index) => table.rows.map((row) => row[index]);

test("the sample tables give their columns and rows", async ({ page, host }) => {
  const unnamed = ["column 1", "column 2"];
  // The names, the number of rows, and the last row.
  const cases = [
    ["table-index-and-value.txt", unnamed, 12, [12, 117]],
    ["table-numpy-header.txt", ["x", "y", "label"], 4, [-0.5, 3.5, 0]],
    ["table-numbered-header.csv", ["0", "1", "2", "label"], 4, [0.35, 2.1, 0.2, "dog"]],
    ["table-total-row.csv", ["month", "sold"], 12, ["2025-12", 10]],
    ["table-matlab-rows.dat", unnamed, 4, [0.2, 0.75]],
    ["table-hash-comments.txt", ["year", "month", "level"], 12, [2025, 12, 312.25]],
    ["table-weka.arff", ["length", "width", "kind"], 4, [1.2, 0.5, "wren"]],
    ["table-r-row-names.txt", ["column 1", "len", "wid", "kind"], 5, [5, 5, 3.6, "a"]],
    ["table-markdown.txt", ["x", "y", "c"], 4, [1, 1, 0]],
  ];
  const texts = cases.map(([file]) => [sample(file)]);
  const found = await parse({ page, host }, "parseTable", texts);
  expect(found.map(({ columns, rows }) => [columns, rows.length, rows.at(-1)])).toEqual(cases.map((it) => it.slice(1)));

  const cars = sample("table-spaces-then-tab.data");
  const [lacking, whole, awkward, unclear, commas] = await parse({ page, host }, "parseTable", [
    [cars],
    [cars.replace("?    ", "90.0 ")],
    [sample("table-awkward-labels.csv"), { labels: ["region", "floors"] }],
    [sample("series-decimal-commas.csv")],
    [sample("series-decimal-commas.csv"), { separator: "\n" }],
  ]);
  expect(lacking).toContain('Line 3, column "column 3": the value is missing');
  expect(whole.rows).toHaveLength(4);
  expect(whole.rows[2]).toEqual([30, 4, 90, 2000, "green tiny car"]);
  expect(awkward.rows[2]).toEqual([3.9, "NA", "3+"]);
  expect(unclear).toContain('The option separator can be "," or "\\n"');
  expect(columnOf(commas, 0).slice(0, 3)).toEqual([15, 16.6, 18.1]);
});

test("tables are read as pandas, R, numpy, Weka and databases write them", async ({ page, host }) => {
  const rows = ROWS.map((row) => row.join(","));
  const indexed = (separator, start = 0) => ROWS.map((row, index) => [index + start, ...row].join(separator));
  const bars = ROWS.map((row) => `| ${row.join(" | ")} |`);
  const texts = [
    [",size,mass,kind", ...indexed(",")],
    ["   size  mass kind", ...indexed("   "), "", "[4 rows x 3 columns]"],
    ["    size  mass kind", "id", ...indexed("   ")],
    ['"","size","mass","kind"', ...indexed(",", 1)],
    ['# Pets, "as weighed', "# size,mass,kind", ...rows.slice(0, 2), "# after lunch", ...rows.slice(2)],
    ["% size mass kind", ...ROWS.map((row) => row.join(" "))],
    [
      "@relation r",
      "@attribute 'size' real",
      "@attribute mass real",
      "@attribute kind{cat,dog}",
      "@data",
      ...rows.map((row) => row.replace(/\w+$/, " '$&'")),
    ],
    ["+---+---+---+", "| size | mass | kind |", "|:--|--:|---|", ...bars, "+---+---+---+", "(4 rows)"],
    ["size,mass,kind", ...rows, "Total,600,", "Source: our own scales"],
    ["size,mass,kind", ...rows, ",600,"],
    ["size,mass,kind", ...rows, "Mean,150,", "Total,600,", "Total,1200,"],
    ["size\tmass\tkind", ...ROWS.map((row, index) => row.join(index === 1 ? "\t\t" : "\t"))],
  ];
  const found = await parse(
    { page, host },
    "parseTable",
    texts.map((lines) => [lines.join("\n")]),
  );
  expect(found.map((table) => [table.columns?.slice(-3), table.rows?.map((row) => row.slice(-3)) ?? table])).toEqual(
    texts.map(() => [["size", "mass", "kind"], ROWS]),
  );

  const [printed, spaced, array, codes, average] = await parse({ page, host }, "parseTable", [
    ["   petal length (cm) kind\n0                1.4    a\n1                4.7    b\n2                1.3    a"],
    ["   x     kind\n0  1  big cat\n1  5      dog\n2  3  big cat"],
    ["array([[0.5, 1. ],\n       [2. , 3. ]])"],
    ["id,x\n007,1.5\n010,2.5"],
    ["name,x\nAda,1\nBo,2\nCy,4\naverage,3"],
  ]);
  expect(printed.columns).toEqual(["column 1", "petal length (cm)", "kind"]);
  expect(columnOf(spaced, 2)).toEqual(["big cat", "dog", "big cat"]);
  expect(array.rows.flat()).toEqual([0.5, 1, 2, 3]);
  expect(columnOf(codes, 0)).toEqual(["007", "010"]);
  expect(average.rows).toHaveLength(4);
});

test("what could be read in two ways, or not at all, is refused with the option or the form", async ({
  page,
  host,
}) => {
  const cases = [
    ["5 112\n3 120\n9 131", "The option separator"],
    ["0,1,2\n7,30,5\n9,12,8\n4,6,41", "The option header"],
    ["a,b\n1,B\ufffdr\n2,B\ufffdr", 'Line 2, column "b": "B\ufffdr" has letters that could not be read'],
    ["a,b,c\n1,2,3\n4,5,6\n7,8", 'Line 4, column "c"'],
    ["@attribute a real\n@data\n{0 1}", "sparse ARFF"],
    ["1 1:0.5 2:0.3\n-1 1:0.2 3:0.1", "LIBSVM"],
    ["<!DOCTYPE html><p>Not found", "web page"],
    ["   1.0e+03 *\n\n  1.2000  0.0030\n  2.5000  0.0041", "common factor"],
    ['[{"a": 1}]', "JSON"],
  ];
  const found = await parse(
    { page, host },
    "parseTable",
    cases.map(([text]) => [text]),
  );
  expect(found).toEqual(cases.map((it) => expect.stringContaining(it[1])));
});

test("drawings, PBM and PGM, size lines, RLE and rows of greys give their patterns", async ({ page, host }) => {
  const tee = "### .#. .#.";
  const glider = ".#. ..# ###";
  const cases = [
    [sample("patterns-dots-and-o.txt"), glider],
    [sample("patterns-spaces-diagonal.txt"), "#.. .#. ..#"],
    [sample("patterns-spaces-letters.txt"), "##### ..#.. ..#..", "#.... #.... #####"],
    [sample("patterns-spaces-letters.txt").replace(/ +$/gm, ""), "##### ..#.. ..#..", "#.... #.... #####"],
    [sample("patterns-tee.pbm"), tee],
    [sample("patterns-size-line.dat"), tee, "#.. #.. ###"],
    [sample("patterns-named-o.txt"), tee, "### #.# ###"],
    [sample("patterns-life.rle"), ".#. ### .#."],
    [sample("patterns-grey-rows.csv"), "### ..# ..#", ".#. .#. .#."],
    [`label,a,b,c,d,e,f,g,h,i\n${sample("patterns-grey-rows.csv")}`, "### ..# ..#", ".#. .#. .#."],
    ["0,16,0,0,15,2,0,12,0,1\n0,9,9,0,0,16,0,0,14,7", ".#. .#. .#.", ".## ..# ..#"],
    ["P2 3 3 15\n0 1 0\n15 2 14\n15 0 15", tee],
    ["3 2\n1 1 1 0 1 0", "### .#."],
    ["!Name: Glider\n!\n.O\n..O\nOOO\n", glider],
    ["x = 4, y = 4\n2.A\n$pB2$\n4C!", "..#. #... .... ####"],
    ["1\n.#.\n.#.\n\n7\n###\n..#", ".#. .#.", "### ..#"],
    ["2 3 2\n111\n010\n\n100\n111", "### .#.", "#.. ###"],
    ["7,255,250,255,0,0,240,0,0,255,", "### ..# ..#"],
    ["XXX\nOXO\nOXO", tee],
    ["O\n O\n  O", "#.. .#. ..#"],
    ["1 1\n1 1", "## ##"],
  ];
  const expected = ([, ...pictures]) => {
    const rows = pictures.map((picture) => picture.split(" "));
    return { width: rows[0][0].length, height: rows[0].length, patterns: rows.map((it) => drawn(...it)) };
  };
  const found = await parse(
    { page, host },
    "parsePatterns",
    cases.map(([text]) => [text]),
  );
  expect(found).toEqual(cases.map(expected));

  const broken = [
    ["x = 3, y = 3\nbob$3o", "cut short"],
    ["x = 3, y = 1\n4o!", "outside its size of 3×1"],
    ["x = 99999999, y = 99999999\no!", "limit of 128 cells"],
    ["P1 3 3 1 1 1", "ends before all its pixels"],
    ["3 3 2\n###\n.#.\n.#.", "promises 2 patterns"],
    ["#.O\n.#.", "Line 1 has an O"],
  ];
  const messages = await parse(
    { page, host },
    "parsePatterns",
    broken.map(([text]) => [text]),
  );
  expect(messages).toEqual(broken.map((it) => expect.stringContaining(it[1])));
});

test("names are found in aligned comments, above dates and above rows that stop early", async ({ page, host }) => {
  const record = [
    "# Levels at the station",
    "#           decimal    monthly   #days",
    "#            date      average",
    " 1990   1   1990.04     353.86      28",
    " 1990   2   1990.13     355.10      27",
  ];
  const cases = [
    [record.join("\n"), ["column 1", "column 2", "decimal date", "monthly average", "#days"], 2],
    ["# t [s]  U [mV]\n0.5 1.5\n1.5 2.5", ["t [s]", "U [mV]"], 2],
    ["date,0\n2020-01-01,1.5\n2020-02-01,2.5", ["date", "0"], 2],
    ["|  | 0 | 1 |\n|--:|--:|--:|\n| 0 | 1.5 | 2 |\n| 1 | 2.5 | 7 |", ["column 1", "0", "1"], 2],
    ["'age'\t'vote'\n31\t1\n45\t0", ["age", "vote"], 2],
    ["/* rates by\nthe quarter\n*/\nshort long\n1.5 2.5\n2.5 3.5", ["short", "long"], 2],
    ["4,4\n1.5,2,3,4,0\n2.5,3,4,1,1\n3.5,1,2,2,0\n4.5,1,2,7,1", [1, 2, 3, 4, 5].map((n) => `column ${n}`), 4],
  ];
  const found = await parse(
    { page, host },
    "parseTable",
    cases.map(([text]) => [text]),
  );
  expect(found.map((table) => [table.columns ?? table, table.rows?.length])).toEqual(cases.map((it) => it.slice(1)));

  const [stopsEarly] = await parse({ page, host }, "parseTable", [["a,b,c,d\n1,2,3,\n4,5,6\n7,8,9\n2,4,7"]]);
  expect(stopsEarly).toContain('Line 2, column "d"');
});

test("remarks, continued lines and totals are no values, and a shortened printout is refused", async ({
  page,
  host,
}) => {
  const amounts = [3, 9, 4, 8, 5, 7];
  const named = amounts.map((amount, row) => `${"ABCDEF"[row]},${amount}`).join("\n");
  const [remarks, continued, fortran, total, noTotal, shortened, numbered] = await parse({ page, host }, "parseTable", [
    ["1.5 2 # first\n2.5 3\n3.5 4 # odd one"],
    ["X = [1.5, 2; ...\n 2.5, 3; ...\n 3.5, 4];"],
    ["1.5D+00 2.0D+00\n2.5D+00 0.3D+01\n3.5D+00 4.0D+00"],
    [`site,n\n${named}\nWhole year,36`],
    [`site,n\n${named}\nG,35`],
    ["[[1.5 2. ]\n ...\n [3.5 4. ]]"],
    ["0\n315.7\n317.4\n317.5"],
  ]);
  for (const table of [remarks, continued, fortran]) expect(table.rows.flat()).toEqual([1.5, 2, 2.5, 3, 3.5, 4]);
  expect(columnOf(total, 1)).toEqual(amounts);
  expect(columnOf(noTotal, 1)).toEqual([...amounts, 35]);
  expect(shortened).toContain("in place of most of its rows");
  expect(numbered).toContain("The option header");
});

test("patterns come from marked sheets, grids of greys and commented files", async ({ page, host }) => {
  const cases = [
    ["1,,1\n1,1,\n,1,1", "#.# ##. .##"],
    ["x\t\tx\n\tx\t", "#.# .#."],
    ["#\n#\n###", "#.. #.. ###"],
    ["T\n###\n.#.\nO\n###\n#.#", "### .#.", "### #.#"],
    ["% size\n3 2\n# pattern 1\n1 1 1\n0 1 0\n# pattern 2\n1 0 0\n1 1 1", "### .#.", "#.. ###"],
    ["0,1,2,3,4,5,6,7,8\n0,200,0,0,255,0,0,90,0", ".#. .#. ..."],
    ["0 255 0 0\n250 255 240 0\n0 255 9 0\n0 200 0 0", ".#.. ###. .#.. .#.."],
  ];
  const found = await parse({ page, host }, "parsePatterns", [
    ...cases.map(([text]) => [text]),
    ["#Life 1.06\n0 1\n1 0"],
  ]);
  expect(found.pop()).toContain("Save it as RLE");
  for (const [index, [, ...pictures]] of cases.entries()) {
    const rows = pictures.map((picture) => picture.split(" "));
    const patterns = rows.map((it) => drawn(...it));
    expect(found[index]).toEqual({ width: rows[0][0].length, height: rows[0].length, patterns });
  }
});

test("a label at the end of its row is found in a file that is sorted by labels", async ({ page, host }) => {
  const stroke = "0,255,0,0,255,0,0,255,0";
  const text = `${stroke},0\n`.repeat(50) + `${stroke},1\n`.repeat(50);
  const [{ patterns }] = await parse({ page, host }, "parsePatterns", [[text]]);
  expect(patterns).toEqual(Array(100).fill(drawn(".#.", ".#.", ".#.")));
});
