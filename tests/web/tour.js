// Plays the test site's first game from inside the page, for a browser that Playwright cannot drive.
const report = {};
const frame = () => new Promise(requestAnimationFrame);
const python = (code) => playfield.python.runPython(`import engine, js, json; tab = js.playfield.tab; ${code}`);
const page = () => JSON.parse(python("it = tab._shell.view().page; json.dumps(it and [it.title, [row.label for row in it.rows], it.selected, it.scores])"));

async function until(hasHappened) {
  while (!hasHappened()) {
    if (!document.querySelector("#fault").hidden) throw new Error(document.querySelector("#fault pre").textContent);
    await frame();
  }
}

async function press(...keys) {
  for (const key of keys) {
    for (const kind of ["keydown", "keyup"]) document.body.dispatchEvent(new KeyboardEvent(kind, { key, code: key, bubbles: true }));
    await frame();
  }
}

async function choose(row) {
  while (page()[2] !== row) await press("ArrowDown");
  await press("Enter");
}

try {
  await until(() => window.playfield);
  for (let pages = 0; pages < 3; pages++) await choose(0);
  await press(" ");
  await until(() => playfield.state().score === 7);

  Object.defineProperty(document, "hidden", { value: true, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
  delete document.hidden;
  report.hidden = page()[0];
  await frame();
  await until(() => history.state.depth === 2);
  await choose(0);
  await until(() => history.state?.depth === 3);
  history.back();
  await until(page);
  report.back = page()[0];

  await choose(0);
  await press("x");
  await until(page);
  await press("z", "o", "e", "Enter");
  report.scores = page()[3];
  report.stored = Object.values(localStorage).join().includes("ZOE");
  report.checksum = python(`game = next(it for it in tab._release.games if it.name == "centipede"); sim = engine.start(game, seed=7); sim.autoplay(120); sim.checksum()`);

  dispatchEvent(new ErrorEvent("error", { error: new Error("Its own words") }));
  report.fault = document.querySelector("#fault pre").textContent.includes("Its own words");
} catch (error) {
  report.error = String(error);
}
await fetch("report", { method: "POST", body: JSON.stringify(report) });
