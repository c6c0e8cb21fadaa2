"""A game as a pure function of its seed and its inputs."""

import secrets
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from engine.ecs import Clock, Entity, Snapshot
from engine.ecs.prefab_index import ByPrefab
from engine.ecs.validation import SYMPTOMS
from engine.errors import blame, match
from engine.files import FilePath, replacing
from engine.frame.capture import FrameReader
from engine.frame.frame import Board, Frame
from engine.frame.key_names import KeyNames
from engine.game.assets import Assets
from engine.game.setup import Setup
from engine.input.controls import Controls
from engine.input.inputs import IDLE, Input, Inputs
from engine.input.players import for_player, require_player
from engine.input.ui_actions import CONTINUE
from engine.levels.board_text import draw_map
from engine.levels.challenge import Medal
from engine.media.sound import Sound
from engine.physics.cells import cells_of
from engine.saves.archive import refusing_damage
from engine.saves.saved_game import NOUN, pack_saved_game
from engine.saves.state import decode_snapshot
from engine.sim.builder import build_world
from engine.sim.scripted_input import ForPlayers, ask_bot, checked_ticks, inputs_of_mouse, inputs_of_step
from engine.space.grid import Cell, Grid
from engine.space.position import Point
from engine.systems.camera import in_sight
from engine.systems.cues import Effect
from engine.systems.outcome import Flow, Progress, Status, Target, at_checkpoint, start_game, start_next
from engine.systems.requests import GameContinued, requests_of
from engine.systems.rooms import Rooms
from engine.systems.score import Score
from engine.ui.gestures import is_holding, keys_to_choose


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

    def step(
        self,
        *actions: str,
        ticks: int = 1,
        pointer: ForPlayers[Point] | None = None,
        screen_pointer: ForPlayers[Point] | None = None,
        sticks: Mapping[str, Point] | None = None,
        wheel: ForPlayers[int] = 0,
        bots: Collection[int] = (),
    ) -> None:
        """Presses the actions and turns the wheel on the first tick. Holds the actions, pointer and sticks for all.

        The bot plays for the players whose numbers are in `bots`.
        """
        first, later = inputs_of_step(self.setup.mode, actions, pointer, screen_pointer, sticks, wheel)
        for tick in range(checked_ticks(ticks)):
            if self.status != "playing":
                return
            self.play(self.with_bots(later if tick else first, bots))

    def click(self, x: float, y: float, *, on_screen: bool = False, player: int = 1) -> None:
        """Clicks a place on the playfield, or one counted from the view's top left. It takes a tick, or two."""
        self._point((x, y), on_screen, player, pressed=True, held=True)
        if is_holding(self.world, player):
            self._point((x, y), on_screen, player)

    def drag(self, start: Point, end: Point, *, on_screen: bool = False, player: int = 1) -> None:
        """Presses at one place, moves to another and lets go, in three ticks."""
        self._point(start, on_screen, player, pressed=True, held=True)
        self._point(end, on_screen, player, held=True)
        self._point(end, on_screen, player)

    def _point(self, at: Point, on_screen: bool, player: int, *, pressed: bool = False, held: bool = False) -> None:
        self.play(inputs_of_mouse(self.setup.mode, player, at, on_screen=on_screen, pressed=pressed, held=held))

    def choose(self, option: str, *, player: int = 1) -> None:
        """Picks an option of the Menu that has the keys, in one tick."""
        self.step(*for_player(player, keys_to_choose(self.world, option, player)))

    def autoplay(self, ticks: int = 1) -> None:
        """Lets the game's bot play for every player, and stops early if the game ends."""
        self.step(ticks=ticks, bots=self.setup.mode.seats)

    def bot(self) -> Inputs:
        """What the mode's bot would do next in every seat."""
        return ask_bot(self.setup.mode, self.world, self.setup.mode.seats)

    def with_bots(self, inputs: Inputs, seats: Collection[int]) -> Inputs:
        """Adds what the bot would do next in these seats."""
        return tuple(map(Input.joined, inputs, ask_bot(self.setup.mode, self.world, seats))) if seats else inputs

    @property
    def idle(self) -> Inputs:
        """A tick on which nobody does anything."""
        return (IDLE,) * self.setup.mode.players

    def play(self, inputs: Inputs, *, go_on: bool = True) -> None:
        """Runs one tick, or none after the end. Without `go_on` it stops at a checkpoint, for a player to look."""
        world = self.world
        if world[Progress].status != "playing":
            return
        if CONTINUE in inputs[0].pressed:  # no system runs, or the monsters would get a free turn
            world.pass_tick(GameContinued())
            return
        everyone = world[Controls]
        for seat, given in enumerate(inputs, 1):
            controls = everyone.of(seat)
            controls.take(given)
            if given.pointer or given.screen_pointer or controls.pointer or controls.pointer_moved:
                viewer = self._viewer(seat if given.own_view else None)
                corner, _ = in_sight(world, self.setup.mode.view_of(viewer), viewer)
                controls.take_pointer(given, corner)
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
        return tuple(self.world[Score].of(player) for player in self.setup.mode.seats)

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
    def medal(self) -> Medal | None:
        """What the first player has earned so far, if the level is a challenge."""
        return self.setup.referee.medal(self.world) if self.setup.referee else None

    @property
    def room(self) -> str | None:
        return self.world[Rooms].name if self.setup.rooms else None

    @property
    def overlay(self) -> str | None:
        """The name of the top overlay."""
        return self.world[Clock].overlay

    @property
    def requests(self) -> list[str]:
        """Which of "save", "restart" and "quit" the game asked for on the latest tick."""
        return [request.name.lower() for request in requests_of(self.world)]

    @property
    def at_checkpoint(self) -> bool:
        return at_checkpoint(self.world)

    @property
    def has_halted(self) -> bool:
        """The game is over, or waits at a checkpoint."""
        return self.status != "playing" or self.at_checkpoint

    @property
    def size(self) -> tuple[int, int]:
        return self.world[Grid].width, self.world[Grid].height

    @property
    def can_be_won(self) -> bool:
        """False for a map that holds nothing to clear or to reach."""
        world, goals = self.world, self.setup.mode.goals
        if self.setup.referee and not self.setup.referee.challenge.less_is_better:
            return True
        if not goals and not any(Target in prefab for prefab in world.prefabs.values()):
            return True  # the mode declares no goal to look for
        return world[Progress].had_targets or any(map(self.find, goals))

    def find(self, prefab: str) -> list[Entity]:
        """The entities of one prefab, in spawn order."""
        name = match("prefab", prefab, self.world.prefabs)
        return sorted(self.world.index(ByPrefab).entities[name])

    def cells(self, prefab: str) -> list[Cell]:
        """The (col, row) of every cell that the prefab's entities cover or are centred in."""
        return [cell for entity in self.find(prefab) for cell in cells_of(self.world, entity)]

    def text(self) -> str:
        """The board in the game's map characters."""
        return draw_map(self.world, self.assets.symbols, self.assets.art)

    def frame(
        self, *, view: tuple[int, int] | None = None, player: int | None = None, keys: KeyNames | None = None
    ) -> Frame:
        """`view` is the most columns and rows in sight, in place of the mode's. A `player` gets their own view."""
        return self._reader.frame(view, self._viewer(player), keys)

    def board(self) -> Board:
        """The playfield alone, without the cost of a whole Frame."""
        return self._reader.boards.board()

    def _viewer(self, player: int | None) -> int | None:
        """The player, if they have a camera of their own."""
        mode = self.setup.mode
        return player if player is not None and require_player(player, mode.players) in mode.viewers else None

    def effects(self, keys: KeyNames | None = None) -> tuple[Effect, ...]:
        """The latest tick's effects, without the cost of a whole Frame."""
        return self._reader.effects(keys)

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
        result |= {"medal": self.medal} if self.setup.referee else {}
        return result | {"checksum": self.checksum()}

    def snapshot(self) -> Snapshot:
        return self.world.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        self.world.restore(snapshot)

    def save(self, path: FilePath) -> None:
        """Writes the whole state to a file, for `load_game`. What was there stays until all is written."""
        content = pack_saved_game(replace(self.setup, seed=self.seed), self.snapshot())
        with replacing(Path(path)) as file:
            file.write(content)

    def decode_state(self, content: bytes) -> Snapshot:
        """Reads what `encode_snapshot` wrote for this game, in any process."""
        with refusing_damage(NOUN, *SYMPTOMS):
            return decode_snapshot(content, self.setup, self._unstarted)

    def load_state(self, content: bytes) -> None:
        with refusing_damage(NOUN, *SYMPTOMS):
            self.restore(self.decode_state(content))
            self.world.audit()
            self.frame()

    def __deepcopy__(self, memo: object) -> "Simulation":
        twin = Simulation(replace(self.setup, seed=self.seed))
        twin.restore(self.snapshot())
        return twin
