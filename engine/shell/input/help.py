"""Keys, buttons and actions, as pages name them."""

from collections.abc import Mapping, Sequence

from engine.game.bindings import ARROWS, Binding, spell_key
from engine.game.game import Mode
from engine.input.players import of_player, owner_of
from engine.shell.input.pad import REWIND

OVERVIEW = "tab"  # shows the whole level, unless the game uses it
REDO = "y"  # plays an undone turn again, unless the game uses it

_SHORT = {"rightshoulder": "RB", "leftshoulder": "LB", "righttrigger": "RT", "lefttrigger": "LT"}


def describe_keys(
    mode: Mode,
    bindings: Sequence[Binding],
    pads: Sequence[Mapping[str, str]],
    *,
    overview: bool,
    has_sound: bool,
    is_online: bool = False,
) -> tuple[tuple[str, str], ...]:
    """The bindings in force, and any gamepad's buttons. Bindings with the same help share a line."""
    groups: dict[str, list[tuple[str, ...]]] = {}
    is_shared = mode.players > 1 and not is_online
    for binding in bindings:
        help = f"P{binding.player} {binding.help}" if is_shared else binding.help
        groups.setdefault(help, []).append(binding.keys)
    groups |= {mode.pointer: groups.get(mode.pointer, [])} if mode.pointer else {}
    groups |= {"Whole level": [(OVERVIEW,)]} if overview else {}
    taken = {key for binding in bindings for key in binding.keys}
    ours: dict[str, tuple[str, ...]] = {"Undo" if mode.turn_based else "Rewind": ("backspace",) if mode.rewind else ()}
    ours |= {"Redo": (REDO,) if mode.turn_based and mode.rewind else (), "Pause": ("esc", "p")}
    ours = {"Menu": ("esc", "p")} if is_online else ours | {"Restart": ("r",)}
    for help, shortcuts in (ours | {"Leave": ("q",), "Mute": ("m",) if has_sound else ()}).items():
        if free := tuple(key for key in shortcuts if key not in taken):
            groups[help] = [*groups.get(help, ()), free]
    lines = []
    as_keys = {"escape": "esc", REWIND: "backspace"}
    pushed = [
        (name, as_keys.get(key, owner_of(key)[1])) for pad in pads for name, key in pad.items() if name not in ARROWS
    ]
    for help, keys in groups.items():
        ranks = range(max(map(len, keys), default=0))
        ways = [_spell([each[rank] for each in keys if rank < len(each)]) for rank in ranks]
        ways += ["Mouse"] * (help == mode.pointer)
        buttons = list(dict.fromkeys(name for name, key in pushed if any(key in each for each in keys)))
        ways += [f"Pad {' '.join(map(spell_button, buttons))}"] * bool(buttons)
        lines.append((help, ", ".join(ways)))
    return tuple(lines)


def describe_buttons(mode: Mode, bindings: Sequence[Binding], pad: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    """What one gamepad's sticks and buttons do."""
    ours = {OVERVIEW: "Whole level", "escape": "Pause"} | {REWIND: "Undo" if mode.turn_based else "Rewind"}
    helps = {f"{each.player}:{each.keys[0]}": each.help for each in bindings if each.keys} | ours
    sticks = zip(mode.sticks, ("Left stick", "Right stick"), strict=False)
    ways = {name.replace("_", " ").capitalize(): [stick] for name, stick in sticks}
    for button, key in pad.items():
        if key in helps and (key != REWIND or mode.rewind) and not (mode.sticks and button in ARROWS):
            ways.setdefault(helps[key], []).append(spell_button(button))
    return tuple((help, "D-pad" if {*map(str.lower, it)} == {*ARROWS} else ", ".join(it)) for help, it in ways.items())


def _spell(keys: list[str]) -> str:
    if set(keys) == set(ARROWS):
        return "Arrows"
    if len(keys) > 3 and "".join(keys) in "01234567890":
        return f"{keys[0]} to {keys[-1]}"
    return " ".join(map(spell_key, keys))


def spell_button(button: str) -> str:
    return _SHORT.get(button, button.title())


def title_of(binding: Binding, mode: Mode) -> str:
    """The binding's help, with its actions' names if other bindings have the same help."""
    sharing = [
        each for each in mode.bindings if (each.help, each.player) == (binding.help, binding.player) and each.keys
    ]
    words = " ".join(of_player(binding.player, binding.actions)).replace("_", " ").split() if len(sharing) > 1 else []
    title = " ".join([binding.help, *(word for word in words if word not in binding.help.lower().split())])
    return f"P{binding.player} {title}" if mode.players > 1 else title
