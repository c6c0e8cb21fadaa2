"""The exported site in Chromium: the site's size, the time to the first picture, and the cost of a tick."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from benchmarks.row import Row
from engine.export.downloads import fetch_pyodide
from engine.loader.discovery import featured_game, installed_games
from tests.browser import DESKTOP, Knowing, open_chromium, serving, visit

BARE = """<script type="module">
import { loadPyodide } from "./bare/pyodide.mjs";
(await loadPyodide()).runPython("1");
window.started = performance.now();
</script>"""

# Runs ticks through the page's own shell, on a mode's last level. The bot's thinking is left out of the time.
TICKS = """
from time import perf_counter
import js
from engine.loader.choices import choose
from engine.shell import Shell
from engine.sim.driver import LocalDriver

def begin(name, mode, arm=lambda sim: None, top_up=lambda sim: None):
    tab = js.playfield.tab
    game = next(game for game in tab._release.games if game.name == name)
    setup = choose(game, mode=mode, seed=1, level=len(game.mode(mode).levels) or 1)
    tab._shell = Shell(LocalDriver.starting(setup, bots=()))
    session = tab._shell._stack[-1].session
    arm(session.sim)

    def tick():
        if session.halted:
            session.driver.history.retry()
        top_up(session.sim)
        given = session.sim.bot()
        began = perf_counter()
        session.advance(1 / setup.mode.tick_rate, lambda: given)
        js.playfield.frame(0)
        return (perf_counter() - began) * 1e3

    return tick
begin
"""
MEAN_TICK = """async ([code, game, mode]) => {
  const tick = playfield.python.runPython(code)(game, mode);
  let total = 0;
  for (let count = -30; count < 150; count++) {
    await new Promise(requestAnimationFrame);
    total += tick() * (count >= 0);
  }
  return total / 150;
}"""
HORDE = Path(__file__).parent.parent / "examples" / "horde"
HORDE_TICKS = (
    TICKS + Path(__file__).with_name("horde.py").read_text("utf-8") + "lambda *names: begin(*names, arm, top_up)"
)

ROLLBACK = Path(__file__).with_name("rollback.py").read_text("utf-8") + "\nframes()"
MEAN_ROLLBACK = """code => {
  const play = playfield.python.runPython(code);
  const began = performance.now(), count = play();
  return (performance.now() - began) / count;
}"""


def export(folder, *games):
    program = "import engine.cli; engine.cli.main()"
    subprocess.run([sys.executable, "-c", program, "export", *games, "--web", folder], check=True, stdout=sys.stderr)


def rows():
    games = installed_games()
    with TemporaryDirectory() as folder, serving(folder, Knowing) as address, open_chromium() as browser:
        export(folder)
        on_disk = sum(file.stat().st_size for file in Path(folder).rglob("*") if file.is_file()) / 1e6
        largest_tune = max(file.stat().st_size for file in Path(folder, "tunes").iterdir()) / 1e6
        shutil.copytree(fetch_pyodide(), Path(folder, "bare"))
        Path(folder, "bare.html").write_text(BARE, "utf-8")
        first_game = f"{address}/index.html?game={featured_game(games).name}"

        def megabytes():
            with browser.new_page(**DESKTOP) as page:
                visit(page, first_game)
                early = "it => it.startTime < performance.getEntriesByName('first picture')[0].startTime"
                urls = page.evaluate(f"performance.getEntriesByType('resource').filter({early}).map(it => it.name)")
            files = [Path(folder + urlsplit(url).path) for url in (first_game, *urls) if url.startswith("http")]
            return sum(file.stat().st_size for file in files) / 1e6

        def first_picture():
            with browser.new_page(**DESKTOP) as page:
                visit(page, first_game)
                return page.evaluate("performance.getEntriesByName('first picture')[0].startTime") / 1e3

        def bare_start():
            with browser.new_page(**DESKTOP) as page:
                page.goto(f"{address}/bare.html")
                return page.wait_for_function("window.started", timeout=120_000).json_value() / 1e3

        def slowest_tick():
            with browser.new_page(**DESKTOP) as page:
                visit(page, first_game)
                modes = [(game.name, mode.name) for game in games for mode in game.modes]
                costs = {" ".join(each): page.evaluate(MEAN_TICK, [TICKS, *each]) for each in modes}
            print(", ".join(f"{mode} {cost:.1f}" for mode, cost in costs.items()), file=sys.stderr)
            return max(costs.values())

        def rollback():
            with browser.new_page(**DESKTOP) as page:
                visit(page, first_game)
                return page.evaluate(MEAN_ROLLBACK, ROLLBACK)

        once = {"rounds": 1, "warm_up": False}
        yield Row("The menu's whole site on disk", "MB", lambda: on_disk, "the limit", lambda: 25, at_most=1, **once)
        yield Row("That site's largest tune", "MB", lambda: largest_tune, "the limit", lambda: 1, at_most=1, **once)
        yield Row("A site's files before its first picture", "MB", megabytes, "the limit", lambda: 8, at_most=1, **once)
        yield Row("A site's first picture", "s", first_picture, "a bare Pyodide start", bare_start, at_most=1.2)
        work = "A tick with its drawing calls in a browser, in the slowest mode"
        yield Row(work, "ms", slowest_tick, "the limit", lambda: 6.5, at_most=1, rounds=3, warm_up=False)
        work = "Going back 8 ticks of Centipede for two, in a browser"
        yield Row(work, "ms", rollback, "a frame", lambda: 1000 / 60, at_most=0.32, rounds=3, warm_up=False)

        with TemporaryDirectory() as desk:  # an export leaves its site's id beside the game
            export(Path(folder, "horde"), shutil.copytree(HORDE, Path(desk, "horde")))

        def horde_tick():
            with browser.new_page(**DESKTOP) as page:
                visit(page, f"{address}/horde/index.html")
                return page.evaluate(MEAN_TICK, [HORDE_TICKS, "horde", "dive"])

        work = "A tick of horde with 500 creatures, and its drawing calls, in a browser"
        yield Row(work, "ms", horde_tick, "a frame", lambda: 1000 / 60, at_most=1, rounds=3, warm_up=False)
