"""A game for Playfield. rules.py is the place to start reading."""

from .rules import game

__all__ = ["game"]
