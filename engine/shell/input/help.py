"""The keys, as the instructions list them."""

from collections.abc import Mapping, Sequence

from engine.game.bindings import ARROWS, CLICKS, Binding
from engine.game.game import Mode
from engine.systems.players import owner_of

_KEYS = {f"{side[0]}{key}": f"{side.title()} {key.title()}" for side in ("left", "right") for key in ("shift", "ctrl")}
_KEYS |= {key: f"{key.removesuffix('click').title()} click" for key in CLICKS[1:]}
_SHORT = {"rightshoulder": "RB", "leftshoulder": "LB", "righttrigger": "RT", "lefttrigger": "LT"}


def describe_keys(
    mode: Mode, bindings: Sequence[Binding], pads: Sequence[Mapping[str, str]]
) -> tuple[tuple[str, str], ...]:
    """The bindings in force, and any gamepad's buttons. Those with one help share a line: first keys, then second."""
    groups: dict[str, list[tuple[str, ...]]] = {}
    for binding in bindings:
        help = f"P{binding.player} {binding.help}" if mode.players > 1 else binding.help
        groups.setdefault(help, []).append(binding.keys)
    groups |= {mode.pointer: groups.get(mode.pointer, [])} if mode.pointer else {}
    groups |= {"Undo" if mode.turn_based else "Rewind": [("backspace",)], "Pause": [("esc", "p")]}
    groups |= {"Restart": [("r",)], "Leave": [("q",)], "Mute": [("m",)]}
    lines = []
    pushed = [(name, owner_of(key)[1]) for pad in pads for name, key in pad.items() if name not in ARROWS]
    for help, keys in groups.items():
        ranks = range(max(map(len, keys), default=0))
        ways = [_spell([each[rank] for each in keys if rank < len(each)]) for rank in ranks]
        ways += ["Mouse"] * (help == mode.pointer)
        buttons = list(dict.fromkeys(name for name, key in pushed if any(key in each for each in keys)))
        ways += [f"Pad {' '.join(_SHORT.get(each, each.title()) for each in buttons)}"] * bool(buttons)
        lines.append((help, ", ".join(ways)))
    return tuple(lines)


def _spell(keys: list[str]) -> str:
    if set(keys) == set(ARROWS):
        return "Arrows"
    if len(keys) > 3 and all(key.isdigit() for key in keys):
        return f"{keys[0]} to {keys[-1]}"
    return " ".join(_KEYS.get(key, key.title()) for key in keys)
