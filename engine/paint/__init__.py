"""Lays a View out in pixels. A window and an image file draw the same Picture, so they cannot disagree."""

from engine.paint.compose import compose, natural_size
from engine.paint.image import render, render_field
from engine.paint.picture import Crowd, Picture, Stamp
from engine.paint.projection import Rect

__all__ = ["Crowd", "Picture", "Rect", "Stamp", "compose", "natural_size", "render", "render_field"]
