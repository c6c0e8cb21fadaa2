"""The arrow that shows an online player which piece is theirs. It is in the picture only, and never in the game."""

from collections.abc import Container
from dataclasses import replace

from engine.frame.figures import Figure, Look
from engine.frame.frame import Frame
from engine.graphics.sprites import Layer
from engine.media.art import Art, frames_from_text
from engine.media.colours import rgb

_ARROW = frames_from_text(
    "kkkkkkkkkkk\nkwwwwwwwwwk\n.kwwwwwwwk.\n..kwwwwwk..\n...kwwwk...\n....kwk....\n.....k.....", "white", {}
)
_DOWN, _UP = Art("own mark", "v", ("\\/",), rgb("white"), _ARROW), Art("own mark", "^", ("/\\",), rgb("white"), _ARROW)


def with_own_mark(frame: Frame, pieces: Container[int]) -> Frame:
    """Marks the first of those entities that is drawn."""
    place = next((place for place, entity in enumerate(frame.things.entities) if entity in pieces), None)
    if place is None:
        return frame
    piece = frame.things[place]
    away = (piece.look.extent[1] / 2 + 5) * frame.zoom
    away = away if frame.smooth else max(away, frame.cell[1])
    is_covered = _is_covered(frame, piece.x, piece.y - away)
    has_room_below = piece.y + away < frame.corner[1] + frame.size[1]
    goes_below = piece.y - 2 * away < frame.corner[1] or (is_covered and has_room_below)
    is_free = not (_is_covered(frame, piece.x, piece.y + away) if goes_below else is_covered)
    layer = Layer.TOP if is_free else Layer.GROUND  # on a grid, the mark must not hide what is in its cell
    look = Look(_UP, turns=2, layer=layer) if goes_below else Look(_DOWN, layer=layer)
    mark = Figure(piece.entity, piece.x, piece.y + (away if goes_below else -away), look)
    return replace(frame, things=frame.things.merged([mark]))


def _is_covered(frame: Frame, x: float, y: float) -> bool:
    """On a grid, whether a thing such as the piece's own tail would hide a mark in that place."""
    across, down = frame.cell[0] / 2, frame.cell[1] / 2
    places = zip(frame.things.xs, frame.things.ys, strict=True)
    return not frame.smooth and any(abs(its_x - x) < across for its_x, its_y in places if -down <= its_y - y <= down)
