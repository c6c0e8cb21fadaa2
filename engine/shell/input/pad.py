"""A gamepad's buttons, as the keys that they stand for. No game has a line for them."""

from collections.abc import Sequence

from engine.game.bindings import ARROWS, Binding
from engine.game.game import Mode
from engine.input.players import of_player

BUTTONS = ("a", "x", "y", "b", "rightshoulder", "leftshoulder", "righttrigger", "lefttrigger")
IN_MENUS = {**{way: way for way in ARROWS}, "a": "enter", "start": "enter", "b": "escape", "back": "backspace"}

REWIND = "rewind"  # a key that no keyboard has, so that a button can rewind even if the game binds Backspace

Assignment = dict[tuple[str, ...], tuple[str, ...]]  # for the actions of each binding, its keys or else its buttons


def usual_buttons(mode: Mode) -> Assignment:
    """Directions go where the arrows do. The buttons go to the other bindings in order, with one on Space first."""
    bindings = [each for each in mode.bindings if each.keys]
    assigned: Assignment = {each.actions: () for each in bindings}
    for player in range(1, mode.players + 1):
        own = [each for each in bindings if each.player == player]
        ways = {way: each for each in own for way in ARROWS if way in each.keys}
        named = {of_player(player, each.actions): each for each in own if each not in ways.values()}
        ways |= {way: named[way,] for way in ARROWS if (way,) in named}
        others = [each for each in own if "space" in each.keys or not (each in ways.values() or each.keys[0].isdigit())]
        if not mode.turn_based:  # where Space only waits
            others.sort(key=lambda binding: "space" not in binding.keys)
        for button, binding in (*ways.items(), *zip(BUTTONS, others, strict=False)):
            assigned[binding.actions] += (button,)
    return assigned


def in_play(player: int, bindings: Sequence[Binding], buttons: Assignment) -> dict[str, str]:
    """A game's keys carry the player's number. A player who has none of their own has the first player's."""
    whose = player if any(each.player == player for each in bindings) else 1
    own = (each for each in bindings if each.player == whose and each.keys)
    keys = {button: f"{player}:{each.keys[0]}" for each in own for button in buttons.get(each.actions, ())}
    return keys | {"start": "escape", "back": REWIND}
