"""The names of keys, and which actions they stand for."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase, digits, punctuation

from engine.errors import PlayfieldError, unknown
from engine.input.players import owner_of
from engine.input.ui_actions import ACCEPT

ARROWS = ("left", "right", "up", "down")
CLICKS = ("click", "middleclick", "rightclick", "backclick", "forwardclick")
MODIFIERS = ("shift", "lshift", "rshift", "ctrl", "lctrl", "rctrl")
EDITING_KEYS = ("enter", "backspace", "insert", "delete", "home", "end", "pageup", "pagedown")
GAME_KEYS = (*ARROWS, "space", "tab", *EDITING_KEYS, *MODIFIERS, *CLICKS, *ascii_lowercase, *digits, *punctuation)
RESERVED_KEYS = ("escape", *(f"f{number}" for number in range(1, 13)))
SHORTCUTS = ("enter", "backspace", "p", "r", "q", "m")  # the shell's, unless the game binds them

_SPELLINGS = {f"{side[0]}{key}": f"{side} {key}".title() for side in ("left", "right") for key in ("shift", "ctrl")}
_SPELLINGS |= {key: f"{key.removesuffix('click').title()} click" for key in CLICKS[1:]}


class Binding:
    """Keys for an action, or for several at once: `Binding("left fire", "x", "Step left and fire")`.

    Actions and keys are each separated by spaces. Bindings with the same help share a line of the instructions.
    Another player's action carries that player's number, as in "2:fire".
    The `spare` keys work too, but give way if the player's settings bind them to another action.
    """

    def __init__(self, actions: str, keys: str, help: str, *, spare: str = "") -> None:
        self.actions = tuple(action.removeprefix("1:") for action in actions.split())
        self.spare = tuple(spare.lower().split())
        self.keys = (*keys.lower().split(), *self.spare)
        self.help = help

    @property
    def player(self) -> int:
        return owner_of(self.actions[0])[0] if self.actions else 1


def spell_key(key: str) -> str:
    return _SPELLINGS.get(key, key.title())


def key_names(bindings: Sequence[Binding]) -> dict[str, str]:
    """For each action, the name of its first key. A key that does that action alone comes before any other."""
    ranked = sorted((each for each in bindings if each.keys), key=lambda binding: len(binding.actions))
    return {ACCEPT: "Enter"} | {action: spell_key(each.keys[0]) for each in ranked[::-1] for action in each.actions}


def with_directions(bindings: Sequence[Binding]) -> Sequence[Binding]:
    """Adds the arrows and W, A, S and D, as far as those keys are free, unless a direction is bound already."""
    if any(owner_of(action)[1] in ARROWS for binding in bindings for action in binding.actions):
        return bindings
    taken = {key for binding in bindings for key in binding.keys}
    usual = {"up": "w", "left": "a", "down": "s", "right": "d"}
    free = {way: " ".join(key for key in (way, letter) if key not in taken) for way, letter in usual.items()}
    return [*(Binding(way, keys, "Move") for way, keys in free.items()), *bindings]


def check_bindings(bindings: Iterable[Binding]) -> None:
    taken: dict[str, Binding] = {}
    for binding, key in ((each, key) for each in bindings for key in each.keys):
        if key in RESERVED_KEYS:
            raise PlayfieldError(f"You cannot bind {key!r}: it does the same thing in every game.")
        if key not in GAME_KEYS:
            raise unknown("key", key, [each for each in GAME_KEYS if len(each) > 1] + ["a letter, a digit or a sign"])
        if key in taken:
            both = " and ".join(repr(" ".join(each.actions)) for each in (taken[key], binding))
            raise PlayfieldError(f"The key {key!r} is bound to both {both}.")
        taken[key] = binding
