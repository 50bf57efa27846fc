/** Picture files and the pointer, in the receptive-field experiment. */

import { changedCells, drag, expect, test, widget } from "./harness.js";

/** A file of this size that is white, or clear, but for a black box in its top left corner. */
async function pictureFile(page, type, [width, height], box) {
  const draw = async ([type, width, height, box]) => {
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.fillStyle = type === "image/png" ? "transparent" : "white";
    context.fillRect(0, 0, width, height);
    context.fillStyle = "black";
    context.fillRect(0, 0, box, box);
    return [...new Uint8Array(await (await context.canvas.convertToBlob({ type, quality: 0.5 })).arrayBuffer())];
  };
  return {
    name: "picture",
    mimeType: type,
    buffer: Buffer.from(await page.evaluate(draw, [type, width, height, box])),
  };
}

/** The Exif segment of a phone that was held upright: turn a quarter clockwise. */
const TURNED = Buffer.from("ffe100224578696600004d4d002a00000008000101120003000000010006000000000000", "hex");

async function open({ page, site }) {
  await page.goto(`${site.url}#receptive-field`);
  const lab = widget(page);
  return { ...lab, choose: (file) => lab.lab.locator("neuroid-files input").setInputFiles(file) };
}

test("a 48-megapixel photo is scaled down and shown upright", async ({ page, site }) => {
  test.slow();
  const { call, choose } = await open({ page, site });
  const file = await pictureFile(page, "image/jpeg", [8000, 6000], 2000);
  await choose({ ...file, buffer: Buffer.concat([file.buffer.subarray(0, 2), TURNED, file.buffer.subarray(2)]) });
  await expect.poll(() => call("get", "width"), { timeout: 30_000 }).toBe(384);
  const input = await call("read", "input");
  expect([input.length, Math.sign(input[0]), Math.sign(input[383])]).toEqual([384 * 512, 1, -1]);
});

test("transparency is background, and a file that is no picture leaves the work", async ({ page, site }) => {
  const { lab, call, choose } = await open({ page, site });
  await choose(await pictureFile(page, "image/png", [3, 1], 1));
  await expect.poll(() => call("read", "input")).toEqual([-128, 127, 127]);
  await choose({ name: "notes.png", mimeType: "image/png", buffer: Buffer.from("no picture") });
  await expect(lab.getByRole("alert")).toContainText("notes.png is not a picture");
  expect(await call("read", "input")).toEqual([-128, 127, 127]);
});

test("a picture that is dropped on the widget is filtered, and undo takes it back", async ({ page, site }) => {
  const { stage, call, button } = await open({ page, site });
  const { buffer } = await pictureFile(page, "image/png", [3, 2], 1);
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], "dot.png", { type: "image/png" }));
      return transfer;
    },
    [...buffer],
  );
  // A browser only drops on what has cancelled the drag over it.
  const welcomes = (canvas, dataTransfer) =>
    !canvas.dispatchEvent(new DragEvent("dragover", { dataTransfer, bubbles: true, cancelable: true }));
  expect(await stage.evaluate(welcomes, dataTransfer)).toBe(true);
  await stage.dispatchEvent("drop", { dataTransfer });
  await expect.poll(() => call("get", "width")).toBe(3);
  expect(await call("read", "input")).toEqual([-128, 127, 127, 127, 127, 127]);
  expect(await call("read", "state")).toHaveLength(6);
  await button("Undo").click();
  expect(await call("get", "width")).toBe(256);
});

test("the share dialog says when a picture is too big for a link", async ({ page, site }) => {
  const { lab, call, button } = await open({ page, site });
  const image = Array.from({ length: 256 * 256 }, (_, pixel) => Math.round(100 * Math.sin(pixel * pixel)));
  await call("set", "image", image);
  await button("Share").click();
  await expect(lab.getByText("A scene file is safer")).toBeVisible();
});

test("the pointer draws on the picture, moves the divider and paints the weights", async ({ page, site }) => {
  const { lab, call, button, cell } = await open({ page, site });
  const before = await call("read", "input");
  await button("White pen").click();
  await drag(page, await cell(5, 5, 256), await cell(40, 5, 256));
  expect(changedCells(before, await call("read", "input"))).toContain(5 * 256 + 20);
  await drag(page, await cell(128, 245, 256), await cell(64, 245, 256));
  expect(await call("get", "split")).toBeCloseTo(0.25, 1);

  await button("Paint a field").click();
  const closeUp = lab.locator(".companions canvas").first();
  const { width, height } = await closeUp.boundingBox();
  await closeUp.click({ position: { x: 0.95 * width, y: 0.7 * height } });
  await closeUp.click({ position: { x: 0.672 * width, y: 0.44 * height } });
  expect(await call("read", "weights")).toEqual(Array.from({ length: 49 }, (_, at) => (at === 24 ? -1 : 0)));
});

test("a negative response is dotted, so that its sign shows without colour", async ({ page, site }) => {
  const { call, stage } = await open({ page, site });
  const colours = (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0.7 * canvas.width, 0.2 * canvas.height, 24, 24);
    const [red, , blue] = data.slice(0, 3).map((_, channel) => Math.min(...data.filter((_, at) => at % 4 === channel)));
    return { isBlue: blue > red, isPlain: new Set(new Uint32Array(data.buffer)).size === 1 };
  };
  for (const sign of [1, -1]) {
    await call("set", {
      width: 128,
      height: 128,
      image: Array(128 * 128).fill(100),
      kernel: [
        [0, 0, 0],
        [0, 4 * sign, -sign],
        [0, 0, 0],
      ],
    });
    await expect.poll(() => stage.evaluate(colours)).toEqual({ isBlue: sign > 0, isPlain: sign > 0 });
  }
});
