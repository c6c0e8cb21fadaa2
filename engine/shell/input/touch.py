"""The controls on a touch screen, made from a mode's sticks and the bindings in force."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.game.bindings import ARROWS, Binding
from engine.game.game import Mode
from engine.input.players import owner_of
from engine.shell.input.seats import bindings_of

LONGEST_LABEL = 16  # characters
MOST_DIGITS = 3  # on one line of the instructions. More are a scale, such as a speed, which play can do without


@dataclass(frozen=True, slots=True)
class Gear:
    """One player's controls."""

    player: int
    cross: dict[str, str]  # the key for each direction. The first stick, if there is one, presses these instead
    sticks: tuple[str, ...]
    buttons: list[tuple[str, str]]  # each a label and a key, with the main one first
    diagonals: bool


@dataclass(frozen=True, slots=True)
class TouchControls:
    players: list[Gear] = field(default_factory=list)  # from the screen's left to its right
    extras: list[tuple[str, str]] = field(default_factory=list)  # small buttons, out of the thumbs' way
    is_choosing: bool = False  # a menu of the game's own is up, and takes taps in place of directions


def gear_for(mode: Mode, bindings: Sequence[Binding], player: int = 1) -> Gear:
    """A finger on the board is a click, so a binding that has no other key gets no button."""
    own = [each for each in bindings_of(player, bindings) if set(each.keys) - {"click"}]
    prefix = "" if any(each.player == player for each in bindings) else f"{player}:"
    on_cross = {way: each for each in reversed(own) if (way := _way_of(each, own))}
    others = [each for each in own if each not in on_cross.values() and not _steers_too(each, mode)]
    if any(not each.keys[0].isdigit() for each in own):
        scales = Counter(each.help for each in own if each.keys[0].isdigit())
        others = [each for each in others if not each.keys[0].isdigit() or scales[each.help] <= MOST_DIGITS]
    if not mode.turn_based:  # where Space only waits
        others.sort(key=lambda binding: "space" not in binding.keys)
    slant = {action for way in ("left", "up") if way in on_cross for action in on_cross[way].actions}
    return Gear(
        player,
        {way: prefix + _key_of(on_cross[way]) for way in ARROWS if way in on_cross},
        tuple(mode.sticks),
        [(_label(each, own), prefix + _key_of(each)) for each in others],
        diagonals=not mode.turn_based and (not mode.axes or any(slant <= set(each) for each in mode.combinations)),
    )


def _key_of(binding: Binding) -> str:
    return next(key for key in binding.keys if key != "click")


def _way_of(binding: Binding, among: Sequence[Binding]) -> str:
    """A direction is named after an arrow, or shares its help with another arrow's binding. A jump on Up is neither."""
    if len(binding.actions) == 1 and binding.actions[0] in ARROWS:
        return binding.actions[0]
    way = next((key for key in binding.keys if key in ARROWS), "")
    has_partner = any(each is not binding and each.help == binding.help and {*each.keys} & {*ARROWS} for each in among)
    return way if has_partner or way in " ".join(binding.actions).replace("_", " ").split() else ""


def _steers_too(binding: Binding, mode: Mode) -> bool:
    """True for an action such as "turn_left" that shares an axis with all four directions, which make it needless."""
    action, *more = binding.actions
    is_a_direction = not more and action.rpartition("_")[2] in ARROWS
    return is_a_direction and any({action, *ARROWS} <= set(axis) for axis in mode.axes)


def _label(binding: Binding, among: Sequence[Binding]) -> str:
    """The binding's help, or its actions if the help is too long for a button or does not tell it from another."""
    if 0 < len(binding.help) <= LONGEST_LABEL and sum(each.help == binding.help for each in among) == 1:
        return binding.help
    return " + ".join(binding.actions).replace("_", " ").capitalize()


def describe_touch(mode: Mode, bindings: Sequence[Binding]) -> tuple[tuple[str, str], ...]:
    """Pairs of what to do and how, for the instructions. Buttons need no line, since each has its label."""
    gear, ways = gear_for(mode, bindings), dict[str, list[str]]()
    for side, stick in zip(("Left", "Right"), gear.sticks, strict=False):
        ways[stick.replace("_", " ").capitalize()] = [f"{side} stick" if len(gear.sticks) > 1 else "Stick"]
    for binding in (each for each in bindings if owner_of(each.actions[0])[0] == 1):
        if not gear.sticks and set(binding.keys) & set(gear.cross.values()):
            ways[binding.help] = ["Arrow pad"]
    if mode.pointer:
        ways.setdefault(mode.pointer, []).append("Finger on the board")
    for binding in (each for each in bindings if "click" in each.keys and each.help != mode.pointer):
        ways.setdefault(binding.help, []).extend(["Button", "Tap the board"][len(binding.keys) == 1 :])
    return tuple((help, ", or ".join(how).capitalize()) for help, how in ways.items())
