"""Turns a jump from cell to cell into a short slide. It changes only the picture."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from engine.render.frame import Frame
from engine.space.position import Point

_VIEW = 0  # the key for the view's own corner: no entity has this id


class _Slide(NamedTuple):
    start: Point
    end: Point
    began: float


class Glider:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._slides: dict[int, _Slide] = {}

    def ease(self, frame: Frame, now: float) -> Frame:
        """The frame with each thing part of the way from where it was last shown."""
        if not self._seconds:
            return frame
        # A thing that covers an area has a figure for each cell, and stays put.
        figures, counts = frame.figures, Counter(frame.figures.entities)
        rows = list(zip(figures.entities, figures.xs, figures.ys, strict=True))
        places = {entity: (x, y) for entity, x, y in rows if counts[entity] == 1}
        places[_VIEW] = frame.corner
        self._slides = {key: self._slide_to(place, self._slides.get(key), now) for key, place in places.items()}
        shown = {key: self._along(slide, now) for key, slide in self._slides.items()}
        eased = [shown.get(entity, (x, y)) for entity, x, y in rows]
        figures = replace(figures, xs=[x for x, _ in eased], ys=[y for _, y in eased])
        return replace(frame, figures=figures, corner=shown[_VIEW])

    def _slide_to(self, place: Point, slide: _Slide | None, now: float) -> _Slide:
        if slide is None:
            return _Slide(place, place, now)
        return slide if slide.end == place else _Slide(self._along(slide, now), place, now)

    def _along(self, slide: _Slide, now: float) -> Point:
        (x, y), (end_x, end_y) = slide.start, slide.end
        to_go = max(1 - (now - slide.began) / self._seconds, 0)
        return end_x + (x - end_x) * to_go, end_y + (y - end_y) * to_go
