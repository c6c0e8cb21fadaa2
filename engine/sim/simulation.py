"""A game as a pure function of its seed and its inputs."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from math import isfinite
from typing import Any

from engine.ecs import Clock, Entity, Index, Prefab, Snapshot, World
from engine.ecs.validation import SYMPTOMS
from engine.errors import PlayfieldError, blame, match
from engine.files import FilePath
from engine.game.assets import Assets
from engine.game.game import Game
from engine.game.settings import plain
from engine.game.setup import Setup
from engine.input.controls import Controls, Input
from engine.levels.board_text import draw_map
from engine.levels.level import Level
from engine.loader.choices import choose
from engine.media.sound import Sound
from engine.physics.cells import cells_of
from engine.plugin import Plugin
from engine.render.capture import FrameReader
from engine.render.frame import Frame
from engine.sim.bots import ask_bot
from engine.sim.builder import build_world
from engine.space.grid import Cell, Grid
from engine.space.position import Point
from engine.systems.cues import Effect
from engine.systems.outcome import Flow, Progress, Status, Target, at_checkpoint, start_game, start_next
from engine.systems.score import Score


class Simulation:
    """One game, with no clock and no screen. `start` makes one."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.assets = setup, Assets(setup.plugins)
        self.seed = secrets.randbelow(1_000_000_000) if setup.seed is None else setup.seed
        self.world = build_world(setup, self.seed, self.assets)
        self._unstarted = self.world.snapshot()
        self._start()
        self._reader = FrameReader(self.world, setup, self.assets)

    def restart(self, seed: int) -> None:
        """Starts the game anew. It is quicker than making another Simulation, since the indexes stay."""
        self.seed, self.setup = seed, replace(self.setup, seed=seed)
        self.world.restore(replace(self._unstarted, seed=seed))
        self._start()

    def _start(self) -> None:
        with blame(self.setup.level(self.setup.first_level).source):
            start_game(self.world)

    # Playing

    def step(self, *actions: str, ticks: int = 1, pointer: Point | None = None, bots: Collection[int] = ()) -> None:
        """Presses the actions in this order on the first tick, and holds them and the pointer for all.

        The bot plays for the players whose numbers are in `bots`.
        """
        held = self.setup.mode.named(actions)
        point = None if pointer is None else _point(pointer)
        for tick in range(_count(ticks)):
            if self.status != "playing":
                return
            given = Input(held if tick == 0 else (), held, point)
            self.play(given.joined(self.bot(self.world, bots)) if bots else given)

    def autoplay(self, ticks: int = 1) -> None:
        """Lets the game's bot play for every player, and stops early if the game ends."""
        self.step(ticks=ticks, bots=range(1, self.setup.mode.players + 1))

    def bot(self, world: World, seats: Collection[int] | None = None) -> Input:
        """What the mode's bot would do next for these players, or for all."""
        mode = self.setup.mode
        given = ask_bot(mode, world, range(1, mode.players + 1) if seats is None else seats)
        return replace(given, pointer=_point(given.pointer)) if given.pointer else given

    def play(self, given: Input, *, go_on: bool = True) -> None:
        """Runs one tick, or none after the end. Without `go_on` it stops at a checkpoint, for a player to look."""
        world = self.world
        if world[Progress].status == "playing":
            world[Controls].take(given)
            world.tick()
            if go_on and world[Flow].checkpoints:
                self.go_on()

    def go_on(self) -> None:
        if self.at_checkpoint:
            start_next(self.world)

    # Looking

    @property
    def tick(self) -> int:
        return self.world[Clock].tick

    @property
    def score(self) -> int:
        return self.world[Score].points

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self.world[Score].of(player) for player in range(1, self.setup.mode.players + 1))

    @property
    def winner(self) -> int | None:
        return self.world[Progress].winner

    @property
    def lives(self) -> int:
        return self.world[Progress].lives

    @property
    def level(self) -> int:
        return self.world[Progress].level

    @property
    def status(self) -> Status:
        return self.world[Progress].status

    @property
    def at_checkpoint(self) -> bool:
        return at_checkpoint(self.world)

    @property
    def size(self) -> tuple[int, int]:
        return self.world[Grid].width, self.world[Grid].height

    @property
    def can_be_won(self) -> bool:
        """False for a map that holds nothing to clear or to reach."""
        world, goals = self.world, self.setup.mode.goals
        if not goals and not any(Target in prefab for prefab in world.prefabs.values()):
            return True  # only the game knows what wins it
        return world[Progress].had_targets or any(map(self.find, goals))

    def find(self, prefab: str) -> list[Entity]:
        """The entities of one prefab, in spawn order."""
        name = match("prefab", prefab, self.world.prefabs)
        return sorted(self.world.index(_ByPrefab).entities[name])

    def cells(self, prefab: str) -> list[Cell]:
        """The (col, row) of every cell that they cover or are centred in."""
        return [cell for entity in self.find(prefab) for cell in cells_of(self.world, entity)]

    def text(self) -> str:
        """The board in the game's map characters."""
        return draw_map(self.world, self.assets.symbols, self.assets.art)

    def frame(self, *, view: tuple[int, int] | None = None) -> Frame:
        """`view` is the most columns and rows in sight, in place of the mode's."""
        try:
            return self._reader.frame(view)
        except SYMPTOMS as error:
            self.world.explain(error)
            raise

    def effects(self) -> tuple[Effect, ...]:
        """The latest tick's effects, without the cost of a whole Frame."""
        return self._reader.effects()

    def heard(self) -> list[Sound]:
        """The latest tick's sounds."""
        return [self.assets.sound(name) for name in self._reader.sounds()]

    def tune(self) -> Sound | None:
        """The music that is playing."""
        return self.assets.tunes.get(self._reader.music())

    # State

    def checksum(self) -> str:
        return self.world.checksum()

    def result(self) -> dict[str, object]:
        """How the game stands, as `playfield run --json` prints it."""
        result = {name: getattr(self, name) for name in ("seed", "tick", "score", "lives", "level", "status")}
        result |= {"scores": list(self.scores), "winner": self.winner} if self.setup.mode.players > 1 else {}
        return result | {"checksum": self.checksum()}

    def snapshot(self) -> Snapshot:
        return self.world.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        self.world.restore(snapshot)

    def __deepcopy__(self, memo: object) -> "Simulation":
        twin = Simulation(replace(self.setup, seed=self.seed))
        twin.restore(self.snapshot())
        return twin


class _ByPrefab(Index):
    kinds = (Prefab,)

    def __init__(self) -> None:
        self.entities: defaultdict[str, set[Entity]] = defaultdict(set)
        self._names: dict[Entity, str] = {}

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        self.leave(entity)
        self._names[entity] = components[0].name
        self.entities[components[0].name].add(entity)

    def leave(self, entity: Entity) -> None:
        self.entities[self._names.pop(entity, "")].discard(entity)


def start(
    game: FilePath | Game,
    mode: str | None = None,
    *,
    seed: int | None = None,
    difficulty: str = "normal",
    settings: Mapping[str, object] | None = None,
    level: int | FilePath | Level | Sequence[Level] | None = None,
    mods: Sequence[FilePath | Plugin] = (),
) -> Simulation:
    """Starts a game, headless. `level` is a shipped level's number, or a level file's path."""
    setup = choose(game, mode=mode, seed=seed, difficulty=difficulty, settings=settings, level=level, mods=mods)
    return Simulation(setup)


def _count(ticks: int) -> int:
    if not isinstance(plain(ticks), int) or ticks < 0:
        raise PlayfieldError(f"The number of ticks must be a whole number from 0 up, not {ticks!r}.")
    return ticks


def _point(pointer: Point) -> Point:
    try:
        x, y = pointer
        if isfinite(x) and isfinite(y):
            return float(x), float(y)
    except (TypeError, ValueError):
        pass
    raise PlayfieldError(f"The pointer must be two finite numbers (x, y), not {pointer!r}.")
