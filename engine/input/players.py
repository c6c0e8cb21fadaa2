"""Which player a thing or an action belongs to."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from engine.ecs import Need, Validated, is_whole
from engine.errors import PlayfieldError

MOST_PLAYERS = 4


@dataclass(slots=True)
class Player(Validated):
    """Marks the entity that a player steers."""

    number: Annotated[
        int, Need(f"a number from 1 to {MOST_PLAYERS}", lambda number: is_whole(number) and 1 <= number <= MOST_PLAYERS)
    ] = 1


def require_player(number: int, players: int) -> int:
    if not is_whole(number) or not 1 <= number <= players:
        advice = f"This mode has players 1 to {players}." if players > 1 else "Give the Mode players=2, or more."
        raise PlayfieldError(f"There is no player {number!r}. {advice}")
    return int(number)


@lru_cache(maxsize=1024)
def owner_of(action: str) -> tuple[int, str]:
    """The player's number, and the plain action: "2:fire" is the second player's "fire"."""
    number, colon, plain = action.partition(":")
    return (int(number), plain) if colon and number.isdecimal() else (1, action)


def for_player(player: int, actions: Iterable[str]) -> tuple[str, ...]:
    """Spells plain actions as that player's, like "2:fire". The first player's carry no number."""
    return tuple(actions if player == 1 else (f"{player}:{action}" for action in actions))


def of_player(player: int, actions: Iterable[str]) -> tuple[str, ...]:
    """Picks out that player's actions, and takes the number off each."""
    return tuple(plain for owner, plain in map(owner_of, actions) if owner == player)
