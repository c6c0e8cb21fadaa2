"""What a guide page shows: each thing of a game and its mods, with its picture and a line on what it does."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.ecs.assembly import merge_prefabs
from engine.game.assets import Assets
from engine.game.setup import Setup
from engine.graphics.sprites import Sprite
from engine.media.art import Art
from engine.plugin import Plugin


@dataclass(frozen=True, slots=True)
class GuideEntry:
    name: str
    text: str
    group: str  # a heading, such as "Creatures"
    art: Art
    mod: str = ""  # the name of the mod that brings it

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()


def guide(setup: Setup) -> list[GuideEntry]:
    """The entries in the order of declaration, with those of one group together."""
    assets, prefabs = Assets(setup.plugins), merge_prefabs(setup.plugins)
    lines = {name: (each.text, each.group) for name, each in assets.descriptions.items()}
    mods = {name: mod.name for mod in setup.mods for name in (*mod.prefabs, *mod.descriptions)}
    for mod in setup.mods:
        lines |= {name: (text, "Creatures") for name, text in _docstrings(mod) if name not in lines}
    entries = [
        GuideEntry(name, text, group, assets.picture_of(name, prefabs), mods.get(name, ""))
        for name, (text, group) in lines.items()
    ]
    groups = [entry.group for entry in entries]
    return sorted(entries, key=lambda entry: groups.index(entry.group))


def _docstrings(mod: Plugin) -> Iterator[tuple[str, str]]:
    """For each prefab that shows: the first line of the docstring of its first component, if that is no engine's."""
    for name, parts in mod.prefabs.items():
        if any(isinstance(part, Sprite) for part in parts):
            kind = type(parts[0])
            line = (kind.__doc__ or "").strip().partition("\n")[0]
            is_made_up = line.startswith(f"{kind.__name__}(")  # which a dataclass does if it has no docstring
            yield name, "" if is_made_up or kind.__module__.startswith("engine.") else line
