"""From a world to a Frame: the plain data that says what a game looks like on one tick."""
