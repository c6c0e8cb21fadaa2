"""What an author declares: a game, its modes, their settings and their keys."""
