"""A game's icon at the sizes that a desktop asks for."""

from PIL import Image

from engine.media.art import Bitmap

SIDES = (16, 32, 48, 128, 256)


def icon_images(bitmap: Bitmap) -> list[Image.Image]:
    """A square for each of the SIDES. A small picture grows by a whole number, which keeps its pixels even."""
    return [_square(bitmap.image(), side) for side in SIDES]


def _square(image: Image.Image, side: int) -> Image.Image:
    if times := side // max(image.size):
        image = image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)
    image.thumbnail((side, side))
    square = Image.new("RGBA", (side, side))
    square.paste(image, ((side - image.width) // 2, (side - image.height) // 2))
    return square
