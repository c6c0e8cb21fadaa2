// Runs engine/web/rehearsal.py on Pyodide. This script's arguments are Pyodide's folder and the folder to work in.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, desk] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const python = await loadPyodide({ indexURL: runtime });
python.mountNodeFS("/desk", desk);
python.unpackArchive(new Uint8Array(readFileSync(`${desk}/playfield.zip`)), "zip", { extractDir: "/" });
try {
  python.runPython("import pathlib, engine.web.rehearsal as it; it.rehearse(pathlib.Path('/desk'))");
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
