"""Reads a Frame off a world."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import count
from math import isfinite
from typing import Any

from engine.ecs import Clock, Query, Stage, World, is_number, is_whole, validate, whole_number
from engine.ecs.assembly import merge_prefabs
from engine.errors import PlayfieldError
from engine.game.assets import Assets
from engine.game.game import Mode
from engine.game.setup import Setup
from engine.media.art import Art, recoloured
from engine.media.colours import rgb
from engine.render.camera import focus_of, in_sight
from engine.render.figures import Figures, Look, Tiling, pack_figure
from engine.render.frame import Frame, Readout
from engine.space.arithmetic import clamp
from engine.space.grid import Area, Grid, GridCell
from engine.space.position import Position, Velocity
from engine.systems.cues import Effect, SoundPlayed
from engine.systems.outcome import Flow, GameEnded, Progress
from engine.systems.scoring import Score
from engine.systems.sprites import Palette, Sprite

MOST_LOOKS = 4096  # remembered from frame to frame
GLIDE_MARGIN = 4  # cells around the view, which a window may still show while it glides there


class FrameReader:
    def __init__(self, world: World, setup: Setup, assets: Assets) -> None:
        self._world, self._setup, self._mode, self._assets = world, setup, setup.mode, assets
        self._palette = world[Palette]
        self._looks: dict[tuple[Any, ...], Look] = {}  # under that palette

    # These two indexes are made on first use, so that a game that is never drawn does not keep them up.

    @cached_property
    def _sprites(self) -> Query:
        return self._world.index(Query, (Sprite, Position), ())

    @cached_property
    def _areas(self) -> Query:
        return self._world.index(Query, (Sprite, Position, Area), ())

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
            things=self._things(cols, rows),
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

    def _things(self, cols: range, rows: range) -> Figures:
        world, grid = self._world, self._world[Grid]
        known: dict[tuple[Any, ...], int] = defaultdict(count().__next__)  # numbers each look as it is first met
        packed = [
            pack_figure(
                entity,
                at.x,
                at.y,
                known[it.name, it.layer, it.frame, it.mirrored, it.turns, it.angle, it.scale, it.tint, it.alpha],
            )
            for entity, (it, at) in self._sprites.sorted_rows().values()
        ]
        things = Figures.unpack(packed, self._looks_of(known))
        if self._areas.rows:
            things = self._tiled(things)
        if not isfinite(sum(things.xs) + sum(things.ys)):
            world.audit()
        if (len(cols), len(rows)) == (grid.cols, grid.rows):
            return things
        left, right = (cols.start - GLIDE_MARGIN) * grid.cell_width, (cols.stop + GLIDE_MARGIN) * grid.cell_width
        top, bottom = (rows.start - GLIDE_MARGIN) * grid.cell_height, (rows.stop + GLIDE_MARGIN) * grid.cell_height
        return things.within((left, top, right, bottom), self._mode.zoom)

    def _tiled(self, things: Figures) -> Figures:
        """Gives each thing with an Area a look that repeats in its cells."""
        grid, numbers, looks = self._world[Grid], array("q", things.numbers), list(things.looks)
        for entity, (_, _, area) in self._areas.rows.values():
            place = bisect_left(things.entities, entity)
            tiling = Tiling(area.cols, area.rows, (grid.cell_width, grid.cell_height))
            looks.append(looks[numbers[place]]._replace(tiling=tiling))
            numbers[place] = len(looks) - 1
        return Figures(things.entities, things.xs, things.ys, numbers, looks)

    def _looks_of(self, sprites: Iterable[tuple[Any, ...]]) -> list[Look]:
        """Each sprite is given as its fields."""
        if self._palette is not self._world[Palette] or len(self._looks) > MOST_LOOKS:
            self._palette, self._looks = self._world[Palette], {}
        return [self._looks.get(each) or self._looks.setdefault(each, self._look(Sprite(*each))) for each in sprites]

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


def _shown(label: str, value: object) -> int | str:
    if is_whole(value) or isinstance(value, str):
        return value if isinstance(value, str) else whole_number(value, label)
    if not is_number(value):
        raise PlayfieldError(f"The readout {label!r} must return a number or text, not {value!r}.")
    return f"{value:,.6g}"


@lru_cache(maxsize=64)
def _is_smooth(mode: Mode) -> bool:
    return any(Velocity in each and GridCell not in each for each in merge_prefabs(mode.plugins).values())
