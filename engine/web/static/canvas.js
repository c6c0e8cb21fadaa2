// Draws the rows of engine/web/canvas.py.
import { Cache } from "./cache.js";
import { changes, ROW, touches } from "./changes.js";

const canvas = document.querySelector("#canvas");
const inset = document.createElement("canvas"); // drawn on at a whole scale, and then shrunk onto the other
const [onScreen, onInset] = [canvas, inset].map((each) => each.getContext("2d", { alpha: false }));
const [CLIP, INSET, SHRINK] = [-1, -2, -3];
const bitmaps = new Map(); // by number
const IMAGE_BYTES = 2000; // besides its pixels
const [SCALES, LARGEST_ENLARGED] = [16, 128_000]; // the second is in pixels
// By number, scale and colour: an image, or a fill style for one opaque pixel.
const tinted = new Cache(
  (image) => IMAGE_BYTES + (typeof image === "string" ? 0 : 4 * image.width * image.height),
  (image) => typeof image === "string" || image.close(), // frees the pixels now, and not at the next collection
);
let latest = [];
let insetShows = [];

// Gives the canvas one pixel for each of the screen's, and returns its size.
export function fit(stage) {
  const box = stage.getBoundingClientRect();
  const [width, height] = [box.width, box.height].map((side) => Math.max(Math.floor(side * devicePixelRatio), 1));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.style.width = `${width / devicePixelRatio}px`;
  canvas.style.height = `${height / devicePixelRatio}px`;
  return [width, height];
}

export function add_bitmap(number, width, height, rgba) {
  bitmaps.set(number, new ImageData(new Uint8ClampedArray(rgba.toJs()), width, height));
}

export function forget_bitmap(number) {
  bitmaps.delete(number);
}

function tint(bitmap, colour, scale) {
  const { width, height } = bitmap;
  const data = bitmap.data.map((level, at) => (at % 4 === 3 ? level : (level * colour[at % 4]) / 255));
  if (data.length === 4 && data[3] === 255) return `rgb(${data[0]} ${data[1]} ${data[2]})`;
  const sheet = new OffscreenCanvas(width * scale, height * scale);
  const context = sheet.getContext("2d", { willReadFrequently: true }); // so that it needs no graphics card
  context.putImageData(new ImageData(data, width, height), 0, 0);
  Object.assign(context, { imageSmoothingEnabled: false, globalCompositeOperation: "copy" });
  context.drawImage(sheet, 0, 0, width, height, 0, 0, sheet.width, sheet.height);
  return sheet.transferToImageBitmap();
}

// The scale to keep an image at. Copying an image is several times as quick as stretching it.
function keptScale(bitmap, width, height) {
  const scale = width / bitmap.width;
  const isEven = Number.isInteger(scale) && height === scale * bitmap.height;
  return isEven && scale < SCALES && width * height <= LARGEST_ENLARGED ? scale : 1;
}

export function draw(numbers) {
  tinted.trim();
  paint(onScreen, (latest = numbers.toJs()));
}

// A phone may take back the memory of every canvas while the page is out of sight.
canvas.oncontextrestored = inset.oncontextrestored = () => {
  tinted.clear();
  insetShows = [];
  paint(onScreen, latest);
};

// With `areas`, only the stamps that reach into one of them.
function paint(context, rows, areas) {
  context.imageSmoothingEnabled = false;
  context.save();
  for (let at = 0; at < rows.length; at += ROW) {
    if (rows[at] >= 0) {
      if (!areas || touches(rows, at, areas)) stamp(context, rows, at);
      continue;
    }
    context.restore();
    context.save();
    if (rows[at] === CLIP) clip(context, [rows.subarray(at + 1, at + 5)]);
    if (rows[at] === INSET) {
      const start = at;
      while (rows[at] !== SHRINK) at += ROW;
      paintInset(rows[start + 3], rows[start + 4], rows.subarray(start + ROW, at));
      context.imageSmoothingEnabled = true;
      context.drawImage(inset, ...rows.subarray(at + 1, at + 5));
    }
  }
  context.restore();
}

// The inset keeps its picture, and most of a board stays as it was.
function paintInset(width, height, rows) {
  const isResized = inset.width !== width || inset.height !== height;
  if (isResized) Object.assign(inset, { width, height });
  const areas = isResized ? null : changes(insetShows, rows);
  insetShows = rows;
  if (areas?.length === 0) return;
  onInset.save();
  if (areas) clip(onInset, areas);
  paint(onInset, rows, areas);
  onInset.restore();
}

function clip(context, rects) {
  context.beginPath();
  for (const rect of rects) context.rect(...rect);
  context.clip();
}

function stamp(context, rows, at) {
  let [x, y] = [rows[at + 1], rows[at + 2]];
  const [number, width, height, angle] = [rows[at], rows[at + 3], rows[at + 4], rows[at + 9]];
  const [red, green, blue, alpha] = [rows[at + 5], rows[at + 6], rows[at + 7], rows[at + 8]];
  const bitmap = bitmaps.get(number);
  // Only a plain copy gives the same pixels however it is clipped.
  const scale = alpha === 255 && !angle ? keptScale(bitmap, width, height) : 1;
  const key = (((number * SCALES + scale) * 256 + red) * 256 + green) * 256 + blue;
  const image = tinted.get(key) ?? tinted.add(key, tint(bitmap, [red, green, blue], scale));
  context.globalAlpha = alpha / 255;
  if (angle) {
    context.translate(x + width / 2, y + height / 2);
    context.rotate((angle * Math.PI) / 180);
    [x, y] = [-width / 2, -height / 2];
  }
  if (typeof image === "string") Object.assign(context, { fillStyle: image }).fillRect(x, y, width, height);
  else context.drawImage(image, x, y, width, height);
  if (angle) context.resetTransform();
}
