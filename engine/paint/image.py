"""Draws a Picture without a display."""

from functools import lru_cache

from PIL import Image, ImageChops

from engine.paint.picture import Picture, Tint
from engine.play.art import Bitmap


def render(picture: Picture) -> Image.Image:
    image = Image.new("RGB", (picture.width, picture.height))
    for clip, stamps in picture.layers:
        part = image.crop((clip.x, clip.y, clip.x + clip.width, clip.y + clip.height))
        for bitmap, rect, tint in stamps:
            patch = _tinted(bitmap, tint).resize((rect.width, rect.height), Image.Resampling.NEAREST)
            part.paste(patch, (rect.x - clip.x, rect.y - clip.y), patch)
        image.paste(part, (clip.x, clip.y))
    return image


@lru_cache(maxsize=4096)
def _tinted(bitmap: Bitmap, tint: Tint) -> Image.Image:
    return ImageChops.multiply(bitmap.image(), Image.new("RGBA", (bitmap.width, bitmap.height), tint))
