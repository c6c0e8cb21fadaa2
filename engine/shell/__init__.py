"""What surrounds a game: menus, instructions, pause and the clock. Every front end drives this same Shell."""

from engine.shell.shell import Shell

__all__ = ["Shell"]
