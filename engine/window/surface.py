"""A surface off the screen, to draw on at a whole scale and then shrink smoothly into the window."""

from typing import Any

import arcade
from arcade.gl import CLAMP_TO_EDGE, geometry
from pyglet import gl

from engine.render.projection import Rect


class Surface:
    def __init__(self, window: arcade.Window) -> None:
        self._context: Any = window.ctx
        self._buffer: Any = None
        self._quad = geometry.quad_2d_fs()

    def draw_on(self, width: int, height: int) -> None:
        """Sends all drawing to this surface, until `shrink_into` is called."""
        if self._buffer is None or self._buffer.size != (width, height):
            texture = self._context.texture((width, height), wrap_x=CLAMP_TO_EDGE, wrap_y=CLAMP_TO_EDGE)
            self._buffer = self._context.framebuffer(color_attachments=[texture])
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._buffer.glo)

    def shrink_into(self, place: Rect) -> None:
        """`place` counts from the bottom of the window, as OpenGL does."""
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._context.fbo.glo)
        gl.glViewport(*place)
        gl.glScissor(*place)
        self._buffer.color_attachments[0].use(0)
        self._quad.render(self._context.utility_textured_quad_program)
