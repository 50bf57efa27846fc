import { readFileSync } from "node:fs";
import { expect, test, widget } from "./harness.js";

/** `paste` gives the data after pasting into the first cell of a table, or the message that refuses it. */
async function pasting({ page, host }, experiment, key) {
  await host(`<neuroid-lab experiment="${experiment}"></neuroid-lab>`);
  const { lab, call } = widget(page);
  const paste = async (text) => {
    const cell = lab.locator(experiment === "net" ? "input.weight" : ".table input").first();
    await cell.focus();
    await cell.evaluate((cell, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
      return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    }, text);
    const [message] = await lab.getByRole("alert").allTextContents();
    return message ?? call("get", key);
  };
  return { paste, call };
}

test("a matrix is read however it is pasted, and Ctrl+Z takes it back", async ({ page, host }) => {
  const { paste, call } = await pasting({ page, host }, "net", "weights");
  const forms = [
    "0.5\t-1\r\n2\t0\r\n",
    "0,5\t-1\n2\t0",
    "\ufeff0,5;−1\n\n2;0;\n",
    "0.5,-1\n2,0",
    "0.5, -1\n2, 0",
    "0,5 -1\n2 0",
    "  5e-1   -1\n  +2   0",
    "0.5 -1; 2 0",
    "W = [0.5, -1; 2, 0];",
    "W = [\n0.5 -1\n2 0\n]",
    "np.array([[0.5,-1],\n [2,0]])",
    "[[ 0.5 -1. ]\n [ 2.   0. ]]",
    "\t0\t1\n0\t0.5\t-1\n1\t2\t0",
    "a\tb\n0.5\t-1\n2\t0",
  ];
  const zeros = [0, 0, 0, 0];
  for (const text of forms) {
    expect((await paste("0,0\n0,0")).flat()).toEqual(zeros);
    expect([text, [await paste(text)].flat(2)]).toEqual([text, [0.5, -1, 2, 0]]);
  }
  await page.keyboard.press("Control+z");
  expect((await call("get", "weights")).flat()).toEqual(zeros);

  for (const file of ["matrix-named.csv", "matrix-edge-list.csv"]) {
    await paste("0 1\n1 0");
    await paste(readFileSync(`tests/inputs/${file}`, "utf8"));
    expect(await call("get", "names")).toEqual(["A", "B", "C"]);
  }
});

test("a bad or unclear matrix is refused by its place, and the old one stays", async ({ page, host }) => {
  const { paste, call } = await pasting({ page, host }, "net", "weights");
  await paste("1 2\n3 4");
  const cases = [
    ["1 2\n3", "Row 2 has 1 number"],
    ["0 1 0\n1 0 1", "Row 1 has 3 numbers"],
    ["1\t2\n3\t4o", 'Row 2, column 2: "4o" is not a number'],
    ["1\t\n3\t4", "Row 1, column 2 is empty"],
    ["1 NaN\n3 4", "Row 1, column 2"],
    [",A,B\nA,0,1\nC,1,0", 'The row "C" has no column'],
  ];
  for (const [text, words] of cases) expect(await paste(text)).toContain(words);
  expect((await call("get", "weights")).flat()).toEqual([1, 2, 3, 4]);
});

test("1,200 is not guessed at, unless another number shows what its comma means", async ({ page, host }) => {
  const { paste } = await pasting({ page, host }, "assignment", "qualities");
  expect(await paste("1,200\t900\n800\t700")).toContain(
    "Row 1, column 1: the comma in 1,200 may mark decimals or thousands",
  );
  expect((await paste("1,200\t900.5\n800\t700")).flat()).toEqual([1200, 900.5, 800, 700]);
  expect((await paste("1,200\t900,5\n800\t700")).flat()).toEqual([1.2, 900.5, 800, 700]);
  expect((await paste("\tsaw\tplane\nAda\t1\t2\nBo\t3\t4")).flat()).toEqual([1, 2, 3, 4]);
});

test("a list of weights is read with either decimal mark", async ({ page, host }) => {
  const { paste } = await pasting({ page, host }, "filter", "kernel");
  const forms = [
    "-0,5; 2; -0,5",
    "-0.5,2,-0.5",
    "-0,5, 2, -0,5",
    "−0,5\n2\n−0,5\n",
    "k = [-0.5 2 -0.5];",
    "-0,5\t2\t-0,5",
  ];
  for (const text of forms) {
    expect(await paste("1,2,1")).toEqual([1, 2, 1]);
    expect([text, await paste(text)]).toEqual([text, [-0.5, 2, -0.5]]);
  }
  expect(await paste("-0,5,2,-0,5")).toContain("Part the numbers with semicolons");
  expect(await paste("1; x; 1")).toContain('Number 2: "x" is not a number');
});
