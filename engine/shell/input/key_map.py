"""The keys and buttons in force: a mode's own, with the player's changes."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.errors import PlayfieldError, match
from engine.game.bindings import ARROWS, CLICKS, Binding, check_bindings
from engine.game.game import Game, Mode
from engine.input.players import owner_of
from engine.shell.input.pad import BUTTONS, Assignment, usual_buttons
from engine.userdata import Preferences
from engine.userdata.preferences import Bound


def bindings_for(game: Game, mode: Mode, keys: Mapping[str, Any]) -> list[Binding]:
    """`keys` is the table of that name in the settings file. Raises if it holds a mistake that concerns this mode."""
    wanted = _wanted(game, mode, "keys", keys)
    claimed = {key for each in mode.bindings for key in wanted.get(each.actions, ())}
    firsts = {each.actions: each for each in reversed(mode.bindings)}  # a mode may list an action twice
    bindings = [
        _rebound(each, wanted[each.actions], claimed) if each.actions in wanted else _without(each, claimed)
        for each in mode.bindings
        if each.actions not in wanted or each is firsts[each.actions]
    ]
    check_bindings(bindings)
    return bindings


def _without(binding: Binding, claimed: set[str]) -> Binding:
    """Takes away those of its spare keys that the player has bound to another action."""
    keys = [key for key in binding.keys if key not in claimed or key not in binding.spare]
    return (
        binding if len(keys) == len(binding.keys) else Binding(" ".join(binding.actions), " ".join(keys), binding.help)
    )


def _rebound(binding: Binding, keys: Sequence[str], claimed: set[str]) -> Binding:
    """Arrows suit every keyboard, so they stay, unless another action is given them."""
    arrows = [key for key in binding.keys if key in ARROWS and (key in keys or key not in claimed)]
    if not (arrows or keys):
        raise PlayfieldError(f"The action {' '.join(binding.actions)!r} is left with no key.")
    return Binding(" ".join(binding.actions), " ".join(dict.fromkeys([*arrows, *keys])), binding.help)


def buttons_for(game: Game, mode: Mode, buttons: Mapping[str, Any]) -> Assignment:
    """As `bindings_for`, for the table of gamepad buttons."""
    wanted, usual = _wanted(game, mode, "buttons", buttons), usual_buttons(mode)
    assigned = {
        actions: tuple(dict.fromkeys(match("button", each, (*ARROWS, *BUTTONS)) for each in wanted.get(actions, names)))
        for actions, names in usual.items()
    }
    for actions, button in ((actions, button) for actions, names in assigned.items() for button in names):
        if rival := rival_for(assigned, actions, button, shared=False):
            raise PlayfieldError(
                f"The button {button!r} is bound to both {' '.join(actions)!r} and {' '.join(rival)!r}."
            )
    return assigned


def _wanted(game: Game, mode: Mode, device: str, tables: Mapping[str, Any]) -> Assignment:
    """The settings file's bindings for the whole game, overridden by those for this mode."""
    entries = _entries(game, device, tables)
    written = [(name, value) for name, value in entries if not isinstance(value, dict)]
    for inner, nested in entries:
        if isinstance(nested, dict) and game.mode(inner).name == mode.name:
            written += nested.items()
    known = sorted({" ".join(binding.actions) for each in game.modes for binding in each.bindings})
    return {tuple(match("action", " ".join(name.split()), known).split()): _names(value) for name, value in written}


def _entries(game: Game, device: str, tables: Mapping[str, Any]) -> list[tuple[str, Any]]:
    entries: list[tuple[str, Any]] = []
    for name, table in tables.items():
        if name.strip().lower() == game.name.lower():
            if not isinstance(table, dict):
                raise PlayfieldError(f"The {device} of {name!r} go under the heading [{device}.{name}].")
            entries += table.items()
    return entries


def _names(written: object) -> tuple[str, ...]:
    return tuple(" ".join(map(str, written if isinstance(written, list) else [written])).lower().split())


# Changing them


def keys_of(bindings: Sequence[Binding]) -> Assignment:
    """A binding that has no key is only for bots."""
    keys: Assignment = {}
    for binding in (each for each in bindings if each.keys):
        keys[binding.actions] = tuple(dict.fromkeys(keys.get(binding.actions, ()) + binding.keys))
    return keys


def rival_for(assigned: Assignment, actions: tuple[str, ...], name: str, *, shared: bool) -> tuple[str, ...] | None:
    """The other action that has this key or button. A keyboard is `shared`, and a gamepad is one player's."""
    rivals = (other for other, names in assigned.items() if other != actions and name in names)
    return next((other for other in rivals if shared or owner_of(other[0])[0] == owner_of(actions[0])[0]), None)


def reassigned(assigned: Assignment, actions: tuple[str, ...], name: str, *, shared: bool) -> Assignment:
    """Binds the key or the button to the actions. If another action had it, the two actions swap."""
    given_up = tuple(each for each in assigned[actions] if _kind(each) == _kind(name))
    changes: Assignment = {}
    if rival := rival_for(assigned, actions, name, shared=shared):
        left = tuple(each for each in assigned[rival] if each != name)
        given_up = given_up if given_up or left else assigned[actions]
        changes[rival] = left + given_up
    changes[actions] = (name, *(each for each in assigned[actions] if each not in given_up))
    return assigned | changes


def _kind(name: str) -> tuple[bool, bool]:
    return name in ARROWS, name in CLICKS


def modes_like(game: Game, mode: Mode) -> list[Mode]:
    """The modes with the same default keys and buttons. A player's changes apply to them all."""
    usual = keys_of(mode.bindings), usual_buttons(mode)
    return [each for each in game.modes if (keys_of(each.bindings), usual_buttons(each)) == usual]


def save(preferences: Preferences, game: Game, mode: Mode, assignments: Mapping[str, Assignment]) -> None:
    """Writes what differs from the usual, or all if there are lines for the whole game to overrule."""
    usual = {"keys": keys_of(mode.bindings), "buttons": usual_buttons(mode)}
    changes: dict[tuple[str, str], Bound] = {}
    for device, assigned in assignments.items():
        entries = _entries(game, device, preferences.tables.get(device, {}))
        overrules = any(not isinstance(value, dict) for _, value in entries)
        lines = {
            " ".join(key): list(names) for key, names in assigned.items() if overrules or names != usual[device][key]
        }
        changes |= {(device, each.name): lines for each in modes_like(game, mode)}
    preferences.bind(game.name, changes)
