"""A replay as an animated GIF, written a picture at a time so that a long one needs no more memory."""

from collections.abc import Iterator
from typing import BinaryIO

from PIL import GifImagePlugin, Image, ImageChops

from engine.render.compose import compose, natural_size
from engine.render.raster.image import render
from engine.replay import Replay
from engine.replay.playback import Playback

MILLISECONDS = 50  # for each picture
LAST_PICTURE = 2000
LONGEST_SIDE = 800


def write_gif(replay: Replay, file: BinaryIO) -> Iterator[float]:
    """Yields its progress, from 0 to 1."""
    player, shown = Playback(replay), None
    width, height = natural_size(player.view())
    scale = min(LONGEST_SIDE / max(width, height), 2)
    size = [max(round(side * (int(scale) or scale)), 1) for side in (width, height)]
    while True:
        image = render(compose(player.view(), *size))
        # Only the rectangle that changed, with a palette of its own.
        box = ImageChops.difference(image, shown).getbbox() or (0, 0, 1, 1) if shown else (0, 0, *image.size)
        patch = image.crop(box).quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        if shown is None:
            file.writelines(GifImagePlugin.getheader(patch.copy(), info={"loop": 0})[0])
        duration = LAST_PICTURE if player.ended else MILLISECONDS
        file.writelines(GifImagePlugin.getdata(patch, box[:2], duration=duration, include_color_table=True))
        yield player.tick / max(replay.header.ticks, 1)
        if player.ended:
            break
        shown = image
        player.advance(MILLISECONDS / 1000)
    file.write(b";")
