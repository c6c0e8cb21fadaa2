// Draws the rows of engine/web/canvas.py.
import { Cache } from "./cache.js";
import { changes, ROW, touches } from "./changes.js";

const canvas = document.querySelector("#canvas");
const inset = document.createElement("canvas"); // drawn on at a whole scale, and then shrunk onto the other
const [onScreen, onInset] = [canvas, inset].map((each) => each.getContext("2d", { alpha: false }));
const [CLIP, INSET, SHRINK] = [-1, -2, -3];
const bitmaps = new Map(); // by number
const CANVAS_BYTES = 2000; // besides its pixels
// By number and colour: a canvas, or a fill style for one opaque pixel.
const tinted = new Cache(
  (image) => CANVAS_BYTES + (typeof image === "string" ? 0 : 4 * image.width * image.height),
  (image) => typeof image === "string" || (image.width = 0), // frees the pixels now, and not at the next collection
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

function tint(bitmap, colour) {
  const { width, height } = bitmap;
  const data = bitmap.data.map((level, at) => (at % 4 === 3 ? level : (level * colour[at % 4]) / 255));
  if (data.length === 4 && data[3] === 255) return `rgb(${data[0]} ${data[1]} ${data[2]})`;
  const image = Object.assign(document.createElement("canvas"), { width, height });
  image.getContext("2d").putImageData(new ImageData(data, width, height), 0, 0);
  return image;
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
      if (!areas || touches(rows, at, areas)) stamp(context, ...rows.subarray(at, at + ROW));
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

function stamp(context, number, x, y, width, height, red, green, blue, alpha, angle) {
  const key = ((number * 256 + red) * 256 + green) * 256 + blue;
  const image = tinted.get(key) ?? tinted.add(key, tint(bitmaps.get(number), [red, green, blue]));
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
