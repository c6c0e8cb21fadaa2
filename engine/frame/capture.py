"""Reads a Frame off a world."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from math import isfinite
from typing import Any
from weakref import WeakKeyDictionary

from engine.cache import trim_caches
from engine.ecs import Clock, Stage, World, is_number, is_whole, whole_number
from engine.ecs.assembly import merge_prefabs
from engine.errors import PlayfieldError
from engine.frame.figure_reader import FigureReader
from engine.frame.figures import Figures
from engine.frame.frame import Frame, Readout
from engine.frame.key_names import KeyNames, name_keys, with_key_names
from engine.frame.scenery_reader import SceneryReader
from engine.game.assets import Assets
from engine.game.bindings import key_names
from engine.game.game import Mode
from engine.game.setup import Setup
from engine.media.colours import rgb
from engine.media.font import lines_of
from engine.physics.bodies import Body
from engine.space.grid import Grid, GridCell
from engine.space.position import Point, Velocity
from engine.systems.camera import focus_of, in_sight
from engine.systems.cues import Effect, SoundPlayed
from engine.systems.music import Music
from engine.systems.outcome import Flow, GameEnded, Progress
from engine.systems.rooms import Rooms
from engine.systems.score import Score
from engine.ui.pointer import Draggable

GLIDE_MARGIN = 4  # cells kept around the view, which a window may show while it glides to the new place

# Cached, since merging the prefabs again would slow every reset of an agent.
_smooth_modes = WeakKeyDictionary[Mode, bool]()


class FrameReader:
    def __init__(self, world: World, setup: Setup, assets: Assets) -> None:
        """The world's game must have started."""
        mode = setup.mode
        self._world, self._setup, self._mode, self._assets = world, setup, mode, assets
        self._usual_keys = key_names(mode.bindings)
        self._things = FigureReader(world, assets, mode.zoom)
        self._scenery = SceneryReader(world, setup, assets.symbols)
        flies = (_moves_freely(partial(world.has, each)) for each in world.entities())
        self._smooth = _has_smooth_prefabs(mode) or any(flies)

    def frame(self, view: tuple[int, int] | None, viewer: int | None, keys: KeyNames | None = None) -> Frame:
        """`keys` fills the placeholders in the game's text, in place of the mode's usual keys."""
        trim_caches()
        grid, mode = self._world[Grid], self._mode
        level = self._setup.level(self._world[Rooms].number if self._setup.rooms else self._world[Progress].level)
        corner, size = in_sight(self._world, view or mode.view_of(viewer), viewer)
        frame = Frame(
            size=size,
            corner=corner,
            cell=(grid.cell_width, grid.cell_height),
            zoom=mode.zoom,
            smooth=self._smooth,
            focus=focus_of(self._world, viewer) or corner,
            background=(level.tiled and level.tiled.background) or rgb(mode.background),
            things=self._near(corner, size, viewer),
            status=tuple(self.status()) if mode.status_line else (),
            status_below=mode.status_below,
            title=level.title if mode.status_line and not self._setup.rooms else "",
            hint=level.hint if mode.status_line else "",
            message=self._message(),
            sounds=self.sounds(),
            effects=self.effects(keys),
            music=self.music(),
            status_line=mode.status_line,
        )
        return with_key_names(frame, keys or self._usual_keys)

    def sounds(self) -> tuple[str, ...]:
        """The names of the latest tick's sounds. When a game ends, its closing tune is added if it has one."""
        events = self._world.events
        names = [event.name for event in events if isinstance(event, SoundPlayed)]
        tunes = [CLOSING_TUNES[event.status] for event in events if isinstance(event, GameEnded)][-1:]
        return *names, *(tune for tune in tunes if tune in self._assets.sounds and tune not in names)

    def effects(self, keys: KeyNames | None = None) -> tuple[Effect, ...]:
        cues = (event for event in self._world.events if isinstance(event, Effect))
        shown = (replace(it, text=name_keys(it.text, keys or self._usual_keys)) if it.text else it for it in cues)
        return tuple(replace(each, art=self._things.art(each.sprite)) if each.sprite else each for each in shown)

    def music(self) -> str:
        return "" if self._world[Clock].stage is Stage.OVER else self._world[Music].name

    def _near(self, corner: Point, size: tuple[int, int], viewer: int | None) -> Figures:
        things, grid = self._things.things(corner, viewer), self._world[Grid]
        if not isfinite(sum(things.xs) + sum(things.ys) + sum(things.angles)):
            self._world.audit()
        if size == (grid.width, grid.height):
            return things.merged(self._scenery.figures())
        (left, top), across, down = corner, GLIDE_MARGIN * grid.cell_width, GLIDE_MARGIN * grid.cell_height
        near, zoom = (left - across, top - down, left + size[0] + across, top + size[1] + down), self._mode.zoom
        return things.within(near, zoom).merged(self._scenery.figures().within(near, zoom))

    def _scores(self) -> list[Readout]:
        score = self._world[Score]
        points = [whole_number(each, "Score.points") for each in (score.points, *score.others)]
        if self._mode.score == "hidden":
            return []
        if score.others:
            return [Readout(f"P{player}", each) for player, each in enumerate(points, 1)]
        return [Readout("Score", points[0], needs_label=False)]

    def status(self) -> Iterator[Readout]:
        progress, flow, mode = self._world[Progress], self._world[Flow], self._mode
        yield from self._scores()
        readouts = (
            Readout(label, shown_value(label, read(self._world))) for label, read in self._assets.readouts.items()
        )
        yield from (each for each in readouts if each.value != "")
        if progress.last_level != 1 or flow.endless:
            yield Readout(mode.level_noun, whole_number(progress.level, "Progress.level"))
        if max(flow.lives, lives := whole_number(progress.lives, "Progress.lives")) > 1:
            yield Readout("Lives", lives, self._things.art(mode.life_sprite) if mode.life_sprite else None)

    def _message(self) -> tuple[str, ...]:
        progress = self._world[Progress]
        level = f"{self._mode.level_noun} {progress.level}"
        if progress.status != "playing" and self._setup.referee:
            usual = "You win!" if progress.status == "won" else f"Game over\n{progress.cause}"
            return *filter(None, lines_of(progress.ending or usual)), *self._setup.referee.verdict(self._world)
        if progress.status == "lost" and self._world[Flow].checkpoints and not progress.ending:
            return tuple(filter(None, ("Not this time", *lines_of(progress.cause))))  # the level can be retried
        if progress.status != "playing":
            usual = "You win!" if progress.status == "won" else f"Game over\n{progress.cause}"
            score = " to ".join(each.text for each in self._scores())
            return tuple(filter(None, (*lines_of(progress.ending or usual), score and f"Final score: {score}")))
        if self._world[Clock].overlays:
            return ()
        if progress.cleared:
            return (f"{level} cleared",)
        if self._world[Clock].stage is Stage.READY and self._world[Flow].ready:
            return level, "Get ready"
        return ()


CLOSING_TUNES = {"won": "win", "lost": "lose"}


def shown_value(label: str, value: Any) -> int | str:
    if isinstance(value, tuple) and len(value) == 2 and all(map(is_whole, value)):
        return "{:,}/{:,}".format(*value)
    if is_whole(value) or isinstance(value, str):
        return value if isinstance(value, str) else whole_number(value, label)
    if not is_number(value):
        raise PlayfieldError(
            f"The readout {label!r} must return a number, text or a pair of whole numbers, not {value!r}."
        )
    return f"{value:,.6g}" if abs(value) < 10_000 else f"{value:,.1f}"


def _has_smooth_prefabs(mode: Mode) -> bool:
    if mode not in _smooth_modes:
        prefabs = merge_prefabs(mode.plugins).values()
        _smooth_modes[mode] = any(Body in each or _moves_freely(each.__contains__) for each in prefabs)
    return _smooth_modes[mode]


def _moves_freely(has: Callable[[type], bool]) -> bool:
    return (has(Velocity) or has(Draggable)) and not has(GridCell)
