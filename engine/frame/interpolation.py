"""Draws things between two cells or two ticks. This changes only the picture, never the game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from engine.ecs import Entity
from engine.frame.figures import Figures
from engine.frame.frame import Frame
from engine.space.position import Point

MOST_BLENDED = 1000  # blending more figures than this would take too much of a frame's time
HALF_LIFE = 0.04  # seconds in which a corrected thing makes up half of the way to its true place

_CORNER, _FOCUS = -1, -2  # keys for those two points of a Frame. A figure's key is never negative


class _Slide(NamedTuple):
    start: Point
    end: Point
    began: float


class Glider:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._slides: dict[int, _Slide] = {}

    def ease(self, frame: Frame, now: float) -> Frame:
        """Moves each figure part of the way from where it was last shown to where it is now."""
        if not self._seconds:
            return frame
        figures = frame.things
        places = _places(figures)
        places[_CORNER], places[_FOCUS] = frame.corner, frame.focus
        self._slides = {key: self._slide_to(place, self._slides.get(key), now) for key, place in places.items()}
        shown = {key: self._along(slide, now) for key, slide in self._slides.items()}
        eased = [shown[key] for key in figures.keys]
        figures = replace(figures, xs=[x for x, _ in eased], ys=[y for _, y in eased])
        return replace(frame, things=figures, corner=shown[_CORNER], focus=shown[_FOCUS])

    def _slide_to(self, place: Point, slide: _Slide | None, now: float) -> _Slide:
        if slide is None:
            return _Slide(place, place, now)
        return slide if slide.end == place else _Slide(self._along(slide, now), place, now)

    def _along(self, slide: _Slide, now: float) -> Point:
        (x, y), (end_x, end_y) = slide.start, slide.end
        to_go = max(1 - (now - slide.began) / self._seconds, 0)
        return end_x + (x - end_x) * to_go, end_y + (y - end_y) * to_go


class Smoother:
    """Leads a thing that a correction has moved from where it was shown to where it is."""

    def __init__(self) -> None:
        self._offsets: dict[int, Point] = {}  # by entity

    def advance(self, seconds: float, displaced: Mapping[Entity, Point]) -> None:
        left = 0.5 ** (seconds / HALF_LIFE)
        offsets = {it: (x * left, y * left) for it, (x, y) in self._offsets.items() if abs(x) + abs(y) > 0.25}
        for entity, (x, y) in displaced.items():
            old_x, old_y = offsets.get(entity, (0, 0))
            offsets[entity] = old_x + x, old_y + y
        self._offsets = offsets

    def ease(self, frame: Frame) -> Frame:
        """Things that move by whole cells stay on their cells, and a thing that has jumped far is not led."""
        if not (self._offsets and frame.smooth):
            return frame
        things, longest = frame.things, min(frame.size) / 4
        offsets = {it: offset for it, offset in self._offsets.items() if max(map(abs, offset)) < longest}
        shifts = [offsets.get(entity, (0, 0)) for entity in things.entities]
        xs = [x + dx for x, (dx, _) in zip(things.xs, shifts, strict=True)]
        ys = [y + dy for y, (_, dy) in zip(things.ys, shifts, strict=True)]
        return replace(frame, things=replace(things, xs=xs, ys=ys))


def between(before: Frame, after: Frame, fraction: float) -> Frame:
    """Blends positions from `before` (at 0) to `after` (at 1). A figure that jumped far is not blended."""
    if len(after.things) > MOST_BLENDED:
        return after
    longest, to_go = min(after.size) / 4 if after.smooth else min(after.cell), 1 - fraction

    def blend(
        starts: Iterable[Point | None], xs: Sequence[float], ys: Sequence[float]
    ) -> tuple[list[float], list[float]]:
        shown_xs, shown_ys = list(xs), list(ys)
        for place, start, x, y in zip(count(), starts, xs, ys):
            if start and abs(dx := start[0] - x) < longest and abs(dy := start[1] - y) < longest:
                shown_xs[place], shown_ys[place] = x + dx * to_go, y + dy * to_go
        return shown_xs, shown_ys

    things = after.things
    xs, ys = blend(map(_places(before.things).get, things.keys), things.xs, things.ys)
    corner, focus = zip(
        *blend((before.corner, before.focus), *zip(after.corner, after.focus, strict=True)), strict=True
    )
    return replace(after, things=replace(things, xs=xs, ys=ys), corner=corner, focus=focus)


def _places(figures: Figures) -> dict[int, Point]:
    return dict(zip(figures.keys, zip(figures.xs, figures.ys, strict=True), strict=True))
