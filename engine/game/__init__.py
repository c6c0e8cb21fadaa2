"""What an author declares: games, modes, settings and levels, and how they are found and loaded."""
