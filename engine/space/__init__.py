"""Geometry, with no systems. Lengths are in playfield pixels, with y downward."""
