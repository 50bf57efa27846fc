/** A picture file as greys. */

import { newContext } from "../draw/surface";
import { isNetpbm, readNetpbm } from "./netpbm";
import { limitFileSize } from "./text";

export interface Picture {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** The longest side of a square canvas that iOS allows. */
const LONGEST_STAGE = 4096;

/** By halves, since Firefox and WebKit skip pixels when they shrink by more, which turns fine lines into noise. */
function shrunk(image: ImageBitmap, width: number, height: number): CanvasRenderingContext2D {
  const isHalved = 2 * width < image.width && 2 * Math.max(width, height) <= LONGEST_STAGE;
  const context = newContext(width, height);
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.drawImage(isHalved ? shrunk(image, 2 * width, 2 * height).canvas : image, 0, 0, width, height);
  return context;
}

async function decoded(file: File): Promise<ImageBitmap> {
  if (!isNetpbm(await file.slice(0, 256).text())) {
    return createImageBitmap(file).catch(() => {
      throw new Error(`${file.name} is not a picture that this browser can read. PNG and JPEG always work.`);
    });
  }
  limitFileSize(file);
  const { width, height, pixels } = readNetpbm(new Uint8Array(await file.arrayBuffer()));
  const image = new ImageData(width, height);
  image.data.fill(255);
  for (const [pixel, grey] of pixels.entries()) image.data.fill(grey, 4 * pixel, 4 * pixel + 3);
  return createImageBitmap(image);
}

/** Upright, on white, and at most `side` pixels either way. */
export async function readPicture(file: File, side: number): Promise<Picture> {
  const image = await decoded(file);
  const scale = Math.min(1, side / Math.max(image.width, image.height));
  const [width = 1, height = 1] = [image.width, image.height].map((size) => Math.max(1, Math.round(size * scale)));
  const { data } = shrunk(image, width, height).getImageData(0, 0, width, height);
  image.close();
  const grey = (at: number) => 0.2126 * (data[at] ?? 0) + 0.7152 * (data[at + 1] ?? 0) + 0.0722 * (data[at + 2] ?? 0);
  return {
    width,
    height,
    pixels: Uint8Array.from({ length: width * height }, (_, pixel) => Math.round(grey(4 * pixel))),
  };
}
