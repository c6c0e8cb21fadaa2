"""A surface off the screen, to draw on at a whole scale and then shrink smoothly into the window."""

from typing import Any

import arcade
from pyglet import gl

from engine.render.projection import Rect


class Surface:
    def __init__(self, window: arcade.Window) -> None:
        self._context: Any = window.ctx
        self._buffer: Any = None

    def draw_on(self, width: int, height: int) -> None:
        """Sends all drawing to this surface, until `shrink_into` is called."""
        if self._buffer is None or self._buffer.size != (width, height):
            self._buffer = self._context.framebuffer(color_attachments=[self._context.texture((width, height))])
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._buffer.glo)

    def shrink_into(self, place: Rect) -> None:
        """`place` counts from the bottom of the window, as OpenGL does."""
        (x, y, width, height), window = place, self._context.fbo.glo
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, window)
        gl.glScissor(*place)
        gl.glBlitFramebuffer(  # type: ignore[call-arg]
            0, 0, *self._buffer.size, x, y, x + width, y + height, gl.GL_COLOR_BUFFER_BIT, gl.GL_LINEAR
        )
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, window)
