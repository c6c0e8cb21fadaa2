"""Draws a Picture without a display."""

from functools import lru_cache

from PIL import Image, ImageChops

from engine.paint.picture import Crowd, Picture, Tint
from engine.paint.projection import Flat, Rect
from engine.paint.stage import paint_flat
from engine.play.art import Bitmap
from engine.play.frame import Frame


def render(picture: Picture) -> Image.Image:
    image = Image.new("RGB", (picture.width, picture.height))
    for clip, stamps in picture.layers:
        part = image.crop((clip.x, clip.y, clip.x + clip.width, clip.y + clip.height))
        for bitmap, rect, tint in (
            stamp for each in stamps for stamp in (each.stamps() if isinstance(each, Crowd) else [each])
        ):
            patch, size = _tinted(bitmap, tint), (rect.width, rect.height)
            if patch.size != size:  # or Pillow would copy it
                patch = patch.resize(size, Image.Resampling.NEAREST)
            part.paste(patch, (rect.x - clip.x, rect.y - clip.y), patch)
        image.paste(part, (clip.x, clip.y))
    return image


def render_field(frame: Frame, width: int, height: int) -> Image.Image:
    """The playfield alone, a pixel for each of a sprite's, at the top left of a black image."""
    field = Rect(0, 0, frame.size[0] // frame.zoom, frame.size[1] // frame.zoom)
    picture = Picture(width, height)
    picture.pen(field, field.width, field.height).fill(*field, (*frame.background, 255))
    paint_flat(picture.layers[-1].stamps, Flat(field, frame.corner, frame.size), frame)
    return render(picture)


@lru_cache(maxsize=4096)
def _tinted(bitmap: Bitmap, tint: Tint) -> Image.Image:
    return ImageChops.multiply(bitmap.image(), Image.new("RGBA", (bitmap.width, bitmap.height), tint))
