"""The shipped levels, and the bot that plays their solutions."""

import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

import engine
from engine import Heading, World
from engine.testing import scene
from games.maze import game
from tests.games.maze.search import LOST, WAYS, WON, Model, shortest_solution

LEVELS = game.mode().levels
NUMBERS = range(1, len(LEVELS) + 1)
COIN_TOURS = tomllib.loads(Path(__file__).with_name("coin_tours.toml").read_text("utf-8"))
SLOW_TO_SEARCH = (13, 14, 16, 28)  # `python -m tests.games.maze.search FILE` proves their pars


def outcome(number, steps, sim=None):
    sim = sim or engine.start("maze", level=number)
    for step in steps:
        assert sim.level == number
        sim.step(step)
    return "won" if sim.level > number else sim.status


def shortest_walk(rows):
    """Through doors and teleporters and round the cacti, but blind to all else."""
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


def test_there_are_at_least_twenty_four_each_with_a_name_and_a_seed():
    assert len({level.name for level in LEVELS if level.name and level.seed is not None}) == len(LEVELS) >= 24


def test_one_fits_the_view_and_uses_every_prefab():
    sims = [engine.start("maze", level=number) for number in NUMBERS if fits_the_view(LEVELS[number - 1])]
    assert any(all(sim.find(prefab) for prefab in sim.world.prefabs) for sim in sims)


def test_at_least_two_scroll():
    assert sum(not fits_the_view(level) for level in LEVELS) >= 2


@pytest.mark.parametrize("number", NUMBERS)
def test_the_stored_solution_reaches_the_flag(number):
    assert outcome(number, LEVELS[number - 1].solution) == "won"


@pytest.mark.parametrize("number", NUMBERS)
def test_the_shortest_walk_wins_only_the_first(number):
    assert (outcome(number, shortest_walk(LEVELS[number - 1].rows)) == "won") == (number == 1)


@pytest.mark.parametrize("number", NUMBERS)
def test_every_coin_can_be_taken_on_the_way_to_the_flag(number):
    sim, runs = engine.start("maze", level=number), [run.partition("*") for run in COIN_TOURS[str(number)].split()]
    assert outcome(number, [action for action, _, times in runs for _ in range(int(times or 1))], sim) == "won"
    assert sim.score == 10 * "".join(LEVELS[number - 1].rows).count("$") > 0


@pytest.mark.parametrize("number", [each for each in NUMBERS if each not in SLOW_TO_SEARCH])
def test_no_solution_is_shorter_than_the_stored_one(number):
    assert len(shortest_solution(LEVELS[number - 1])) == len(LEVELS[number - 1].solution)


@pytest.mark.parametrize(
    ("name", "tiles"),
    [
        ("Backstop", "X"),
        ("Diversion", "X"),
        ("Nothing to hug", "X"),
        ("The wrong side", "Dd"),
        ("Round the back", "1"),
        ("Under lock and key", "L"),
        ("The moat", "~X"),
        ("Shield", "X"),
    ],
)
def test_a_puzzle_cannot_be_solved_with_floor_in_place_of_its_idea(name, tiles):
    level = next(level for level in LEVELS if level.name == name)
    rows = tuple(row.translate(dict.fromkeys(map(ord, tiles), ".")) for row in level.rows)
    assert shortest_solution(replace(level, rows=rows)) is None


@pytest.mark.parametrize("number", NUMBERS)
def test_the_searchs_model_plays_as_the_game_does(number):
    """It follows the solution, and strays from it every few turns."""
    level, sim, dice = LEVELS[number - 1], engine.start("maze", level=number), World(seed=number).random
    model, kinds = Model(level), ("ball", "alien", "hugger", "goblin", "ghost")

    def places(*prefabs):
        return {complex(*cell) for prefab in prefabs for cell in sim.cells(prefab)}

    def play(state, action):
        sim.step(action)
        state = model.after(state, action)
        assert (state == WON, state == LOST) == (sim.level > number or sim.status == "won", sim.status == "lost")
        if state not in (WON, LOST):
            expected = {state.player}, state.crates, {place for place, _ in state.monsters}
            assert (places("player"), places("crate"), places(*kinds)) == expected
        return state

    state = model.start
    for turn, action in enumerate(level.solution):
        if turn % 6 == 0:
            saved, astray = sim.snapshot(), state
            for _ in range(6):
                astray = astray if astray in (WON, LOST) else play(astray, dice.choice(WAYS))
            sim.restore(saved)
        state = play(state, action)


@pytest.mark.parametrize(("mode", "seed"), [("turns", 1), ("turns", 2), ("realtime", 3)])
def test_the_bot_wins_the_whole_game(mode, seed):
    sim = engine.start("maze", mode, seed=seed)
    sim.autoplay(ticks=30_000)
    assert (sim.status, sim.level) == ("won", len(LEVELS))
    assert sim.tick == sum(len(level.solution) for level in LEVELS) * (1 if mode == "turns" else 20)


def test_the_bot_picks_up_from_a_restored_snapshot():
    sim = engine.start("maze", level=6)
    sim.autoplay(ticks=10)
    saved = sim.snapshot()
    sim.autoplay(ticks=30)
    unbroken = sim.checksum()
    sim.restore(saved)
    sim.autoplay(ticks=30)
    assert (sim.level, sim.checksum()) == (7, unbroken)


def test_with_no_solution_the_bot_waits():
    sim = scene("maze", "FP#B...")
    sim.autoplay(ticks=3)
    assert sim.text() == "FP#...B"
