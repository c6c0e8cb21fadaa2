"""Draws a Picture without a display."""

from functools import lru_cache
from math import ceil, cos, floor, hypot, radians, sin

from PIL import Image, ImageChops

from engine.media.art import Bitmap
from engine.media.colours import Tint
from engine.render.frame import Frame
from engine.render.picture import Crowd, Picture, Stamp
from engine.render.projection import Flat, Rect
from engine.render.stamping import paint_flat


def render(picture: Picture) -> Image.Image:
    image = Image.new("RGB", (picture.width, picture.height))
    for clip, stamps in picture.batches:
        part = image.crop((clip.x, clip.y, clip.x + clip.width, clip.y + clip.height))
        for each in stamps:
            for stamp in each.stamps() if isinstance(each, Crowd) else [each]:
                _paste(part, clip, stamp)
        image.paste(part, (clip.x, clip.y))
    return image


def _paste(part: Image.Image, clip: Rect, stamp: Stamp) -> None:
    patch, (x, y, width, height) = _tinted(stamp.bitmap, stamp.tint), stamp.rect
    if stamp.angle or width > clip.width or height > clip.height:
        x, y, width, height = covered = _covered(stamp, clip)
        if width <= 0 or height <= 0:
            return
        patch = patch.transform((width, height), Image.Transform.AFFINE, _to_bitmap(stamp, covered))
    elif patch.size != (width, height):
        patch = patch.resize((width, height), Image.Resampling.NEAREST)
    part.paste(patch, (x - clip.x, y - clip.y), patch)


def _covered(stamp: Stamp, clip: Rect) -> Rect:
    """The part of the clip that the stamp may reach into, at any angle."""
    x, y, width, height = stamp.rect
    reach = hypot(width, height) / 2
    left, top = max(floor(x + width / 2 - reach), clip.x), max(floor(y + height / 2 - reach), clip.y)
    right = min(ceil(x + width / 2 + reach), clip.x + clip.width)
    bottom = min(ceil(y + height / 2 + reach), clip.y + clip.height)
    return Rect(left, top, right - left, bottom - top)


def _to_bitmap(stamp: Stamp, covered: Rect) -> tuple[float, ...]:
    """The matrix that takes a pixel of `covered` to the pixel of the bitmap that shows there."""
    (x, y, width, height), bitmap = stamp.rect, stamp.bitmap
    cosine, sine = cos(radians(stamp.angle)), sin(radians(stamp.angle))
    across, down = bitmap.width / width, bitmap.height / height
    dx, dy = covered.x - x - width / 2, covered.y - y - height / 2
    return (
        *(cosine * across, sine * across, (cosine * dx + sine * dy) * across + bitmap.width / 2),
        *(-sine * down, cosine * down, (cosine * dy - sine * dx) * down + bitmap.height / 2),
    )


def render_field(frame: Frame, width: int, height: int) -> Image.Image:
    """The playfield alone, a pixel for each of a sprite's, at the top left of a black image."""
    field = Rect(0, 0, frame.size[0] // frame.zoom, frame.size[1] // frame.zoom)
    picture = Picture(width, height)
    picture.pen(field, field.width, field.height).fill(*field, (*frame.background, 255))
    paint_flat(picture.batches[-1].stamps, Flat(field, frame.corner, frame.size), frame)
    return render(picture)


@lru_cache(maxsize=4096)
def _tinted(bitmap: Bitmap, tint: Tint) -> Image.Image:
    return ImageChops.multiply(bitmap.image(), Image.new("RGBA", (bitmap.width, bitmap.height), tint))
