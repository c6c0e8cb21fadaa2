// Reads dropped files for engine/web/drops.py. Python has no Pillow here, so the browser decodes the pictures.
const MOST_BYTES = 2 ** 28;
const MOST_PIXELS = 4096 ** 2;

// Returns each file's name and content, and a picture's width, height and pixels. For a failure it returns a message.
export async function readDropped(files) {
  const advice = "Drop a replay or a level here.";
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) return `That is too large. ${advice}`;
  const read = [];
  for (const file of files) {
    const content = await file.arrayBuffer().catch(() => null);
    if (!content) return `${file.name} is not a file that can be read. ${advice}`;
    read.push([file.name, new Uint8Array(content), ...(files.length > 1 ? await pixelsOf(file) : [])]);
  }
  return read.length ? read : `That is not a file that can be read. ${advice}`;
}

async function pixelsOf(file) {
  const image = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => null);
  if (!image || image.width * image.height > MOST_PIXELS) return [];
  const { width, height } = image;
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  context.drawImage(image, 0, 0);
  return [width, height, new Uint8Array(context.getImageData(0, 0, width, height).data.buffer)];
}
