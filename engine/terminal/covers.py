"""What hides what in a terminal, where letters and glyphs are written over the pixels and shapes."""

from engine.frame.figure_reader import LAYERS_IN_AN_OVERLAY
from engine.frame.figures import Figure, Look
from engine.frame.frame import Frame
from engine.space.colliders import Bounds

OPAQUE = 200  # the alpha, out of 255, from which a figure hides the characters behind it

Covers = dict[tuple[int, int], Figure]  # the frontmost opaque figure in each column and row of the playfield's area


def overlay_depth(look: Look) -> int:
    return round(look.layer / LAYERS_IN_AN_OVERLAY)


def is_in_front(figure: Figure, other: Figure) -> bool:
    return (figure.look.layer, figure.entity) > (other.look.layer, other.entity)


def bounds_of(figure: Figure, frame: Frame) -> Bounds:
    """Where a window shows the figure, from the view's top left. A text's leave out the gap between lines."""
    look, (x, y) = figure.look, frame.in_view(figure)
    if lettering := look.lettering:
        width, height = (side * look.scale[0] * frame.zoom for side in lettering.size)
        x, height = x + width * (0.5 - lettering.align), height - height / len(lettering.lines) / 2
    else:
        width, height = (side * frame.zoom for side in look.extent)
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def overlap(first: Bounds, second: Bounds) -> bool:
    return first[0] < second[2] and second[0] < first[2] and first[1] < second[3] and second[1] < first[3]


def hides(cover: Figure | None, figure: Figure, part: Bounds, frame: Frame) -> bool:
    """Whether a cover that shares a character with a part of the figure takes that character."""
    if not (cover and is_in_front(cover, figure)):
        return False
    is_in_a_higher_overlay = overlay_depth(cover.look) > overlay_depth(figure.look)
    return is_in_a_higher_overlay or overlap(bounds_of(cover, frame), part)


def hides_all_of(cover: Figure | None, figure: Figure, frame: Frame) -> bool:
    if not (cover and is_in_front(cover, figure)):
        return False
    (left, top, right, bottom), inner = bounds_of(cover, frame), bounds_of(figure, frame)
    return left <= inner[0] and top <= inner[1] and right >= inner[2] and bottom >= inner[3]
