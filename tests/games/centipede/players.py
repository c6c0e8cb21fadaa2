"""Simulated people, for tuning: `python -m tests.games.centipede.players GAMES MODE[:DIFFICULTY]...`.

Each sees the bugs and the loot as they were 250 ms ago, guesses where they have got to, and chooses keys 15
times a second.
"""

import sys
from collections import deque
from statistics import quantiles

import engine
from engine import Grid, Input, Player, Position
from games.centipede.bot import aim
from games.centipede.gunner import choose_keys, look

REACTION, CHOICES_A_SECOND, LONGEST = 0.25, 15, 600  # seconds


def careful(sim, player, sight):
    """Aims, dodges and fetches power-ups."""
    if sim.setup.mode.name != "classic":
        return choose_keys(sim.world, player, sight).held
    gun = sim.world.single(Player, Position)
    off = aim(sim.world[Grid], gun, sight.bugs_now(), missile_speed=16) - gun.x
    return ("fire",) * (sim.tick % 4 == 0) + ("right" if off > 0 else "left",) * (abs(off) > 8)


def no_loot(sim, player, sight):
    """Aims and dodges, and gets only the power-ups that lie in its way."""
    return careful(sim, player, sight._replace(loot=[]))


def careless(sim, player, _sight):
    """Sweeps from side to side, and keeps firing."""
    return "fire", "left" if (sim.tick // 80 + player) % 2 else "right"


def play(person, mode, seed, difficulty="normal", longest=LONGEST):
    """Returns the seconds that the game lasted, and its score."""
    sim = engine.start("centipede", mode, seed=seed, difficulty=difficulty)
    rate, players = sim.setup.mode.tick_rate, sim.setup.mode.players
    lag, keys = round(REACTION * rate), []
    sights = deque([look(sim.world)], maxlen=lag + 1)
    while sim.status == "playing" and sim.tick < longest * rate:
        if chooses := sim.tick % (rate // CHOICES_A_SECOND) == 0:
            sight = sights[0]._replace(age=len(sights) - 1)
            keys = [
                f"{seat}:{key}".removeprefix("1:") for seat in range(1, players + 1) for key in person(sim, seat, sight)
            ]
        sim.play((Input(tuple(keys) if chooses else (), tuple(keys)),))
        sights.append(look(sim.world))
    return sim.tick / rate, sim.score


if __name__ == "__main__":
    for mode, _, difficulty in (each.partition(":") for each in sys.argv[2:]):
        for person in (careful, no_loot, careless) if mode in ("rush", "team") else (careful, careless):
            games = [play(person, mode, seed, difficulty or "normal") for seed in range(int(sys.argv[1]))]
            seconds, scores = ([round(cut) for cut in quantiles(column)] for column in zip(*games, strict=True))
            print(
                f"{mode} {difficulty} {person.__name__}: quartiles of seconds {seconds}, of scores {scores}", flush=True
            )
