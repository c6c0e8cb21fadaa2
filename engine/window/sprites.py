"""Draws a Picture with arcade's sprites, from one atlas."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, count, groupby, repeat
from typing import Any, TypeVar, cast

import arcade
from arcade.gl import NEAREST
from arcade.hitbox import algo_bounding_box
from pyglet import gl
from pyglet.math import Mat4

from engine.cache import cached
from engine.media.art import Bitmap
from engine.media.colours import Tint
from engine.render.board.placement import CROWD
from engine.render.picture import DOT, Batch, Crowd, Inset, Picture, Stamp
from engine.render.projection import Rect
from engine.window.surface import Surface

TEXTURE_BYTES = 3000  # the size of arcade's own records for each texture
WORTH_CLEARING = 40_000  # a plain fill of this many pixels is drawn with glClear
LARGE_PIXELS = 3  # the scale from which a sprite's pixels may differ in width by one screen pixel
LARGE_BOARD = 500_000  # screen pixels. A smaller board's second pass is cheap enough
SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "software", "swiftshader", "basic render")

_hashes = map(str, count())


class Painter:
    """arcade's y runs upward, so each stamp is placed from the bottom of the picture."""

    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        self._atlas = arcade.DefaultTextureAtlas((1024, 1024), ctx=window.ctx, capacity=8)
        self._lists: list[_Stamps] = []
        self._crowds: list[_CrowdOfStamps] = []
        self._surface = Surface(window)
        self._lacks_a_card = any(name in window.ctx.info.RENDERER.lower() for name in SOFTWARE_RENDERERS)

    def draw(self, picture: Picture) -> None:
        self._draw(picture, iter(self.upload(picture)), Rect(0, 0, picture.width, picture.height))

    def _draw(self, picture: Picture, loaded: Iterator[list["_DrawCall"]], viewport: Rect) -> None:
        for batch in picture.batches:
            place = _within(viewport, picture, batch[0])
            if isinstance(batch, Inset):
                self._draw_inset(batch, loaded, place)
                continue
            # arcade would scale the viewport by the pixel ratio, and round. The picture is in real pixels already.
            gl.glViewport(*viewport)
            self._window.projection = Mat4.orthogonal_projection(0, picture.width, 0, picture.height, -1, 1)
            for part in next(loaded):
                if isinstance(part, Stamp):
                    _clear(_within(viewport, picture, _overlap(part.rect, batch.clip)), part.tint)
                else:
                    gl.glScissor(*place)
                    part.draw()

    def _draw_inset(self, inset: Inset, loaded: Iterator[list["_DrawCall"]], place: Rect) -> None:
        """Without a graphics card the smooth second pass doubles a frame's cost, and large pixels hardly need it."""
        if self._lacks_a_card and inset.scale >= LARGE_PIXELS and place.width * place.height >= LARGE_BOARD:
            next(loaded)  # the inset's backdrop, which the window has already
            self._draw(replace(inset.picture, batches=inset.picture.batches[1:]), loaded, place)
            return
        self._surface.draw_on(inset.picture.width, inset.picture.height)
        self._draw(inset.picture, loaded, Rect(0, 0, inset.picture.width, inset.picture.height))
        self._surface.shrink_into(place)

    def upload(self, picture: Picture) -> list[list["_DrawCall"]]:
        """Loads the sprite lists of every batch before any is drawn, since a growing atlas changes the viewport."""
        loaded: list[list[_DrawCall]] = []
        lists, crowds = _reused(self._lists, _Stamps, self._atlas), _reused(self._crowds, _CrowdOfStamps, self._atlas)
        for batch, height in _batches_of(picture):
            loaded.append([])
            for kind, run in groupby(_with_small_crowds_apart(batch.stamps), _way_to_draw):
                if kind is _clear:
                    loaded[-1] += cast("Iterable[Stamp]", run)
                    continue
                for each in run if kind is Crowd else [list(run)]:
                    sprites: Any = next(crowds if kind is Crowd else lists)
                    sprites.load(each, height)
                    loaded[-1].append(sprites)
        for unused in self._lists[sum(isinstance(part, _Stamps) for parts in loaded for part in parts) :]:
            unused.load([], 0)  # lets go of an earlier picture's textures
        return loaded


def _with_small_crowds_apart(stamps: list[Stamp | Crowd]) -> Iterator[Stamp | Crowd]:
    """Only a large crowd is worth loading numpy for."""
    for each in stamps:
        if isinstance(each, Crowd) and len(each.numbers) < CROWD:
            yield from each.stamps()
        else:
            yield each


def _way_to_draw(stamp: Stamp | Crowd) -> object:
    """Large plain fills are cleared, which is far quicker than blending when there is no graphics card."""
    if isinstance(stamp, Crowd):
        return Crowd
    is_plain = stamp.bitmap is DOT and stamp.tint[3] == 255 and not stamp.angle
    return _clear if is_plain and stamp.rect.width * stamp.rect.height >= WORTH_CLEARING else Stamp


def _clear(place: Rect, tint: Tint) -> None:
    gl.glScissor(*place)
    gl.glClearColor(tint[0] / 255, tint[1] / 255, tint[2] / 255, 1)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)


def _overlap(one: Rect, other: Rect) -> Rect:
    left, top = max(one.x, other.x), max(one.y, other.y)
    right, bottom = min(one.x + one.width, other.x + other.width), min(one.y + one.height, other.y + other.height)
    return Rect(left, top, max(right - left, 0), max(bottom - top, 0))


def _within(viewport: Rect, picture: Picture, rect: Rect) -> Rect:
    """Where a rectangle of the picture lands in the viewport. The result counts from the bottom, as OpenGL does."""
    across, up = viewport.width / picture.width, viewport.height / picture.height
    left, right = round(rect.x * across), round((rect.x + rect.width) * across)
    bottom, top = round((picture.height - rect.y - rect.height) * up), round((picture.height - rect.y) * up)
    return Rect(viewport.x + left, viewport.y + bottom, right - left, top - bottom)


def _batches_of(picture: Picture) -> Iterator[tuple[Batch, int]]:
    """The batches in drawing order, each with the height of its picture."""
    for batch in picture.batches:
        yield from _batches_of(batch.picture) if isinstance(batch, Inset) else [(batch, picture.height)]


T = TypeVar("T")


def _reused(pool: list[T], make: Callable[[Any], T], atlas: arcade.DefaultTextureAtlas) -> Iterator[T]:
    """Yields the pool's sprite lists, and then adds new ones to the pool as they are needed."""
    yield from list(pool)
    while True:
        pool.append(make(atlas))
        yield pool[-1]


@cached(lambda _, bitmap: TEXTURE_BYTES + 2 * len(bitmap.rgba))
def _texture_of(bitmap: Bitmap) -> arcade.Texture:
    """The atlas frees a texture's room once the cache and the sprites have let go of the texture.

    Each texture gets a hash of its own: if two share one and the first is freed, arcade's atlas fails when it grows.
    """
    return arcade.Texture(bitmap.image(), hit_box_algorithm=algo_bounding_box, hash=next(_hashes))


class _Stamps:
    """An arcade sprite for each stamp. Sprites are kept between pictures, and updated only if they change."""

    def __init__(self, atlas: arcade.DefaultTextureAtlas) -> None:
        self._sprites = arcade.SpriteList[arcade.Sprite](atlas=atlas)
        self._shown: list[Stamp] = []
        self._height = 0

    def load(self, stamps: list[Stamp], height: int) -> None:
        sprites, before = self._sprites, self._shown if height == self._height else []
        while len(sprites) > len(stamps):
            sprites.pop()
        while len(sprites) < len(stamps):
            sprites.append(arcade.Sprite(_texture_of(DOT)))  # a Sprite never lets go of its first texture
        for sprite, stamp, old in zip(sprites, stamps, chain(before, repeat(None)), strict=False):
            texture = _texture_of(stamp.bitmap)  # even for an unchanged stamp, so that the cache keeps the texture
            if stamp != old:
                x, y, wide, high = stamp.rect
                sprite.texture = texture
                sprite.position, sprite.size = (x + wide / 2, height - y - high / 2), (wide, high)
                sprite.color, sprite.angle = stamp.tint, stamp.angle
        self._shown, self._height = stamps, height

    def draw(self) -> None:
        self._sprites.draw(pixelated=True)


class _CrowdOfStamps:
    """Fills a sprite list's buffers from arrays, since an object for each of thousands would take most of a frame."""

    def __init__(self, atlas: arcade.DefaultTextureAtlas) -> None:
        self._atlas, self._capacity, self._count = atlas, 0, 0
        self._sprites = arcade.SpriteList[arcade.Sprite](atlas=atlas)
        self._textures: list[arcade.Texture] = []  # the atlas frees a texture that nothing refers to

    def load(self, crowd: Crowd, height: int) -> None:
        import numpy as np

        self._count = len(crowd.numbers)
        if self._count > self._capacity:
            self._capacity = 2 * self._count
            self._sprites.clear(capacity=self._capacity)
        self._textures = [_texture_of(kind.bitmap) for kind in crowd.kinds]

        numbers = np.asarray(crowd.numbers)

        def column(values: Iterable[object], kind: type = np.float32) -> Any:
            return np.array(list(values), kind).take(numbers, 0)

        sizes, places = column(kind.rect[2:] for kind in crowd.kinds), np.zeros((self._count, 4), np.float32)
        places[:, 0], places[:, 1] = crowd.lefts + sizes[:, 0] / 2, height - (crowd.tops + sizes[:, 1] / 2)
        places[:, 3] = (column((kind.angle for kind in crowd.kinds), float) + crowd.angles) % 360
        tints = column((kind.tint for kind in crowd.kinds), np.uint8)
        slots = column(self._atlas.add(texture)[0] for texture in self._textures)
        order = np.arange(self._count, dtype=np.uint32)
        self._sprites.data.write_sprite_buffers_to_gpu(places, sizes, tints, slots, order)

    def draw(self) -> None:
        self._sprites.data.render(
            atlas=self._atlas, count=self._count, color=(1, 1, 1, 1), default_texture_filter=(NEAREST, NEAREST)
        )


_DrawCall = _Stamps | _CrowdOfStamps | Stamp
