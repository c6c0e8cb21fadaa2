"""The arrow that shows an online player which piece is theirs. It is in the picture only, and never in the game."""

from collections.abc import Container
from dataclasses import replace

from engine.frame.figures import Figure, Look
from engine.frame.frame import Frame
from engine.graphics.sprites import Layer
from engine.media.art import Art, frames_from_text
from engine.media.colours import rgb

_ARROW = frames_from_text("kkkkkkk\nkwwwwwk\n.kwwwk.\n..kwk..\n...k...", "white", {})
_DOWN, _UP = Art("own mark", "v", ("\\/",), rgb("white"), _ARROW), Art("own mark", "^", ("/\\",), rgb("white"), _ARROW)


def with_own_mark(frame: Frame, pieces: Container[int]) -> Frame:
    """Marks the first of those entities that is drawn."""
    place = next((place for place, entity in enumerate(frame.things.entities) if entity in pieces), None)
    if place is None:
        return frame
    piece = frame.things[place]
    away = (piece.look.extent[1] / 2 + 4) * frame.zoom
    away = away if frame.smooth else max(away, frame.cell[1])
    is_at_the_top = piece.y - 2 * away < frame.corner[1]
    layer = Layer.TOP if frame.smooth else Layer.GROUND  # on a grid, the mark must not hide what is in its cell
    look = Look(_UP, turns=2, layer=layer) if is_at_the_top else Look(_DOWN, layer=layer)
    mark = Figure(piece.entity, piece.x, piece.y + (away if is_at_the_top else -away), look)
    return replace(frame, things=frame.things.merged([mark]))
