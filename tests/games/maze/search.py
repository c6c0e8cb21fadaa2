"""An A* search for a level's shortest solution, on a model of the rules that is much quicker than the game.

`python -m tests.games.maze.search FILE...` prints a solution for each level file.
"""

import sys
from collections import defaultdict
from functools import cache
from heapq import heappop, heappush
from itertools import count, groupby, product
from math import inf
from pathlib import Path
from typing import NamedTuple

import engine
from engine.ecs.random_stream import RandomStream
from games.maze.ghost import WHIMS

# A place or a direction is a complex number, col + row * 1j, so that multiplying by -1j turns left.
WAYS = {"wait": 0, "right": 1, "down": 1j, "left": -1, "up": -1j}
STARTS = {"B": 1, "b": 1j, "A": -1, "H": -1j, "g": 0, "G": 0}
TURNS = {"B": (1, -1), "b": (1, -1), "A": (1, -1j, -1, 1j), "H": (-1j, 1, 1j, -1)}
WON, LOST = "won", "lost"


class State(NamedTuple):
    player: complex
    monsters: tuple  # each one's place and direction
    crates: frozenset
    gone: frozenset = frozenset()  # the places of keys, locks and water that are floor now
    keys: int = 0
    shut: str = "D"
    turn: int = 0  # counted only as far as it matters to the monsters


class Model:
    def __init__(self, level):
        self.tiles = {complex(col, row): tile for row, line in enumerate(level.rows) for col, tile in enumerate(line)}
        self.kinds = [tile for tile in self.tiles.values() if tile in STARTS]
        self.rest = level.settings.get("goblin_rest", 3) if "g" in self.kinds else 0
        self.twins = {a: b for digit in "123456789" for a in self.places(digit) for b in self.places(digit) if a != b}
        monsters = tuple((place, STARTS[self.tiles[place]]) for place in self.places(STARTS))
        self.start = State(self.places("P")[0], monsters, frozenset(self.places("X")))
        self.whim = cache(lambda roll: RandomStream(level.seed or 0, "ghost", roll).choice(WHIMS))

    def places(self, characters):
        return [place for place, tile in self.tiles.items() if tile in characters]

    def tile(self, state, place):
        tile = "." if place in state.gone else self.tiles.get(place, "#").replace("X", ".")
        return "#" if tile == state.shut else "X" if place in state.crates else tile

    def after(self, state, action):
        """The next state, or WON or LOST."""
        monsters = [place for place, _ in state.monsters]
        state = self.walk(state, WAYS[action], monsters) if WAYS[action] else state
        tile = self.tile(state, state.player)
        return LOST if state.player in monsters or tile in "C~" else WON if tile == "F" else self.move_monsters(state)

    def walk(self, state, way, monsters):
        place, beyond = state.player + way, state.player + 2 * way
        if self.tile(state, place) == "X" and self.tile(state, beyond) not in "#LXC" and beyond not in monsters:
            fills = self.tile(state, beyond) == "~"
            state = state._replace(crates=state.crates - {place})
            state = (
                state._replace(gone=state.gone | {beyond}) if fills else state._replace(crates=state.crates | {beyond})
            )
        match self.tile(state, place):
            case "#" | "X":
                return state
            case "L" if not state.keys:
                return state
            case "L" | "k" as tile:
                state = state._replace(keys=state.keys + (1 if tile == "k" else -1), gone=state.gone | {place})
            case "_":
                state = state._replace(shut=state.shut.swapcase())
            case digit if digit.isdigit() and self.twins[place] not in state.crates:
                place = self.twins[place]
        return state._replace(player=place)

    def move_monsters(self, state):
        monsters, taken = [], {place for place, _ in state.monsters}
        for number, (place, heading) in enumerate(state.monsters):
            kind, ways = self.kinds[number], self.ways(state, number)
            way = next((w for w in ways if place + w not in taken and self.tile(state, place + w) not in "#LXC:~"), 0)
            if place + way == state.player:
                return LOST
            taken.remove(place)
            taken.add(place + way)
            monsters.append((place + way, way or (-heading if kind in "Bb" else heading) if kind in TURNS else 0))
        turn = state.turn + 1 if "G" in self.kinds else (state.turn + 1) % max(self.rest, 1)
        return state._replace(monsters=tuple(monsters), turn=turn)

    def ways(self, state, number):
        kind, (place, heading) = self.kinds[number], state.monsters[number]
        if kind in TURNS:
            return [heading * turn for turn in TURNS[kind]]
        if kind == "G":
            roll = state.turn * self.kinds.count("G") + self.kinds[:number].count("G")
            return [WAYS[way.action] for way in self.whim(roll)]
        if self.rest and (state.turn + 1) % self.rest == 0:
            return []
        gaps = (state.player - place).real, (state.player - place).imag * 1j
        return [gap / abs(gap) for gap in sorted(gaps, key=abs, reverse=True) if gap]


def walks_to_the_flag(model):
    """The fewest steps from each place and state of the doors, if only walls, cacti and doors were in the way."""
    leads_from = defaultdict(list)
    for place, shut, way in product(model.tiles, "Dd", (1, 1j, -1, -1j)):
        if (tile := model.tiles.get(place + way, "#")) not in ("#", "C", shut):
            for landing in {place + way, model.twins.get(place + way, place + way)}:
                leads_from[landing, shut.swapcase() if tile == "_" else shut].append((place, shut))
    steps = dict.fromkeys(product(model.places("F"), "Dd"), 0)
    for spot in (queue := list(steps)):
        for before in leads_from[spot]:
            if before not in steps:
                steps[before] = steps[spot] + 1
                queue.append(before)
    return steps


def shortest_solution(level):
    """None if there is none. With a ghost on the map no state repeats, so then it may never end."""
    model, order = Model(level), count()
    least = walks_to_the_flag(model)
    queue, turns = [(0, next(order), model.start, ())], {model.start: 0}
    while queue:
        _, _, state, steps = heappop(queue)
        for action in WAYS if len(steps) == turns[state] else ():
            reached, longer = model.after(state, action), (*steps, action)
            if reached == WON:
                return longer
            if reached != LOST and (reached.player, reached.shut) in least and len(longer) < turns.get(reached, inf):
                turns[reached] = len(longer)
                heappush(queue, (len(longer) + least[reached.player, reached.shut], next(order), reached, longer))
    return None


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        steps = shortest_solution(engine.start("maze", level=path).setup.level(1)) or []
        runs = [(action, len(list(run))) for action, run in groupby(steps)]
        words = " ".join(action if times == 1 else f"{action}*{times}" for action, times in runs)
        print(f"{path.name}: " + (f"{len(steps)} turns: {words}" if steps else "no solution"), flush=True)
