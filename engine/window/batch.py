"""One layer of stamps as one draw call."""

from functools import cache

import arcade

from engine.paint import Stamp
from engine.play.art import Bitmap


class Batch:
    """Keeps its sprites from frame to frame, and touches only those whose stamp has changed."""

    def __init__(self) -> None:
        self._sprites: arcade.SpriteList[arcade.BasicSprite] = arcade.SpriteList()
        self._shown: list[Stamp] = []

    def draw(self, stamps: list[Stamp]) -> None:
        sprites, shown = self._sprites, self._shown
        while len(sprites) < len(stamps):
            sprites.append(arcade.BasicSprite(_texture(stamps[len(sprites)].bitmap)))
        for place, stamp in enumerate(stamps):
            if place >= len(shown) or stamp != shown[place]:
                sprite, (x, y, width, height) = sprites[place], stamp.rect
                sprite.texture = _texture(stamp.bitmap)
                sprite.size = width, height
                sprite.position = x + width / 2, -y - height / 2  # arcade's y points up
                sprite.color = stamp.tint
                sprite.visible = True
        for place in range(len(stamps), len(shown)):
            sprites[place].visible = False
        self._shown = stamps
        sprites.draw(pixelated=True)


@cache
def _texture(bitmap: Bitmap) -> arcade.Texture:
    # arcade names a texture by its bytes alone, which would confuse a wide bar with a tall one.
    name = f"{bitmap.width}x{bitmap.height} {bitmap.rgba.hex()}"
    return arcade.Texture(bitmap.image(), hash=name, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
