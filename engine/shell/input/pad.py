"""A gamepad's buttons, as the keys that they stand for. No game has a line for them."""

from collections.abc import Sequence

from engine.game.bindings import ARROWS, Binding

BUTTONS = ("a", "x", "y", "b", "rightshoulder", "leftshoulder", "righttrigger", "lefttrigger")
IN_MENUS = {**{way: way for way in ARROWS}, "a": "enter", "start": "enter", "b": "escape", "back": "backspace"}


def in_play(bindings: Sequence[Binding], *, turn_based: bool) -> dict[str, str]:
    """Directions go to the arrows. The buttons go to the other bindings in order, with one on Space first."""
    keys = {way: way for way in ARROWS} | {"start": "p", "back": "backspace"}
    others = []
    for binding in (each for each in bindings if each.keys and not set(each.keys) & set(ARROWS)):
        if binding.actions in [(way,) for way in ARROWS]:
            keys[binding.actions[0]] = binding.keys[0]
        elif not binding.keys[0].isdigit():
            others.append(binding)
    if not turn_based:  # where Space only waits
        others.sort(key=lambda binding: "space" not in binding.keys)
    return keys | {button: binding.keys[0] for button, binding in zip(BUTTONS, others, strict=False)}
