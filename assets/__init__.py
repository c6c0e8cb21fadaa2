"""Sprites and levels, by game."""
