/** A picture file as greys. */

export interface Picture {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** Upright, on white, and at most `side` pixels either way. */
export async function readPicture(file: File, side: number): Promise<Picture> {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a picture that this browser can read. PNG and JPEG always work.`);
  });
  const scale = Math.min(1, side / Math.max(image.width, image.height));
  const [width = 1, height = 1] = [image.width, image.height].map((size) => Math.max(1, Math.round(size * scale)));
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!context) throw new Error(`There is no memory left to read ${file.name}.`);
  Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  image.close();
  const { data } = context.getImageData(0, 0, width, height);
  const grey = (at: number) => 0.2126 * (data[at] ?? 0) + 0.7152 * (data[at + 1] ?? 0) + 0.0722 * (data[at + 2] ?? 0);
  return {
    width,
    height,
    pixels: Uint8Array.from({ length: width * height }, (_, pixel) => Math.round(grey(4 * pixel))),
  };
}
