"""Sprites, sounds and the font, as plain data."""
