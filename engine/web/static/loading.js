// Fetches Pyodide and the games. MIME types are set here, since a plain file server may not know them.
export const site = JSON.parse(document.querySelector("#site").textContent);

const TYPES = { mjs: "text/javascript", wasm: "application/wasm" };
const PATIENCE = 60_000; // milliseconds to wait for Pyodide, which hangs in a browser that cannot run it
const fetched = {};

async function download(name, onBytes) {
  const response = await fetch(site.files[name].url).catch(() => ({ status: "no connection" }));
  if (!response.ok) throw new Error(`Cannot load ${name}: ${response.status}.`);
  const pieces = [];
  for (let reader = response.body.getReader(), piece; (piece = (await reader.read()).value); ) {
    pieces.push(piece);
    onBytes(piece.length);
  }
  let blob = new Blob(pieces);
  if (site.files[name].url.includes(".zlib?")) {
    blob = await new Response(blob.stream().pipeThrough(new DecompressionStream("deflate"))).blob();
  }
  return new Blob([blob], { type: TYPES[name.split(".").pop()] });
}

export async function startPython(onProgress) {
  const total = site.first.reduce((sum, name) => sum + site.files[name].size, 0);
  let done = 0;
  const coming = Object.fromEntries(
    site.first.map((name) => [name, download(name, (bytes) => onProgress((0.95 * (done += bytes)) / total))]),
  );
  const everything = Promise.all(Object.values(coming));
  const tooLong = everything.then(() => new Promise((_, fail) => {
    setTimeout(() => fail(new Error("Python does not start. This browser may be too old.")), PATIENCE);
  }));
  const [python] = await Promise.all([Promise.race([startPyodide(coming), tooLong]), takeKeptArchives()]);
  python.unpackArchive(await (await coming["playfield.zlib"]).arrayBuffer(), "zip", { extractDir: "/" });
  if (coming["numpy.zip"]) fetched["numpy.zip"] = new Uint8Array(await (await coming["numpy.zip"]).arrayBuffer());
  return python;
}

// Chromium sends a blocking request past the service worker. So what that has kept for late imports is read now.
async function takeKeptArchives() {
  try {
    for (const name of Object.keys(site.files).filter((each) => each.endsWith(".zip"))) {
      const kept = await caches.match(site.files[name].url);
      if (kept) fetched[name] = new Uint8Array(await kept.arrayBuffer());
    }
  } catch {} // the browser has no such storage here
}

async function startPyodide(coming) {
  const load = async (name) => import(URL.createObjectURL(await coming[name]));
  const [loader, runtime] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  // Pyodide cannot be handed files that are downloaded already, so a stand-in for fetch serves them while it loads.
  const realFetch = fetch;
  window.fetch = async (url) => new Response(await coming[String(url).split("/").pop()]);
  try {
    const indexURL = new URL("pyodide/", location.href).href;
    return await loader.loadPyodide({ indexURL, stdLibURL: "stdlib-core.zlib", createPyodideModule: runtime.default });
  } finally {
    window.fetch = realFetch;
  }
}

// Python's import cannot await, so this request blocks. A blocking request gives only text: one character for each byte.
export function fetch_now(name) {
  if (fetched[name]) return fetched[name];
  const request = new XMLHttpRequest();
  request.open("GET", site.files[name].url, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`Cannot load ${name}: ${request.status}.`);
  const text = request.responseText;
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}
