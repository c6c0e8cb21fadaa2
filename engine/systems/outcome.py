"""The course of a game: stages, lives, levels, winning and losing."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import auto
from typing import Literal

from engine.ecs import ChildOf, Clock, Count, Entity, InOverlay, Phase, Stage, Validated, World
from engine.ecs.schedule import RepeatableEnum
from engine.errors import PlayfieldError
from engine.input.controls import Controls
from engine.input.players import require_player
from engine.plugin import Plugin

plugin = Plugin("engine outcome")


Status = Literal["playing", "won", "lost"]


@dataclass(frozen=True, slots=True)
class Flow(Validated):
    """How a mode runs its course. The pauses are in ticks."""

    lives: Count = 1
    ready: float = 0  # before each life but the first
    dying: float = 0
    cleared: float = 0
    endless: bool = False  # another level always follows
    seamless: bool = False  # play goes on between levels, with whatever lasts one life
    checkpoints: bool = False  # each level stands alone: a player goes on from it, or retries it, when ready


@dataclass(slots=True)
class Progress(Validated):
    """How far a game has come."""

    lives: int = 1  # including the life in play
    level: int = 1
    last_level: int = 1  # unless the Flow is endless
    status: Status = "playing"
    cause: str = ""  # of the latest death
    pause: float = 0  # ticks until the game moves on; a handler may lengthen it
    had_targets: bool = False
    cleared: bool = False
    ranked: bool = True  # a game sets this false once it has been made easier, and so sets no high score
    ending: str = ""  # the game's own last words
    winner: int | None = None
    targets_elsewhere: bool = False  # another room holds a Target


class Lasts(RepeatableEnum):
    """A component for what outlives one life."""

    LEVEL = auto()
    GAME = auto()


@dataclass(slots=True)
class Target:
    """A level is cleared when its last target goes."""


@dataclass(frozen=True, slots=True)
class GameStarted:
    pass


@dataclass(frozen=True, slots=True)
class LevelStarted:
    level: int


@dataclass(frozen=True, slots=True)
class LifeStarted:
    """Play begins afresh: with the game, after a death, or with a level that is not seamless."""


@dataclass(frozen=True, slots=True)
class PlayedOn:
    """A seamless level has started, within the same life."""


@dataclass(frozen=True, slots=True)
class Died:
    cause: str


@dataclass(frozen=True, slots=True)
class RoundEnded:
    """`new_round` has stopped play, with no life lost."""


@dataclass(frozen=True, slots=True)
class LevelCleared:
    level: int


@dataclass(frozen=True, slots=True)
class GameEnded:
    status: Status


def start_game(world: World) -> None:
    lives = world[Flow].lives
    world.send(GameStarted())
    if world[Flow].lives != lives:  # a handler has set another Flow
        world[Progress].lives = world[Flow].lives
    for event in (LevelStarted(world[Progress].level), LifeStarted()):
        with world.beneath_overlays():  # a handler may have opened a title
            world.send(event)


def lose_life(world: World, cause: str = "") -> None:
    """Costs one life, however many things strike at once."""
    progress, clock = world[Progress], world[Clock]
    if not isinstance(cause, str):
        raise PlayfieldError(f"The cause of a death is a sentence for the player, and not {cause!r}.")
    if clock.stage is not Stage.PLAYING:
        return
    progress.lives -= 1
    progress.cause, progress.pause = cause, world[Flow].dying
    clock.enter(Stage.DYING)
    world.send(Died(cause))
    if progress.lives <= 0 and progress.status == "playing":
        _end(world, "lost")


def new_round(world: World) -> None:
    """Starts play afresh after the pause that follows a death, and costs no life."""
    if world[Clock].stage is Stage.PLAYING:
        world[Progress].pause = world[Flow].dying
        world[Clock].enter(Stage.DYING)
        world.send(RoundEnded())


def clear_level(world: World) -> None:
    """Ends the level in success. Losing the last Target does this by itself."""
    progress, clock, flow = world[Progress], world[Clock], world[Flow]
    if progress.cleared or clock.stage is Stage.OVER:
        return
    progress.cleared = True
    world.send(LevelCleared(progress.level))
    if progress.level >= progress.last_level and not flow.endless:
        _end(world, "won")
    elif clock.stage is Stage.PLAYING:
        progress.pause = flow.cleared
        if not flow.seamless:
            clock.enter(Stage.CLEARED)


def end_game(world: World, message: str, winner: int | None = None) -> None:
    """Ends the game with a message of its own. The status is "won" if a player is the winner, and otherwise "lost".

    It takes the place of the engine's own ending, as when the last life was lost on the same tick.
    """
    if not isinstance(message, str) or not message.strip():
        raise PlayfieldError(f"end_game takes the words for the player, and not {message!r}.")
    winner = None if winner is None else require_player(winner, world[Controls].players)
    progress = world[Progress]
    if not progress.ending:
        progress.ending, progress.winner = message.strip(), winner
        if progress.status != ("won" if winner else "lost"):
            _end(world, "won" if winner else "lost")


def _end(world: World, status: Status) -> None:
    world[Progress].status = status
    world[Clock].enter(Stage.OVER)
    world.send(GameEnded(status))


@plugin.on_change(Target)
def note_target(world: World, _entity: Entity, _given: Collection[type]) -> None:
    world[Progress].had_targets = True


@plugin.system(Phase.JUDGE, during=(Stage.PLAYING, Stage.DYING))
def judge_targets(world: World) -> None:
    if not world.count(Target) and world[Progress].had_targets and not world[Progress].targets_elsewhere:
        clear_level(world)


@plugin.system(Phase.JUDGE, during=(Stage.READY, Stage.PLAYING, Stage.DYING, Stage.CLEARED))
def move_on(world: World) -> None:
    """Counts a pause down, and then starts the play, the life or the level that follows it."""
    progress, clock = world[Progress], world[Clock]
    if (not progress.cleared and clock.stage is Stage.PLAYING) or at_checkpoint(world):
        return
    if progress.pause > 0:
        progress.pause -= 1
    elif clock.stage is Stage.READY:
        clock.enter(Stage.PLAYING)
    else:
        start_next(world)


def at_checkpoint(world: World) -> bool:
    return world[Flow].checkpoints and world[Clock].stage is Stage.CLEARED


def start_next(world: World) -> None:
    """Starts the next level, the next life, or both."""
    progress, clock, flow = world[Progress], world[Clock], world[Flow]
    new_life = clock.stage is not Stage.PLAYING
    _sweep_away(world, life=new_life, level=progress.cleared)
    if progress.cleared:
        progress.level, progress.cleared = progress.level + 1, False
        world.send(LevelStarted(progress.level))
    if new_life:
        progress.pause = max(flow.ready - 1, 0)  # the tick that ends a pause is part of it
        clock.enter(Stage.READY if flow.ready else Stage.PLAYING)
        world.send(LifeStarted())
    else:
        world.send(PlayedOn())


def _sweep_away(world: World, *, life: bool, level: bool) -> None:
    """A child lasts as long as its parent, and what is in an overlay as long as that."""
    ended = {None: life, Lasts.LEVEL: level, Lasts.GAME: False}
    for entity in world.entities():
        if ended[world.maybe(entity, Lasts)] and not (world.has(entity, ChildOf) or world.has(entity, InOverlay)):
            world.despawn(entity)
    world[Progress].had_targets = world.count(Target) > 0 or world[Progress].targets_elsewhere
