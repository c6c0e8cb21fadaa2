"""The controls on a touch screen: a cross and buttons, made from the bindings in force."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.game.bindings import ARROWS, Binding
from engine.game.game import Mode
from engine.input.players import owner_of
from engine.shell.input.help import OVERVIEW
from engine.shell.input.pad import REWIND
from engine.shell.input.sticks import directions_of

DEAD_ZONE = 0.18  # of the way from the middle of the cross to its edge
MOST_DIGITS = 3  # on one line of the instructions. More are a scale, such as a speed, which play can do without


@dataclass(frozen=True, slots=True)
class TouchControls:
    cross: dict[str, str]  # the key for each way that it can be pushed
    buttons: list[tuple[str, str]]  # each a label and a key, with the main one first
    extras: list[tuple[str, str]] = field(default_factory=list)  # smaller, and out of the thumbs' way
    diagonals: bool = False

    def keys_at(self, x: float, y: float) -> set[str]:
        """Those that a thumb holds at this place on the cross, which runs from -1 to 1 each way."""
        ways = directions_of(x, y, least=DEAD_ZONE, among=self.cross)
        return {self.cross[way] for way in (ways if self.diagonals else ways[:1])}


FOR_MENUS = TouchControls({way: way for way in ARROWS}, [("Enter", "enter"), ("Esc", "escape")])


def controls_for(mode: Mode, bindings: Sequence[Binding], *, has_map: bool = False) -> TouchControls:
    bound = [binding for binding in bindings if binding.keys]
    on_cross = {way: each for each in bound if (way := _way_of(each))}
    scales = Counter(each.help for each in bound if each.keys[0].isdigit())
    others = [each for each in bound if each not in on_cross.values()]
    if any(not each.keys[0].isdigit() for each in bound):
        others = [each for each in others if not each.keys[0].isdigit() or scales[each.help] <= MOST_DIGITS]
    if not mode.turn_based:  # where Space only waits
        others.sort(key=lambda binding: "space" not in binding.keys)
    slant = {action for way in ("left", "up") if way in on_cross for action in on_cross[way].actions}
    return TouchControls(
        {way: binding.keys[0] for way, binding in on_cross.items()},
        [(_label(binding), binding.keys[0]) for binding in others],
        [("Undo" if mode.turn_based else "Rewind", REWIND)] * mode.rewind
        + [("Pause", "escape")]
        + [("Map", OVERVIEW)] * has_map,
        diagonals=not mode.turn_based and (not mode.axes or any(slant <= set(each) for each in mode.combinations)),
    )


def _way_of(binding: Binding) -> str:
    """The arrow that it is on, or is named after. With Space as well it is a button, such as a jump."""
    if "space" in binding.keys or owner_of(binding.actions[0])[0] > 1:
        return ""
    return next((way for way in ARROWS if way in binding.keys or binding.actions == (way,)), "")


def _label(binding: Binding) -> str:
    return " + ".join(binding.actions).replace("_", " ").replace(":", ": ").capitalize()
