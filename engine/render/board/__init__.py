"""Lays out a game: the playfield, its effects, the status line and the inspector."""
