"""The keys, as the instructions list them."""

from engine.play.game import Mode
from engine.play.keys import ARROWS


def describe_keys(mode: Mode) -> tuple[tuple[str, str], ...]:
    """The bindings in force. Those with the same help share a line: first keys, then second keys."""
    lines = []
    for help in dict.fromkeys([*(binding.help for binding in mode.bindings), *filter(None, [mode.pointer])]):
        keys = [binding.keys for binding in mode.bindings if binding.help == help]
        ways = [
            _spell([each[rank] for each in keys if rank < len(each)]) for rank in range(max(map(len, keys), default=0))
        ]
        lines.append((help, ", ".join(ways + ["Mouse"] * (help == mode.pointer))))
    return (
        *lines,
        ("Undo" if mode.turn_based else "Rewind", "Backspace"),
        ("Pause", "Esc, P"),
        ("Restart", "R"),
        ("Leave", "Q"),
    )


def _spell(keys: list[str]) -> str:
    if set(keys) == set(ARROWS):
        return "Arrows"
    if len(keys) > 3 and all(key.isdigit() for key in keys):
        return f"{keys[0]} to {keys[-1]}"
    return " ".join(key.title() for key in keys)
