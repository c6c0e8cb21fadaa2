"""The daily game: the date gives the seed, so everyone plays the same one."""

from datetime import date

from engine.game.game import Game, Mode
from engine.game.setup import Setup
from engine.loader.discovery import is_installed


def today() -> date:
    return date.today()


def has_daily(game: Game, mode: Mode) -> bool:
    """A daily game needs real time, a table of scores, and a level that the seed can change."""
    is_fixed = bool(mode.levels) and all(level.seed is not None for level in mode.levels)
    return is_installed(game) and not (mode.turn_based or mode.score == "hidden" or mode.flow.checkpoints or is_fixed)


def daily_setup(game: Game, mode: Mode, day: date) -> Setup:
    """The seed is the date's digits, such as 20270131."""
    return Setup(game, mode, seed=day.year * 10_000 + day.month * 100 + day.day)
