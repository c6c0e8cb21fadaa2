"""What surrounds a game: menus, instructions, pause and the clock. Every front end drives this same Shell."""

from engine.shell.shell import Shell
from engine.shell.view import Page, Row, View

__all__ = ["Page", "Row", "Shell", "View"]
