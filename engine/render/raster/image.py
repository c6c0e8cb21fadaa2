"""Draws a Picture without a display."""

from math import ceil, cos, floor, hypot, radians, sin

from PIL import Image, ImageChops

from engine.cache import cached
from engine.media.art import Bitmap
from engine.media.colours import Tint
from engine.render.picture import Crowd, Inset, Picture, Stamp
from engine.render.projection import Rect


def render(picture: Picture) -> Image.Image:
    image = Image.new("RGB", (picture.width, picture.height))
    for batch in picture.batches:
        if isinstance(batch, Inset):
            image.paste(_shrunk(render(batch.picture), batch.rect), batch.rect[:2])
            continue
        clip, stamps = batch
        part = image.crop((clip.x, clip.y, clip.x + clip.width, clip.y + clip.height))
        for each in stamps:
            for stamp in each.stamps() if isinstance(each, Crowd) else [each]:
                patch, (x, y, _, _) = patch_of(stamp, clip)
                if patch:
                    part.paste(patch, (x - clip.x, y - clip.y), patch)
        image.paste(part, (clip.x, clip.y))
    return image


def _shrunk(image: Image.Image, rect: Rect) -> Image.Image:
    """Shrinks with bilinear filtering, as a graphics card does. `resize` would blend more pixels."""
    return image.transform(rect[2:], Image.Transform.EXTENT, (0, 0, *image.size), Image.Resampling.BILINEAR)


def patch_of(stamp: Stamp, clip: Rect) -> tuple[Image.Image | None, Rect]:
    """The stamp's pixels within the clip, or None, and the rectangle that they cover."""
    patch, (x, y, width, height), covered = _tinted(stamp.bitmap, stamp.tint), stamp.rect, _covered(stamp, clip)
    if covered.width <= 0 or covered.height <= 0:
        return None, covered
    if stamp.angle or width > clip.width or height > clip.height:
        return patch.transform(covered[2:], Image.Transform.AFFINE, _to_bitmap(stamp, covered)), covered
    if patch.size != (width, height):
        patch = patch.resize((width, height), Image.Resampling.NEAREST)
    if covered != stamp.rect:
        patch = patch.crop((left := covered.x - x, top := covered.y - y, left + covered.width, top + covered.height))
    return patch, covered


def _covered(stamp: Stamp, clip: Rect) -> Rect:
    """The part of the clip that the stamp may reach into."""
    x, y, width, height = stamp.rect
    across, down = (hypot(width, height) / 2,) * 2 if stamp.angle else (width / 2, height / 2)
    left, top = max(floor(x + width / 2 - across), clip.x), max(floor(y + height / 2 - down), clip.y)
    right = min(ceil(x + width / 2 + across), clip.x + clip.width)
    bottom = min(ceil(y + height / 2 + down), clip.y + clip.height)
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


@cached(lambda _, bitmap, tint: 2 * len(bitmap.rgba))
def _tinted(bitmap: Bitmap, tint: Tint) -> Image.Image:
    return ImageChops.multiply(bitmap.image(), Image.new("RGBA", (bitmap.width, bitmap.height), tint))
