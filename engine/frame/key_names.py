"""Fills in a placeholder such as {fire} in a game's text. Only the Frame changes, and never the game's state."""

import re
from collections.abc import Mapping
from dataclasses import replace

from engine.frame.figures import Look
from engine.frame.frame import Frame

KeyNames = Mapping[str, str]  # for each action, what the player presses for it

_PLACEHOLDER = re.compile(r"\{([^{}\s]+)\}")


def name_keys(text: str, names: KeyNames) -> str:
    """Braces around anything but an action stay as they are."""
    return _PLACEHOLDER.sub(lambda found: names.get(found[1].removeprefix("1:"), found[0]), text)


def with_key_names(frame: Frame, names: KeyNames) -> Frame:
    def named(look: Look) -> Look:
        if not look.lettering or "{" not in look.lettering.text:
            return look
        return look._replace(lettering=look.lettering._replace(text=name_keys(look.lettering.text, names)))

    texts = [look.lettering.text for look in frame.things.looks if look.lettering]
    texts += [it.value for it in frame.status if isinstance(it.value, str)]
    if "{" not in "".join([*texts, frame.hint, *frame.message]):
        return frame
    status = (replace(it, value=name_keys(it.value, names)) if isinstance(it.value, str) else it for it in frame.status)
    return replace(
        frame,
        things=replace(frame.things, looks=list(map(named, frame.things.looks))),
        status=tuple(status),
        hint=name_keys(frame.hint, names),
        message=tuple(name_keys(line, names) for line in frame.message),
    )
