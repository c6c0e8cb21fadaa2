// Draws the rows of engine/web/drawing.py.
const canvas = document.querySelector("#canvas");
const inset = document.createElement("canvas"); // drawn on at a whole scale, and then shrunk onto the other
const [onScreen, onInset] = [canvas, inset].map((each) => each.getContext("2d", { alpha: false }));
let context = onScreen;
const [CLIP, INSET] = [-1, -2];
const MOST_TINTED = 8000;
const bitmaps = new Map(); // by number
const tinted = new Map(); // by number and colour: a canvas, or a fill style for one opaque pixel
let rows = [];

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

export function forget_bitmaps() {
  bitmaps.clear();
  tinted.clear();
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
  rows = numbers.toJs();
  paint();
}

// A phone may take back the memory of every canvas while the page is out of sight.
canvas.oncontextrestored = () => (tinted.clear(), paint());

function paint() {
  if (tinted.size > MOST_TINTED) tinted.clear();
  context.save();
  for (let at = 0; at < rows.length; at += 10) {
    const [number, x, y, width, height, red, green, blue, alpha, angle] = rows.subarray(at, at + 10);
    if (number < 0) {
      context.restore();
      steer(number, x, y, width, height);
      continue;
    }
    const key = ((number * 256 + red) * 256 + green) * 256 + blue;
    if (!tinted.has(key)) tinted.set(key, tint(bitmaps.get(number), [red, green, blue]));
    context.globalAlpha = alpha / 255;
    if (angle) {
      context.translate(x + width / 2, y + height / 2);
      context.rotate((angle * Math.PI) / 180);
      stamp(tinted.get(key), -width / 2, -height / 2, width, height);
      context.resetTransform();
    } else stamp(tinted.get(key), x, y, width, height);
  }
  context.restore();
}

// Starts a batch, starts an inset or ends one. It leaves one saved state, for the next such row to restore.
function steer(order, x, y, width, height) {
  if (order === INSET && (inset.width !== width || inset.height !== height)) Object.assign(inset, { width, height });
  if (order !== CLIP) context = order === INSET ? onInset : onScreen;
  context.save();
  context.imageSmoothingEnabled = order !== CLIP;
  if (order === CLIP) {
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
  } else if (order !== INSET) context.drawImage(inset, x, y, width, height);
}

function stamp(image, x, y, width, height) {
  if (typeof image !== "string") return context.drawImage(image, x, y, width, height);
  context.fillStyle = image;
  context.fillRect(x, y, width, height);
}
