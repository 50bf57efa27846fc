import { readFileSync } from "node:fs";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test, violations, widget } from "./harness.js";

const sample = (name) => readFileSync(`tests/inputs/${name}`);
const times = (count, line) => Array.from({ length: count }, (_, index) => line(index));
const USE = "Use this table";

/** Opens an experiment's import dialog. `pick` then chooses a file with these contents. */
async function importer({ page, site }, experiment, opener = "Your data…") {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${site.url}#${experiment}`);
  const lab = widget(page);
  const dialog = lab.lab.locator("dialog.transfer");
  let count = 0;
  const pick = async (contents) => {
    const name = `file ${++count}`;
    if (!(await dialog.isVisible())) await lab.button(opener).click();
    await dialog.locator("input[type=file]").setInputFiles({ name, mimeType: "", buffer: Buffer.from(contents) });
    await expect(dialog.locator(".name, .problem").first()).toContainText(name);
    await expect(dialog.locator("progress")).toHaveCount(0);
  };
  const roles = () => dialog.getByLabel("Role of").evaluateAll((menus) => menus.map(({ value }) => value[0]).join(""));
  const use = async () => {
    await lab.button(USE).click();
    await expect(dialog).toHaveCount(0);
    return (await lab.call("scene")).data;
  };
  return { ...lab, dialog, pick, roles, use, alert: dialog.getByRole("alert"), notes: dialog.getByRole("status") };
}

/** `sheets` maps each name to the XML of its rows. Style 1 is a date. */
function workbook(sheets, others = {}) {
  const names = Object.keys(sheets);
  const relation = (id, type, target) =>
    `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/>`;
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="r"><sheets>${names.map((name, id) => `<sheet name="${name}" sheetId="${id + 1}" r:id="s${id}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map((_, id) => relation(`s${id}`, "worksheet", `worksheets/${id}.xml`)).join("")}</Relationships>`,
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    ...others,
  };
  for (const [id, name] of names.entries())
    parts[`xl/worksheets/${id}.xml`] = `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`;
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, text]) => [path, strToU8(text)])), { level: 1 });
}

function sheetXml(rows) {
  const cell = (value, place) => {
    if (typeof value === "string") return `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
    return value.days ? `<c r="${place}" s="1"><v>${value.days}</v></c>` : `<c r="${place}"><v>${value}</v></c>`;
  };
  const row = (cells, index) =>
    `<row r="${index + 1}">${cells.map((value, column) => cell(value, `${"ABCD"[column]}${index + 1}`)).join("")}</row>`;
  return rows.map(row).join("");
}

test("the first choice of columns is a person's, or none", async ({ page, site }) => {
  const { pick, roles, alert, dialog, use } = await importer({ page, site }, "backprop");
  const wavy = (row, rate) => (10 * Math.sin(row * rate)).toFixed(2);
  const table = (header, line) => [header, ...times(40, line)].join("\n");
  const firstRole = async (contents) => {
    await pick(contents);
    return (await dialog.getByLabel("Role of").evaluateAll((menus) => menus.map(({ value }) => value))).join(" ");
  };
  expect(
    await firstRole(
      table("n,one,rare,x,kind,z", (row) => [row, 1, +(row === 7), wavy(row, 1), "ab"[row % 2], wavy(row, 2)]),
    ),
  ).toBe("ignore ignore ignore input target input");
  expect(
    await firstRole(
      table("PassengerId,Survived,Name,Sex,Age", (row) => [3 * row, row % 2, `P ${row}`, "mf"[row % 2], wavy(row, 1)]),
    ),
  ).toBe("ignore target ignore input input");
  await pick(table("a,b,c,d", (row) => [1, 2, 3, 4].map((rate) => wavy(row, rate))));
  expect(await roles()).not.toContain("t");
  await expect(alert).toContainText("Choose at least 1 target column");

  expect(await firstRole(sample("table-label-first.csv"))).toBe("ignore target input input");
  const { names, others } = await use();
  expect(names).toEqual(["radius", "texture", "diagnosis"]);
  expect(others.names).toEqual(["id"]);
  expect([...others.columns[0]].slice(0, 2)).toEqual([8400, 8407]);
});

test("NA can be a region and 3+ a class, and a total is pointed out", async ({ page, site }) => {
  const { pick, button, dialog, notes, use } = await importer({ page, site }, "backprop");
  await pick(sample("table-total-row.csv"));
  await expect(notes).toContainText('Line 14 ("Total 138") is left out');
  await pick(sample("table-awkward-labels.csv"));
  await button('Take "NA" as a label').click();
  await dialog.getByLabel("Type of floors").selectOption("Labels");
  await dialog.getByLabel("Role of floors").selectOption("Target");
  await dialog.getByLabel("Role of region").selectOption("Input");
  const { names, targets } = await use();
  expect(names).toEqual(["length", "region: AS", "region: EU", "region: NA", "floors"]);
  expect(targets).toEqual(["1", "2", "3+", "1", "2", "3+"]);
});

test("Windows-1252 gives the table that UTF-8 gives, and unreadable bytes stop the import", async ({ page, site }) => {
  const { pick, use, alert, button, dialog } = await importer({ page, site }, "backprop");
  const bytes = sample("table-windows-1252.csv");
  await pick(bytes);
  const western = await use();
  expect(western.names).toEqual(["Größe", "Preis", "Art"]);
  expect(western.inputs[0]).toEqual([1.5, 2.5]);
  expect(new Set(western.targets)).toEqual(new Set(["Bär", "Bör", "Aal"]));
  await pick(bytes.toString("latin1").replaceAll("\x80", "€"));
  expect(await use()).toEqual(western);

  // Files with hardly a word, with their one such letter far down, and in UTF-16.
  for (const rows of [2, 9000]) {
    const text = `x,y\n${times(rows, (row) => `${row * row},a\n`).join("")}7,é\n`;
    await pick(Buffer.from(text, "latin1"));
    await expect(dialog).toContainText("not in UTF-8");
    expect((await use()).targets.at(-1)).toBe("é");
    await pick(Buffer.from(`\ufeff${text}`, "utf16le"));
    expect((await use()).targets.at(-1)).toBe("é");
  }

  await pick(bytes);
  await dialog.getByLabel("Encoding").selectOption("UTF-8");
  await expect(alert).toContainText("could not be read");
  await expect(button(USE)).toBeDisabled();
});

test("a workbook opens with a choice of sheet where workers are forbidden", async ({ page, site }) => {
  const headers = { "content-security-policy": "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'" };
  site.pages.set("strict.html", { body: readFileSync("dist/embed.html"), headers });
  const { pick, dialog, use, notes } = await importer({ page, site: { url: `${site.url}strict.html` } }, "forecast");
  // Large enough for the library to want a worker.
  const days = times(12_000, (day) => [{ days: 36_526 + day }, 1 + day / 1000]);
  await pick(
    workbook({ About: sheetXml([["Read me"], ["first"]]), Empty: "", Levels: sheetXml([["day", "level"], ...days]) }),
  );
  await expect(dialog.getByLabel("Sheet").locator("option")).toHaveText(["About", "Levels"]);
  await dialog.getByLabel("Sheet").selectOption("Levels");
  await expect(notes).toContainText("From 1 January 2000");
  const { values, dates } = await use();
  expect([values.length, values[234], dates[31]]).toEqual([12_000, 1.234, "2000-02-01"]);
});

test("a file that cannot be read is named by its form, and the work stays", async ({ page, site }) => {
  const { pick, alert, call } = await importer({ page, site }, "backprop");
  const before = await call("link");
  const cases = [
    [workbook({ A: "" }, { "xl/sharedStrings.xml": " ".repeat(129 * 2 ** 20) }), "unpacks to more than the limit"],
    [workbook({ A: '<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>' }), "limit of 10,000,000 cells"],
    [workbook({ A: sheetXml([[1]]) }).slice(0, 200), "damaged"],
    [zipSync({ "a.csv": strToU8("1,2") }), "zip archive, but not an Excel workbook"],
    [[0xd0, 0xcf, 0x11, 0xe0, 0, 0], "old Excel workbook"],
    ["%PDF-1.7", "PDF"],
  ];
  for (const [contents, words] of cases) {
    await pick(contents);
    await expect(alert).toContainText(words);
  }
  expect(await call("link")).toBe(before);
});

test("a tie shows both readings, and one tap settles it", async ({ page, site }) => {
  const { pick, button, dialog, use } = await importer({ page, site }, "forecast");
  await pick(sample("series-decimal-commas.csv"));
  await expect(dialog.locator(".readings > div")).toHaveText([/2 columns.*15\s*0\s*16\s*6/s, /1 column.*15\s*16\.6/s]);
  await expect(button(USE)).toBeDisabled();
  expect(await violations(page)).toEqual([]);
  await button("Read as 1 column").click();
  expect((await use()).values.slice(0, 3)).toEqual([15, 16.6, 18.1]);
});

test("a series is put in order, and its gaps are named and filled if asked", async ({ page, site }) => {
  const { pick, notes, dialog, use } = await importer({ page, site }, "forecast");
  await pick(sample("series-flag-last.csv"));
  expect((await use()).values.slice(0, 2)).toEqual([50, 64.4]);

  await pick(sample("series-newest-first.csv"));
  await expect(notes).toContainText("put in order of date. Missing: September 2026.");
  expect((await use()).dates.slice(19, 21)).toEqual(["2026-08", "2026-10"]);
  await pick(sample("series-newest-first.csv"));
  await dialog.getByLabel("Fill the 1 missing value").check();
  const { dates, values } = await use();
  expect([dates.length, dates[0], dates[20], values.at(-1)]).toEqual([48, "2025-01", "2026-09", 241]);
  expect(values[20]).toBe((values[19] + values[21]) / 2);

  // As NOAA writes it: comments, years and months, a decimal date, and a marker for a missing month.
  const month = (index) => {
    const level = index === 3 ? -99.99 : 315 + (index % 5);
    return `${1958 + Math.floor(index / 12)}  ${(index % 12) + 1}  ${(1958 + (index + 0.5) / 12).toFixed(3)}  ${level}  -1`;
  };
  await pick(["# Monthly means", "#", ...times(30, month), month(29).replace("319", "321")].join("\n"));
  await expect(notes).toContainText("Missing: April 1958. Given more than once: June 1960.");
  const levels = (await use()).values;
  expect([levels.length, Math.min(...levels), levels.at(-1)]).toEqual([29, 315, 320]);
});

test("dates are read in each form, and their order is asked for if it is unclear", async ({ page, site }) => {
  const { pick, notes, button, alert, use } = await importer({ page, site }, "forecast");
  const series = (header, date) =>
    [`${header};level`, ...times(14, (row) => `${date(row)};${(row * row) % 7}`)].join("\n");
  const monthName = (row) => new Date(2020, row).toLocaleString("en", { month: "short" });
  const year = (row) => 2020 + Math.floor(row / 12);
  const months = "From January 2020 to February 2021.";
  const days = "From 1 March 2020 to 14 March 2020.";
  const cases = [
    ["when", (row) => `${row + 1}.3.2020`, days],
    ["when", (row) => `${row + 1}/3/20`, days],
    ["when", (row) => `03/${row + 1}/2020`, days],
    ["when", (row) => `March ${row + 1}, 2020`, days],
    ["when", (row) => 20200301 + row, days],
    ["date", (row) => 43891 + row, days],
    ["year;month;day", (row) => `2020;3;${row + 1}`, days],
    ["when", (row) => `${monthName(row)}-${year(row) - 2000}`, months],
    ["year;month", (row) => `${year(row)};${monthName(row)}`, months],
    ["time", (row) => (2020 + row / 12).toFixed(4), months],
    ["when", (row) => `${2020 + Math.floor(row / 4)}Q${(row % 4) + 1}`, "From January 2020 to April 2023."],
    ["year", (row) => 1990 + row, "From 1990 to 2003."],
    ["when", (row) => `2020-03-01T${row + 8}:00:00Z`, "From 1 March 2020 at 08:00 to 1 March 2020 at 21:00."],
    // Weekends are no gaps in a record of working days.
    ["when", (row) => `2020-03-${2 + row + 2 * Math.floor(row / 5)}`, "From 2 March 2020 to 19 March 2020."],
  ];
  for (const [header, date, span] of cases) {
    await pick(series(header, date));
    await expect(notes).toHaveText(new RegExp(`columns\\. ${span}$`));
  }
  await pick(series("when", (row) => `01/${(row % 12) + 1}/${year(row)}`));
  await expect(alert).toContainText("may have the day or the month first");
  await button("Read the day first").click();
  expect((await use()).dates[13]).toBe("2021-02");
});

test("800 columns are set many at once on a phone, and a long read can be cancelled", async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const { pick, dialog, notes, button, call } = await importer({ page, site }, "backprop");
  const header = ["label", ...times(799, (column) => `brightness_of_the_pixel_at_${column}`)].join();
  const rows = times(20, (row) => `${[row % 3, ...times(799, (column) => (row * row * column) % 256)]}\n`).join("");
  await pick(`${header}\n${rows}`);
  await expect(notes).toContainText("800 columns: 799 inputs and 1 target");
  await dialog.getByLabel("Find columns").fill("102-800");
  await dialog.getByLabel("Set 699 columns to").selectOption("Leave out");
  await expect(notes).toContainText("100 inputs, 1 target and 699 left out");
  const fits = (element) => element.scrollWidth <= element.clientWidth;
  expect(await dialog.evaluate(fits)).toBe(true);
  expect(await dialog.getByRole("rowheader").first().evaluate(fits)).toBe(true);
  expect(await violations(page)).toEqual([]);

  const before = await call("link");
  await dialog.evaluate((dialog, text) => {
    const cancelOnceUnderWay = () => dialog.querySelector("progress[value] + button")?.click();
    new MutationObserver(cancelOnceUnderWay).observe(dialog, { subtree: true, childList: true, attributes: true });
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text.repeat(500));
    dialog.querySelector("textarea").dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  }, rows);
  await expect(dialog.locator(".name")).toHaveCount(0);
  await expect(button(USE)).toHaveCount(0);
  expect(await call("link")).toBe(before);
});

test("patterns keep their names, and a binary PBM is a picture", async ({ page, site }) => {
  const { pick, dialog, button, call } = await importer({ page, site }, "hopfield", "Your patterns…");
  await pick(sample("patterns-named-o.txt"));
  await expect(dialog.locator(".cards .name")).toHaveText(["T", "O"]);
  await pick(sample("patterns-grey-rows.csv"));
  await expect(dialog.locator(".cards .name")).toHaveText(["7", "1"]);
  await pick([...Buffer.from("P4\n3 3\n"), 0b11100000, 0b01000000, 0b01000000]);
  await button("Replace the memories").click();
  expect(await call("get", "patterns")).toEqual([[1, 1, 1, -1, 1, -1, -1, 1, -1]]);
});

test("RLE with several states becomes the cells of spirals", async ({ page, site }) => {
  const { pick, button, call, alert, dialog } = await importer(
    { page, site },
    "spirals?width=5&height=5&step=0",
    "Your pattern…",
  );
  await button("Your pattern…").click();
  await dialog
    .locator("input[type=file]")
    .setInputFiles({ name: "arrow.rle", mimeType: "image/rle", buffer: sample("patterns-life.rle") });
  await button("Place in the middle").click();
  expect((await call("get", "cells")).join("")).toBe("00000" + "00100" + "01110" + "00100" + "00000");
  await pick("x = 3, y = 2, rule = Cyclic\n.AB$2DC!");
  await button("Use as the whole grid").click();
  expect(await call("scene")).toMatchObject({ settings: { width: 3, height: 2, states: 5 } });
  expect(await call("get", "cells")).toEqual([0, 1, 2, 4, 4, 3]);
  await pick("x = 1, y = 1\nX!");
  await expect(alert).toContainText("25 states, and the limit is 16");
});

test("the editor takes named matrices, edge lists and its own exports", async ({ page, site }) => {
  const { pick, button, call, notes, lab } = await importer({ page, site }, "net", "Your net…");
  const use = async (contents) => {
    await pick(contents);
    await button("Use this net").click();
    return [await call("get", "names"), await call("get", "weights")];
  };
  const rows = (text) => text.split(";").map((row) => row.split(" ").map(Number));
  const named = [[..."ABC"], rows("0 1 0;0 0 2;-1 0 0")];
  const listed = [[..."ABC"], rows("0 0 -1;1 0 0;0 2 0")];
  expect(await use(sample("matrix-named.csv"))).toEqual(named);
  expect(await use(sample("matrix-edge-list.csv"))).toEqual(listed);
  expect(await use("from\\to;C;A;B\nA;;;1\nB;2;;\nC;;-1;")).toEqual(listed);
  expect(await use("# links\nA B 1\nB C 1.5\nC A -1\nB C 0.5")).toEqual(listed);
  expect(await use("0 1\n1 2\n2 0")).toEqual([[..."012"], rows("0 0 1;1 0 0;0 1 0")]);

  const unit = (index) => `N${index % 300}`;
  const links = times(
    7000,
    (link) => `${unit(link)},${unit(link + 1 + Math.floor(link / 300))},chemical,${1 + (link % 9)}`,
  );
  await pick(["pre,post,type,synapses", ...links].join("\n"));
  await expect(notes).toContainText("300 units and 7,000 links");
  await button("Use this net").click();
  const connectome = [await call("get", "names"), await call("get", "weights")];
  expect(connectome[0]).toEqual(times(300, unit));
  expect(connectome[1][3][2]).toBe(3);
  await expect(lab.getByLabel("Weight from N2 to N3", { exact: true })).toHaveValue("3");

  const bare = await call("read", "weights");
  const table = await call("table", "weights");
  expect(await use(bare)).toEqual(connectome);
  await use("0 1\n1 0");
  expect(await use([table.columns, ...table.rows].join("\n"))).toEqual(connectome);
});

test("a rising series is forecast to go on rising", async ({ page, site }) => {
  const { pick, use, button, call } = await importer({ page, site }, "forecast");
  await pick(sample("series-rising.csv"));
  expect((await use()).values.at(-1)).toBe(107.77);
  await button("Go beyond the end").click();
  await call("relax");
  expect((await call("read", "forecast")).at(-1)).toBeGreaterThan(107.77);
});

test("the whole column settles centuries, offsets and the place of the year", async ({ page, site }) => {
  const { pick, notes, use } = await importer({ page, site }, "forecast");
  const series = (date) => ["date,level", ...times(14, (row) => `${date(row)},${(row * row) % 7}`)].join("\n");
  const two = (number) => String(number).padStart(2, "0");
  const iso = (...parts) => new Date(Date.UTC(...parts)).toISOString();
  const cases = [
    [(row) => `Jan-${23 + row}`, "From 1923 to 1936."],
    [(row) => iso(2021, 0, 25 + row).slice(2, 10), "From 25 January 2021 to 7 February 2021."],
    [(row) => 1958 + Math.floor(row / 12) + ((row % 12) + 1) / 100, "From January 1958 to February 1959."],
    [(row) => `2021-W${two(row + 1)}`, "From 4 January 2021 to 5 April 2021."],
    [(row) => Date.UTC(2020, 2, 1 + row), "From 1 March 2020 to 14 March 2020."],
    // Midnight is an hour like any other, unless every row has it.
    [
      (row) => `${iso(2021, 0, 1, 18 + row).slice(0, 19)}+02:00`,
      "From 1 January 2021 at 16:00 to 2 January 2021 at 05:00.",
    ],
    [(row) => `2021-03-${two(8 + row)} 00:00:00-0${row < 7 ? 5 : 4}:00`, "From 8 March 2021 to 21 March 2021."],
  ];
  for (const [date, span] of cases) {
    await pick(series(date));
    await expect(notes).toHaveText(`14 rows and 2 columns. ${span}`);
  }
  await pick(series((row) => iso(2021, 0, 1, 0, 0, 0, 250 * row)));
  const { values, others } = await use();
  expect(values).toHaveLength(14);
  expect(others.columns[0][1]).toBe("2021-01-01T00:00:00.250Z");
});

test("a workbook's charts and hidden sheets are passed over, and its times join its dates", async ({ page, site }) => {
  const { pick, dialog, use } = await importer({ page, site }, "forecast");
  const hours = times(12, (hour) => [{ days: 43_891 }, { days: (hour + 1) / 24 }, (hour * hour) % 7]);
  const sheets = { Lookup: sheetXml([["a"], [1]]), Log: sheetXml([["date", "time", "level"], ...hours]) };
  const list =
    '<sheet name="Lookup" sheetId="1" state="hidden" r:id="s0"/><sheet name="Chart" sheetId="3" r:id="c"/>' +
    '<sheet name="Log" sheetId="2" r:id="s1"/>';
  const parts = unzipSync(workbook(sheets));
  parts["xl/workbook.xml"] = strToU8(`<workbook xmlns:r="r"><sheets>${list}</sheets></workbook>`);
  await pick(zipSync(parts));
  await expect(dialog.getByLabel("Sheet").locator("option")).toHaveText(["Log"]);
  expect((await use()).dates[2]).toBe("2020-03-01T03:00:00");
});

test("an edge list keeps every link and its own weights, or is refused", async ({ page, site }) => {
  const { pick, button, call, alert } = await importer({ page, site }, "net", "Your net…");
  const cases = [
    ["A B {'weight': 2.5}\nB C {}", 2.5],
    [",source,target,weight\n0,A,B,3\n1,B,C,1", 3],
    ["Source,Target,Id\nA,B,7\nB,C,8", 1],
    ["node_a,node_b\nA,B\nB,C", 1],
  ];
  for (const [text, weight] of cases) {
    await pick(text);
    await button("Use this net").click();
    expect((await call("get", "weights")).flat()).toEqual([0, 0, 0, weight, 0, 0, 0, 1, 0]);
  }
  const refused = [
    ["A,B,NA\nB,C,5\nC,A,2", "Row 1, column 3"],
    ["A B C\nB C\nC A", "more than two units"],
    ["%%MatrixMarket matrix coordinate real general\n4 4 3\n1 2 0.5\n2 3 1.5\n4 1 2", "Matrix Market"],
  ];
  for (const [text, message] of refused) {
    await pick(text);
    await expect(alert).toContainText(message);
  }
});

test("a long read of patterns can be cancelled", async ({ page, site }) => {
  const { button, dialog } = await importer({ page, site }, "hopfield", "Your patterns…");
  const digit = `7,${times(784, (pixel) => (pixel * 37) % 256)}\n`;
  await button("Your patterns…").click();
  // Cancels as soon as a share is shown, however fast the machine reads.
  await dialog.evaluate((dialog) => {
    const cancel = () => {
      if (!dialog.querySelector("progress[value]")) return;
      dialog.querySelector(".reading button").click();
      dialog.dataset.cancelled = "";
    };
    new MutationObserver(cancel).observe(dialog, { subtree: true, childList: true, attributeFilter: ["value"] });
  });
  await dialog
    .locator("input[type=file]")
    .setInputFiles({ name: "digits", mimeType: "", buffer: Buffer.from(digit.repeat(5000)) });
  await expect(dialog).toHaveAttribute("data-cancelled");
  await expect(dialog.locator("progress, .cards")).toHaveCount(0);
});
