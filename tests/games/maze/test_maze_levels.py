"""The shipped levels, and the bot that plays their solutions."""

import pytest

import engine
from engine import Heading
from engine.testing import scene
from games.maze import game

LEVELS = game.mode().levels
NUMBERS = range(1, len(LEVELS) + 1)


def outcome(number, steps):
    sim = engine.start("maze", level=number)
    for step in steps:
        assert sim.level == number
        sim.step(step)
    return "won" if sim.level > number else sim.status


def shortest_walk(rows):
    """Through doors and teleporters and round the cacti, but blind to whatever moves."""
    tiles = {(col, row): tile for row, line in enumerate(rows) for col, tile in enumerate(line)}
    twins = {a: b for a in tiles if tiles[a].isdigit() for b in tiles if tiles[a] == tiles[b] and a != b}
    queue = [(cell, "D", ()) for cell, tile in tiles.items() if tile == "P"]
    seen = set()
    for (col, row), shut, steps in queue:
        if tiles[col, row] == "F":
            return steps
        for way in Heading:
            cell = col + way.dx, row + way.dy
            if tiles.get(cell, "#") not in ("#", "C", shut) and (cell, shut) not in seen:
                seen.add((cell, shut))
                doors = shut.swapcase() if tiles[cell] == "_" else shut
                queue.append((twins.get(cell, cell), doors, (*steps, way.action)))
    raise AssertionError("The flag is out of reach.")


def fits_the_view(level):
    return len(level.rows[0]) <= 20 and len(level.rows) <= 10


def test_there_are_at_least_twelve_each_with_a_name_and_a_seed():
    assert len({level.name for level in LEVELS if level.name and level.seed is not None}) == len(LEVELS) >= 12


def test_one_fits_the_view_and_uses_every_prefab():
    sims = [engine.start("maze", level=number) for number in NUMBERS if fits_the_view(LEVELS[number - 1])]
    assert any(all(sim.find(prefab) for prefab in sim.world.prefabs) for sim in sims)


def test_at_least_two_scroll():
    assert sum(not fits_the_view(level) for level in LEVELS) >= 2


@pytest.mark.parametrize("number", NUMBERS)
def test_the_stored_solution_reaches_the_flag(number):
    assert outcome(number, LEVELS[number - 1].solution) == "won"


@pytest.mark.parametrize("number", NUMBERS)
def test_the_shortest_walk_loses_on_all_but_the_first(number):
    assert outcome(number, shortest_walk(LEVELS[number - 1].rows)) == ("won" if number == 1 else "lost")


@pytest.mark.parametrize(("mode", "seed"), [("turns", 1), ("turns", 2), ("realtime", 3)])
def test_the_bot_wins_the_whole_game_with_every_coin(mode, seed):
    sim = engine.start("maze", mode, seed=seed)
    sim.autoplay(ticks=30_000)
    coins = sum(row.count("$") for level in LEVELS for row in level.rows)
    assert (sim.status, sim.level, sim.score) == ("won", len(LEVELS), 10 * coins)


def test_the_bot_picks_up_from_a_restored_snapshot():
    sim = engine.start("maze", level=6)
    sim.autoplay(ticks=10)
    saved = sim.snapshot()
    sim.autoplay(ticks=60)
    unbroken = sim.checksum()
    sim.restore(saved)
    sim.autoplay(ticks=60)
    assert (sim.level, sim.checksum()) == (7, unbroken)


def test_with_no_solution_the_bot_waits():
    sim = scene("maze", "FP#B...")
    sim.autoplay(ticks=3)
    assert sim.text() == "FP#...B"
