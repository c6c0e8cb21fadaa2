"""The stored runs that prove each challenge's gold. To remake them: `python -m tests.games.challenge_runs [NAME...]`.

A run holds the first player's input for each tick. Simulated players made them, and the tests need none of those.
"""

import sys
import zlib
from collections import deque
from dataclasses import replace
from pathlib import Path

import engine
from engine import Destroyed, Input, occupants
from engine.input.codec import decode_inputs, encode_inputs
from engine.loader.discovery import installed_games
from games.bricks.pickups.skipping import Demolition
from games.centipede import Missile
from games.centipede.gunner import choose_keys, look
from games.snake.bot import _steer
from games.snake.foraging import forage
from games.snake.outlook import observe
from games.snake.poison import Dizzy, Toadstool

RUNS = Path(__file__).parent / "gold_runs"
CHALLENGES = [(game, level) for game in installed_games() for level in game.challenges]
TRIES = 8


def run_of(game, level):
    return RUNS / f"{game.name}-{Path(level.source).stem}.run"


def play(sim, given):
    """The bot has the other seats, as it has for a player."""
    sim.play(sim.with_bots((given, *sim.idle[1:]), sim.setup.mode.seats[1:]))


def replay(game, level):
    sim = engine.start(game, level=level)
    for (given,) in decode_inputs(zlib.decompress(run_of(game, level).read_bytes()), 20_000):
        play(sim, given)
    return sim


# Each simulated player takes the game, and yields an Input for each tick.


def bot(sim):
    while True:
        yield sim.with_bots(sim.idle, [1])[0]


def skipper(sim):
    """Skips the rest of a wall as soon as it may."""
    for given in bot(sim):
        yield Input(("skip",)) if sim.world[Demolition].may_skip else given


def careful(sim):
    """Uses the keys, and sees the bugs a quarter of a second late."""
    sights = deque(maxlen=16)
    while True:
        sights.append(look(sim.world))
        if len(sights) == 1 or sim.tick % 4 == 0:
            keys = choose_keys(sim.world, 1, sights[0]._replace(age=len(sights) - 1))
        yield keys


def marksman(sim):
    """Fires only if a trial shows that the shot hits a segment."""
    for given in bot(sim):
        fires = given.pressed and not sim.world.count(Missile) and _would_hit(sim, given)
        yield given if fires else replace(given, pressed=())


def _would_hit(sim, given):
    before, segments, hit = sim.snapshot(), sim.find("segment"), False
    sim.play((given,))
    while not hit and sim.status == "playing" and sim.world.count(Missile):
        sim.step()
        hit = any(isinstance(event, Destroyed) and event.entity in segments for event in sim.world.events)
    sim.restore(before)
    return hit


def daredevil(sim):
    """Eats a toadstool whenever the snake is not dizzy."""

    def choose():
        now, toadstools = observe(sim.world), frozenset(occupants(sim.world, Toadstool))
        is_sober = toadstools and not sim.world.count(Dizzy)
        return forage(replace(now, risky=frozenset(), goals=toadstools if is_sober else now.goals))

    while True:
        yield _steer(sim.world, 1, choose)


def straight(sim):
    """Goes to whichever apple takes the fewest turns."""

    def choose():
        now = observe(sim.world)
        frontier, seen = deque([(now.snake[-1], now.heading, None)]), set()
        while frontier:
            cell, heading, first = frontier.popleft()
            if first and cell in now.goals:
                return first
            for way in (heading, heading.turned_left, heading.turned_right):
                if (ahead := now.step(cell, way)) and ahead not in now.blocked and (ahead, way) not in seen:
                    seen.add((ahead, way))
                    (frontier.appendleft if way is heading else frontier.append)((ahead, way, first or way))
        return None

    while True:
        yield _steer(sim.world, 1, choose, hurry=False)


def player_for(game, level):
    special = {"Sharpshooter": marksman, "Dizzy spell": daredevil, "Straight and narrow": straight}
    if level.name in special:
        return special[level.name]
    if game.name == "centipede" and level.mode in ("arcade", "rush"):
        return careful
    return skipper if level.mode == "pickups" and level.challenge.less_is_better else bot


def attempt(game, level, delay):
    """The player starts so many ticks late, which makes each attempt another game."""
    sim, inputs = engine.start(game, level=level), []
    moves = player_for(game, level)(sim)
    while sim.status == "playing":
        inputs.append((Input() if sim.tick < delay else next(moves),))
        play(sim, *inputs[-1])
    return sim, inputs


if __name__ == "__main__":
    for game, level in (each for each in CHALLENGES if each[1].name in sys.argv[1:] or not sys.argv[1:]):
        for number in range(TRIES):
            sim, inputs = attempt(game, level, number * (1 if level.mode == "turns" else 7))
            if sim.medal == "gold":
                run_of(game, level).write_bytes(zlib.compress(encode_inputs(inputs), 9))
                break
        print(level.name, *sim.frame().message, sep=" | ")
