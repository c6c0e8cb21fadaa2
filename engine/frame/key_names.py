"""Fills in a placeholder such as {fire} in a game's text. Only the Frame changes, and never the game's state."""

import re
from collections.abc import Mapping
from dataclasses import replace

from engine.frame.figures import Figures, Look

KeyNames = Mapping[str, str]  # for each action, what the player presses for it

_PLACEHOLDER = re.compile(r"\{([^{}\s]+)\}")


def name_keys(text: str, names: KeyNames) -> str:
    """Braces around anything but an action stay as they are."""
    return _PLACEHOLDER.sub(lambda found: names.get(found[1].removeprefix("1:"), found[0]), text)


def with_key_names(figures: Figures, names: KeyNames) -> Figures:
    def named(look: Look) -> Look:
        if not look.lettering or "{" not in look.lettering.text:
            return look
        return look._replace(lettering=look.lettering._replace(text=name_keys(look.lettering.text, names)))

    if not any("{" in look.lettering.text for look in figures.looks if look.lettering):
        return figures
    return replace(figures, looks=list(map(named, figures.looks)))
