"""The values in the page's address, such as `?game=NAME&seed=7`, and a link that holds them."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from engine.errors import PlayfieldError, match
from engine.game.game import Game
from engine.game.setup import Setup
from engine.loader.discovery import featured_game
from engine.loader.release import Release
from engine.shell import daily
from engine.shell.medals import shipped_challenge
from engine.sim.driver import Driver, LocalDriver
from engine.sim.history import History
from engine.sim.simulation import Simulation

NAMES = ("game", "mode", "level", "difficulty", "seed", "set", "ticks", "bot", "daily")
MOST_TICKS = 100_000
LONGEST_VALUE = 100


@dataclass(frozen=True, slots=True)
class Request:
    setup: Setup
    ticks: int | None  # to play at once
    bot: bool
    day: date | None = None  # of a daily game


def read_address(address: str, release: Release) -> Request | None:
    """None if it asks for nothing. Other names are passed over, since sites add their own to links."""
    pairs = [(name.strip().lower(), value.strip()) for name, value in parse_qsl(urlsplit(address).query, True)]
    values = {name: value for name, value in pairs if name in NAMES}
    if not values:
        return None
    for name, value in pairs:
        if name in NAMES and len(value) > LONGEST_VALUE:
            raise PlayfieldError(f"The {name} is longer than {LONGEST_VALUE} characters.")
    games = {game.name: game for game in release.games}
    game = games[match("game", values["game"], games)] if "game" in values else featured_game(release.games)
    if "daily" in values:
        return _daily_game(game, values)
    wishes: dict[str, Any] = {name: values[name] for name in ("mode", "difficulty") if name in values}
    challenges = {level.name: level for level in game.challenges}
    wishes |= {"level": challenges[values.pop("level")]} if values.get("level") in challenges else {}
    wishes |= {name: _number(name, values[name]) for name in ("level", "seed") if name in values}
    if "set" in values:
        wishes["settings"] = dict(value.partition("=")[::2] for name, value in pairs if name == "set")
    ticks = _number("ticks", values["ticks"]) if "ticks" in values else None
    if not 0 <= (ticks or 0) <= MOST_TICKS:
        raise PlayfieldError(f"The ticks must be from 0 to {MOST_TICKS:,}, not {ticks}.")
    bot = match("value for bot", values.get("bot", "0") or "1", ("1", "true", "0", "false")) in ("1", "true")
    if bot and ticks is None:
        raise PlayfieldError("The bot needs a number of ticks to play, as in bot&ticks=600.")
    return Request(release.setup(game, wishes), ticks, bot)


def _daily_game(game: Game, values: dict[str, str]) -> Request:
    mode = game.mode(values.get("mode"))
    try:
        day = date.fromisoformat(values["daily"])
    except ValueError:
        raise PlayfieldError(f"The daily game needs a date such as 2027-01-31, not {values['daily']!r}.") from None
    if not daily.has_daily(game, mode):
        raise PlayfieldError("That mode has no daily game.")
    if day > daily.today() + timedelta(days=1):  # a friend may be a time zone ahead
        raise PlayfieldError(f"The daily game of {day} has not come yet.")
    if others := sorted(values.keys() - {"game", "mode", "daily"}):
        raise PlayfieldError(f"A daily game is the same for everyone, so it takes no {others[0]}.")
    return Request(daily.daily_setup(game, mode, day), None, False, day)


def _number(name: str, text: str) -> int:
    if not re.fullmatch(r"-?[0-9]+", text):
        raise PlayfieldError(f"The {name} must be a whole number, not {text!r}.")
    return int(text)


def link_to(sim: Simulation, address: str, day: date | None = None) -> str:
    """The page at this address, opening on the same game. Where levels stand alone, that is the one in sight."""
    setup = sim.setup
    level = sim.level if setup.flow.checkpoints else setup.first_level
    pairs: list[tuple[str, object]] = [("game", setup.game.name), ("mode", setup.mode.name)]
    if day:
        pairs += [("daily", day)]
    else:
        challenge = shipped_challenge(setup)
        pairs += [("level", challenge.name)] if challenge else [] if setup.own_levels else [("level", level)]
        pairs += [("difficulty", setup.difficulty), ("seed", sim.seed)]
        pairs += [("set", f"{name}={value}") for name, value in setup.settings.items()]
    return urlsplit(address)._replace(query=urlencode(pairs), fragment="").geturl()


def begin(request: Request) -> Setup | Driver:
    """The game that an address asks for, played up to its `ticks` if it gives any."""
    if request.ticks is None:
        return request.setup
    history = History(sim := Simulation(request.setup))
    while sim.tick < request.ticks and sim.status == "playing":
        history.play(sim.bot() if request.bot else sim.idle)
        history.go_on()
    return LocalDriver(history)
