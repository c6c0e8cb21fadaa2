"""The keys in force: a mode's own, with the player's changes."""

from collections.abc import Mapping
from typing import Any

from engine.errors import PlayfieldError, match
from engine.game.bindings import ARROWS, Binding, check_bindings
from engine.game.game import Game, Mode


def bindings_for(game: Game, mode: Mode, keys: Mapping[str, Any]) -> list[Binding]:
    """`keys` is the table of that name in the settings file. Raises if it holds a mistake that concerns this mode."""
    wanted: dict[tuple[str, ...], object] = {}
    for name, table in keys.items():
        if name.strip().lower() == game.name.lower():
            entries = _entries(name, table)
            wanted |= {_actions(game, each): value for each, value in entries if not isinstance(value, dict)}
            for inner, nested in entries:
                if isinstance(nested, dict) and game.mode(inner) is mode:
                    wanted |= {_actions(game, each): value for each, value in nested.items()}
    bindings = [_rebound(each, wanted[each.actions]) if each.actions in wanted else each for each in mode.bindings]
    check_bindings(bindings)
    return bindings


def _entries(name: str, table: object) -> list[tuple[str, Any]]:
    if not isinstance(table, dict):
        raise PlayfieldError(f"The keys of {name!r} go under the heading [keys.{name}].")
    return list(table.items())


def _actions(game: Game, written: str) -> tuple[str, ...]:
    known = {" ".join(binding.actions) for mode in game.modes for binding in mode.bindings}
    return tuple(match("action", " ".join(written.split()), sorted(known)).split())


def _rebound(binding: Binding, written: object) -> Binding:
    keys = " ".join(map(str, written if isinstance(written, list) else [written])).lower().split()
    arrows = [key for key in binding.keys if key in ARROWS]  # they suit every keyboard, so they stay
    if not arrows + keys:
        raise PlayfieldError(f"The action {' '.join(binding.actions)!r} is left with no key.")
    return Binding(" ".join(binding.actions), " ".join(dict.fromkeys(arrows + keys)), binding.help)
