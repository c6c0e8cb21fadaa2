"""A full repaint, against which quicker pictures are checked."""

from engine.render.board.stamps import paint_flat
from engine.render.picture import Picture
from engine.render.projection import Flat, Rect
from engine.render.raster.image import render


def render_field(frame, width, height):
    """The playfield alone, a pixel for each of a sprite's, at the top left of a black image."""
    field = Rect(0, 0, frame.size[0] // frame.zoom, frame.size[1] // frame.zoom)
    picture = Picture(width, height)
    pen = picture.pen(field, field.width, field.height)
    pen.fill(*field, (*frame.background, 255))
    paint_flat(pen.stamps, Flat(field, frame.corner, (field.width * frame.zoom, field.height * frame.zoom)), frame)
    return render(picture)
