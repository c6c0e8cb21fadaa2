"""Reads a Frame off a world."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count
from operator import itemgetter
from typing import Any

from engine.ecs import Clock, Query, Stage, World
from engine.ecs.assembly import merge_prefabs
from engine.errors import unknown
from engine.play.art import Art, recoloured, rgb
from engine.play.frame import Effect, Figures, Frame, Look, Readout, pack_figure
from engine.play.game import Mode
from engine.play.plugin import Gauge
from engine.play.setup import Setup
from engine.systems.animation import Palette, Sprite
from engine.systems.cues import Showed, Sounded
from engine.systems.damage import Player
from engine.systems.flow import Progress
from engine.systems.scoring import Score
from engine.systems.space import Area, Grid, GridCell, Position, Velocity

MARGIN = 4  # cells around the view, from which a big sprite or a gliding view may still show something


class Camera:
    def __init__(self, world: World, setup: Setup, art: Mapping[str, Art], readouts: Mapping[str, Gauge]) -> None:
        self._world, self._setup, self._mode, self._art, self._readouts = world, setup, setup.mode, art, readouts

    def frame(self) -> Frame:
        grid, mode = self._world[Grid], self._mode
        level = self._setup.level(self._world[Progress].level)
        focus, (cols, rows) = _focus(self._world), in_sight(self._world, mode.view)
        return Frame(
            size=(len(cols) * grid.cell_width, len(rows) * grid.cell_height),
            corner=(cols.start * grid.cell_width, rows.start * grid.cell_height),
            cell=(grid.cell_width, grid.cell_height),
            zoom=mode.zoom,
            smooth=_is_smooth(mode),
            focus=(focus.x, focus.y),
            background=rgb(mode.background),
            figures=self._figures(cols, rows),
            status=tuple(self._status()),
            status_below=mode.status_below,
            title=level.name,
            hint=level.hint,
            message=self._message(),
            sounds=self.sounds(),
            effects=self.effects(),
        )

    def sounds(self) -> tuple[str, ...]:
        return tuple(event.name for event in self._world.events if isinstance(event, Sounded))

    def effects(self) -> tuple[Effect, ...]:
        shown = (event for event in self._world.events if isinstance(event, Showed))
        return tuple(
            Effect(
                each.x,
                each.y,
                each.seconds,
                self._look(each.sprite) if each.sprite else None,
                each.text,
                each.sparks,
                each.shake,
            )
            for each in shown
        )

    def _look(self, name: str) -> Art:
        if name not in self._art:
            raise unknown("sprite", name, self._art)
        return recoloured(self._art[name], self._world[Palette].swaps)

    def _figures(self, cols: range, rows: range) -> Figures:
        world, grid = self._world, self._world[Grid]
        width, height = grid.cell_width, grid.cell_height
        left, right, top, bottom = cols.start - MARGIN, cols.stop + MARGIN, rows.start - MARGIN, rows.stop + MARGIN
        placed: Iterable[Any] = world.index(Query, (Sprite, Position), (Area,)).sorted().values()
        if (len(cols), len(rows)) != (grid.cols, grid.rows):
            placed = [
                row for row in placed if left <= row[1][1].x / width < right and top <= row[1][1].y / height < bottom
            ]
        if world.count(Area):
            tiles = [
                (entity, (sprite, Position((col + 0.5) * width, (row + 0.5) * height)))
                for entity, (sprite, cell, area) in world.query(Sprite, GridCell, Area)
                for col in range(max(cell.col, left), min(cell.col + area.cols, right))
                for row in range(max(cell.row, top), min(cell.row + area.rows, bottom))
            ]
            placed = sorted([*placed, *tiles], key=itemgetter(0))
        known: dict[tuple[str, int, bool, int, int], int] = defaultdict(count().__next__)
        packed = [
            pack_figure(
                entity, at.x, at.y, known[sprite.name, sprite.frame, sprite.mirrored, sprite.turns, sprite.layer]
            )
            for entity, (sprite, at) in placed
        ]
        looks = [Look(self._look(name), frame, mirrored, turns, layer) for name, frame, mirrored, turns, layer in known]
        return Figures.unpack(packed, looks).by_layer()

    def _status(self) -> Iterator[Readout]:
        progress, mode = self._world[Progress], self._mode
        yield Readout("Score", self._world[Score].points)
        yield from (Readout(label, read(self._world)) for label, read in self._readouts.items())
        if progress.last_level != 1:
            yield Readout(mode.level_noun, progress.level)
        if max(mode.flow.lives, progress.lives) > 1:
            yield Readout("Lives", progress.lives, self._look(mode.life_sprite) if mode.life_sprite else None)

    def _message(self) -> tuple[str, ...]:
        progress = self._world[Progress]
        level = f"{self._mode.level_noun} {progress.level}"
        score = f"Final score: {self._world[Score].points:,}"
        if progress.status == "won":
            return "You win!", score
        if progress.status == "lost":
            return tuple(filter(None, ("Game over", progress.cause, score)))
        if progress.cleared:
            return (f"{level} cleared",)
        if self._world[Clock].stage is Stage.READY:
            return level, "Get ready"
        return ()


@lru_cache(maxsize=64)
def _is_smooth(mode: Mode) -> bool:
    kinds = (set(map(type, components)) for components in merge_prefabs(mode.plugins).values())
    return any(Velocity in each and GridCell not in each for each in kinds)


def in_sight(world: World, view: tuple[int, int] | None) -> tuple[range, range]:
    """The columns and rows around the Player."""
    grid = world[Grid]
    focus, (cols, rows) = grid.cell_at(_focus(world)), view or (grid.cols, grid.rows)
    return _span(focus.col, cols, grid.cols), _span(focus.row, rows, grid.rows)


def _focus(world: World) -> Position:
    return world.single(Player, Position) if world.count(Player, Position) else Position()


def _span(focus: int, most: int, extent: int) -> range:
    start = max(min(focus - most // 2, extent - most), 0)
    return range(start, min(start + most, extent))
