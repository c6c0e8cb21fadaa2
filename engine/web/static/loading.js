// Fetches Pyodide and the games. Each file gets its type here, since a plain file server may not know it.
export const site = JSON.parse(document.querySelector("#site").textContent);

const TYPES = { mjs: "text/javascript", wasm: "application/wasm" };
const PATIENCE = 60_000; // milliseconds. Pyodide does not report a browser that cannot run it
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
  const python = await Promise.race([startPyodide(coming), tooLong]);
  python.unpackArchive(await (await coming["playfield.zlib"]).arrayBuffer(), "zip", { extractDir: "/" });
  if (coming["numpy.zip"]) fetched["numpy.zip"] = new Uint8Array(await (await coming["numpy.zip"]).arrayBuffer());
  return python;
}

async function startPyodide(coming) {
  const load = async (name) => import(URL.createObjectURL(await coming[name]));
  const [loader, runtime] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  // Pyodide has no option for files that are here already, so it gets them by asking as usual.
  const realFetch = fetch;
  window.fetch = async (url) => new Response(await coming[String(url).split("/").pop()]);
  try {
    const indexURL = new URL("pyodide/", location.href).href;
    return await loader.loadPyodide({ indexURL, stdLibURL: "stdlib-core.zlib", createPyodideModule: runtime.default });
  } finally {
    window.fetch = realFetch;
  }
}

// An import cannot wait for a promise, and a request that blocks can bring only text: here one character for each byte.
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
