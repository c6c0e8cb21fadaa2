"""`playfield run`: a game with no display."""

import json
from functools import partial
from pathlib import Path
from tempfile import gettempdir
from typing import Annotated

import typer

from engine.cli.options import Difficulty, GameName, LevelName, ModeName, Mods, Record, Seed, Settings, setup_from
from engine.cli.output_guard import not_reading
from engine.cli.replay_saver import ReplaySaver
from engine.errors import PlayfieldError
from engine.files import replacing
from engine.render.compose import compose, natural_size
from engine.render.raster.image import render
from engine.render.view import View
from engine.signals import Ending
from engine.sim.recording import Recording
from engine.sim.simulation import Simulation


def run(
    game: GameName,
    mode: ModeName = None,
    level: LevelName = None,
    seed: Seed = None,
    difficulty: Difficulty = "normal",
    settings: Settings = None,
    mods: Mods = None,
    record: Record = None,
    ticks: Annotated[int, typer.Option(metavar="N", min=0, help="It stops sooner if the game ends.")] = 600,
    bot: Annotated[bool, typer.Option("--bot", help="Let the game's bot play.")] = False,
    screenshot: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Save the last picture.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Run a game without a display, and print how it stands."""
    if screenshot and screenshot.suffix.lower() != ".png":
        raise PlayfieldError(f"A screenshot's name must end in .png, unlike {str(screenshot)!r}.")
    with not_reading(screenshot):
        sim = Simulation(setup_from(game, mode, level, seed, difficulty, settings, mods))
    with not_reading(screenshot), ReplaySaver(record, spare_folder=Path(gettempdir())) as saver:
        recording = Recording(sim)
        saver.on_exit.append(partial(saver.keep, recording))
        with Ending() as ending:
            while sim.tick < ticks and sim.status == "playing" and not ending.code:
                recording.play(sim.bot() if bot else sim.idle)
                sim.heard()  # raises for an unknown sound, as a window would
    if screenshot:
        _save_screenshot(sim, screenshot)
    result = sim.result()
    print(json.dumps(result) if as_json else "\n".join([sim.text(), "  ".join(f"{k} {v}" for k, v in result.items())]))


def _save_screenshot(sim: Simulation, path: Path) -> None:
    view = View(sim.frame())
    width, height = natural_size(view)
    scale = 3 if max(width, height) < 1000 else 1
    with replacing(path) as file:
        render(compose(view, width * scale, height * scale)).save(file, "PNG")
