"""`make soak`: long games of every mode, by bots and random keys, with the invariants checked on every tick.

Now and then a game is saved and goes on from the file. A mode for several is also played online, in simulated time.
"""

import sys
import traceback
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import engine
from engine import World
from engine.input.inputs import by_seat
from engine.loader.discovery import find_game
from engine.testing import check_online
from tests.invariants import BY_GAME, any_game

ROOT = Path(__file__).parent.parent
EXAMPLES = [*(str(path.parent) for path in sorted(ROOT.glob("examples/*/__init__.py"))), str(ROOT / "tests/medley.py")]
MODES = [(name, mode) for name in (*BY_GAME, *EXAMPLES) for mode in find_game(name).modes]
TICKS, TURNS = 1_000_000, 100_000  # an example gets the smaller number
LONGEST_GAME = 30_000  # ticks; a bot can go on for ever
ENDINGS = ("won", "lost", "playing")


def start(game, mode, dice):
    """A game at any difficulty and level, with some options moved by a few steps."""
    settings = {}
    for name, option in mode.options.items():
        if dice.chance(0.25):
            moved = option.defaults["normal"] + option.step * dice.between(-4, 4)
            settings[name] = dice.chance(0.5) if option.kind is bool else engine.clamp(moved, *option.between)
    level, difficulty = dice.between(1, max(len(mode.levels), 1)), dice.choice(("easy", "normal", "hard"))
    return {
        "game": game,
        "mode": mode.name,
        "seed": dice.between(0, 10**6),
        "level": level,
        "difficulty": difficulty,
        "settings": settings,
    }


def stray_inputs(sim, dice, count):
    mode, (width, height) = sim.setup.mode, sim.size
    actions = dice.choice([*mode.combinations, *(binding.actions for binding in mode.bindings)])
    pointer = (dice.between(-20, width + 20), dice.between(-20, height + 20)) if dice.chance(0.3) else None
    ticks = (by_seat(actions if tick == 0 or mode.turn_based else (), actions, mode.players) for tick in range(count))
    return [(replace(first, pointer=pointer), *others) for first, *others in ticks]


def play(sim, dice, ticks):
    check, wildness, score = BY_GAME.get(sim.setup.game.name, any_game), dice.choice((0, 0.05, 0.3, 1)), 0
    while sim.status == "playing" and sim.tick < ticks:
        count = min(dice.between(1, 3 if sim.setup.mode.turn_based else 40), ticks - sim.tick)
        for given in stray_inputs(sim, dice, count) if dice.chance(wildness) else [None] * count:
            sim.play(given or sim.bot())
            check(sim)
            assert sim.score >= score, "the score fell"
            assert (sim.lives > 0) == (sim.status != "lost"), "lives and status disagree"
            score = sim.score
            if sim.status != "playing":
                break
        assert len(sim.world.entities()) < 1500, "entities are piling up"
        if dice.chance(0.02):
            sim.frame()
            before = sim.checksum()
            sim.restore(sim.snapshot())
            assert sim.checksum() == before, "a restore changed the state"
        if dice.chance(0.004):
            go_on_from_a_file(sim)


def go_on_from_a_file(sim):
    with TemporaryDirectory() as folder:
        sim.save(path := Path(folder) / "game.save")
        loaded = engine.load_game(path, sim.setup.game)
    assert loaded.checksum() == sim.checksum(), "a saved game differs"
    sim.restore(loaded.snapshot())


def soak(game, mode_name, ticks, seed=0):
    """Returns how many games it took, and how each ended."""
    mode, dice, endings = find_game(game).mode(mode_name), World(seed=seed).random, []
    if mode.player_counts[-1] > 1:
        check_online(
            game, mode_name, ticks=ticks // 50, delay=dice.between(5, 150), jitter=dice.between(0, 60), seed=seed
        )
    while ticks > 0:
        options = start(game, mode, dice)
        sim = engine.start(**options)
        try:
            play(sim, dice, min(ticks, LONGEST_GAME))
        except Exception as error:
            error.add_note(f"At tick {sim.tick} of {options}:\n{sim.text()}")
            raise
        ticks -= sim.tick
        endings.append(sim.status)
    return endings


if __name__ == "__main__":
    seed, percent = map(int, sys.argv[1:])
    with ProcessPoolExecutor() as pool:
        lengths = {(game, mode.name): TURNS if mode.turn_based or game in EXAMPLES else TICKS for game, mode in MODES}
        lengths = {key: ticks * percent // 100 for key, ticks in lengths.items()}
        runs = {pool.submit(soak, *key, ticks, seed): key for key, ticks in lengths.items()}
        for run in as_completed(runs):
            game, mode = runs[run]
            if fault := run.exception():
                traceback.print_exception(fault)
            tally = "FAILED" if fault else ", ".join(f"{run.result().count(each)} {each}" for each in ENDINGS)
            print(f"{Path(game).stem} {mode}: {lengths[game, mode]:,} ticks; {tally}", flush=True)
    sys.exit(any(run.exception() for run in runs))
