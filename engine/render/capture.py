"""Reads a Frame off a world."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count, product
from math import ceil, isfinite
from operator import itemgetter
from typing import Any

from engine.ecs import Clock, Entity, Query, Stage, World, is_number, is_whole, validate, whole_number
from engine.ecs.assembly import merge_prefabs
from engine.errors import PlayfieldError
from engine.game.assets import Assets
from engine.game.game import Mode
from engine.game.setup import Setup
from engine.media.art import Art, recoloured
from engine.media.colours import rgb
from engine.render.camera import focus_of, in_sight
from engine.render.frame import Figures, Frame, Look, Readout, pack_figure
from engine.space.arithmetic import clamp
from engine.space.grid import Area, Grid, GridCell
from engine.space.position import Position, Velocity
from engine.space.shapes import Bounds
from engine.systems.cues import Effect, SoundPlayed
from engine.systems.outcome import Flow, GameEnded, Progress
from engine.systems.scoring import Score
from engine.systems.sprites import Palette, Sprite

GLIDE_MARGIN = 4  # cells around the view, which a window may still show while it glides there


class FrameReader:
    def __init__(self, world: World, setup: Setup, assets: Assets) -> None:
        self._world, self._setup, self._mode, self._assets = world, setup, setup.mode, assets

    def frame(self) -> Frame:
        grid, mode = self._world[Grid], self._mode
        level = self._setup.level(self._world[Progress].level)
        focus, (cols, rows) = focus_of(self._world), in_sight(self._world, mode.view)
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
        """The latest tick's. A game's end adds its closing tune, if it declares one."""
        events = self._world.events
        names = [event.name for event in events if isinstance(event, SoundPlayed)]
        tunes = [CLOSING_TUNES[event.status] for event in events if isinstance(event, GameEnded)]
        return *names, *(tune for tune in tunes if tune in self._assets.sounds and tune not in names)

    def effects(self) -> tuple[Effect, ...]:
        shown = (event for event in self._world.events if isinstance(event, Effect))
        return tuple(replace(each, art=self._art(each.sprite)) if each.sprite else each for each in shown)

    def _art(self, name: str) -> Art:
        return recoloured(self._assets.sprite(name), self._world[Palette].swaps)

    def _figures(self, cols: range, rows: range) -> Figures:
        world, grid = self._world, self._world[Grid]
        left, right = (cols.start - GLIDE_MARGIN) * grid.cell_width, (cols.stop + GLIDE_MARGIN) * grid.cell_width
        top, bottom = (rows.start - GLIDE_MARGIN) * grid.cell_height, (rows.stop + GLIDE_MARGIN) * grid.cell_height
        placed: Iterable[tuple[Entity, tuple[Sprite, Position]]] = (
            world.index(Query, (Sprite, Position), (Area,)).sorted_rows().values()
        )
        if world.count(Area):
            placed = sorted([*placed, *self._tiles((left, top, right, bottom))], key=itemgetter(0))
        known: dict[tuple[Any, ...], int] = defaultdict(count().__next__)  # numbers each look as it is first met
        packed = [
            pack_figure(
                entity,
                at.x,
                at.y,
                known[it.name, it.layer, it.frame, it.mirrored, it.turns, it.angle, it.scale, it.tint, it.alpha],
            )
            for entity, (it, at) in placed
        ]
        figures = Figures.unpack(packed, [self._look(Sprite(*fields)) for fields in known])
        if not isfinite(sum(figures.xs) + sum(figures.ys)):
            world.audit()
        if (len(cols), len(rows)) != (grid.cols, grid.rows):
            figures = _within(figures, (left, top, right, bottom), self._mode.zoom)
        return figures.by_layer()

    def _tiles(self, bounds: Bounds) -> Iterator[tuple[Entity, tuple[Sprite, Position]]]:
        """An Area shows its sprite in each of its cells that is near the view."""
        grid, (left, top, right, bottom) = self._world[Grid], bounds
        for entity, (sprite, at, area) in self._world.query(Sprite, Position, Area):
            reach = self._look(replace(sprite)).reach * self._mode.zoom
            xs = _steps_within(at.x, grid.cell_width, area.cols, left - reach, right + reach)
            ys = _steps_within(at.y, grid.cell_height, area.rows, top - reach, bottom + reach)
            yield from ((entity, (sprite, Position(x, y))) for x, y in product(xs, ys))

    def _look(self, sprite: Sprite) -> Look:
        validate(sprite)  # a system may have assigned anything to it
        quarters, angle = divmod(sprite.angle, 90) if sprite.angle % 90 == 0 else (0, sprite.angle % 360)
        tint = *rgb(sprite.tint), round(255 * clamp(sprite.alpha, 0, 1)) if sprite.scale else 0
        art, turns = self._art(sprite.name), sprite.turns + int(quarters)
        return Look(art, sprite.frame, bool(sprite.mirrored), turns, sprite.layer, angle, (sprite.scale,) * 2, tint)

    def _status(self) -> Iterator[Readout]:
        progress, flow, mode = self._world[Progress], self._world[Flow], self._mode
        yield Readout("Score", whole_number(self._world[Score].points, "Score.points"))
        yield from (Readout(label, _shown(label, read(self._world))) for label, read in self._assets.readouts.items())
        if progress.last_level != 1 or flow.endless:
            yield Readout(mode.level_noun, whole_number(progress.level, "Progress.level"))
        if max(flow.lives, lives := whole_number(progress.lives, "Progress.lives")) > 1:
            yield Readout("Lives", lives, self._art(mode.life_sprite) if mode.life_sprite else None)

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


CLOSING_TUNES = {"won": "win", "lost": "lose"}


def _within(figures: Figures, bounds: Bounds, zoom: int) -> Figures:
    """Those of which any part may lie in the bounds."""
    reaches, (left, top, right, bottom) = [look.reach * zoom for look in figures.looks], bounds
    rows = zip(figures.xs, figures.ys, map(reaches.__getitem__, figures.numbers), strict=True)
    return figures.picked(
        [
            place
            for place, (x, y, reach) in enumerate(rows)
            if left - reach < x < right + reach and top - reach < y < bottom + reach
        ]
    )


def _steps_within(start: float, step: int, count: int, low: float, high: float) -> list[float]:
    return [
        start + step * each
        for each in range(max(ceil((low - start) / step), 0), min(ceil((high - start) / step), count))
    ]


def _shown(label: str, value: object) -> int | str:
    if is_whole(value) or isinstance(value, str):
        return value if isinstance(value, str) else whole_number(value, label)
    if not is_number(value):
        raise PlayfieldError(f"The readout {label!r} must return a number or text, not {value!r}.")
    return f"{value:,.6g}"


@lru_cache(maxsize=64)
def _is_smooth(mode: Mode) -> bool:
    return any(Velocity in each and GridCell not in each for each in merge_prefabs(mode.plugins).values())
