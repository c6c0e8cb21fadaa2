"""A game's guide: each of its things, and its mods' things, with a picture and a line on what it does."""

from collections import Counter

from engine.game.game import Game
from engine.game.guide import GuideEntry, guide
from engine.game.setup import Setup
from engine.render.view import View
from engine.shell.screens.menu import Item, Menu
from engine.shell.screens.screen import Context


class GuidePage(Menu):
    hint = "Up/Down read   Esc back"

    def __init__(self, context: Context, game: Game) -> None:
        super().__init__(context)
        self._game = game
        entries: dict[tuple[str, str], GuideEntry] = {}
        modes: dict[tuple[str, str], list[str]] = {}
        for mode in game.modes_for_a_menu:
            for entry in guide(context.mods.added_to(Setup(game, mode))):
                entries.setdefault(key := (entry.name, entry.text), entry)
                modes.setdefault(key, []).append(mode.title)
        groups, versions = [each.group for each in entries.values()], Counter(name for name, _ in entries)
        self._items = [
            _item(entry, modes[key] if versions[entry.name] > 1 else [])
            for key, entry in sorted(entries.items(), key=lambda pair: groups.index(pair[1].group))
        ]

    @property
    def title(self) -> str:
        return self._game.title

    def subtitle(self) -> str:
        return "Guide"

    def items(self) -> list[Item]:
        return [*self._items, Item("Back", self.close)]

    def backdrop(self) -> View:
        return View(preview=True)


def _item(entry: GuideEntry, only_in: list[str]) -> Item:
    """A thing that differs between modes has a row for each version, which names its modes."""
    text = f"{entry.text} ({', '.join(only_in)})" if only_in else entry.text
    detail = f"Mod: {entry.mod}" if entry.mod else entry.group
    return Item(entry.title, lambda: None, detail=detail, lines=(text,) if text else (), picture=entry.art)


def has_guide(context: Context, game: Game) -> bool:
    described = any(plugin.descriptions for mode in game.modes for plugin in mode.plugins)
    return described or any(mod.descriptions or mod.prefabs for mod in context.mods.switched_on(game).values())
