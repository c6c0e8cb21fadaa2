"""The way to a game: which one, and in which mode."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import partial

from engine.errors import blame, match
from engine.game.game import Game
from engine.game.setup import Setup
from engine.loader.discovery import featured_game
from engine.shell.ranking import table_of
from engine.shell.screens.menu import Item
from engine.shell.screens.mode_menu import ModeMenu
from engine.shell.screens.preview import Preview
from engine.shell.screens.screen import Context
from engine.shell.screens.showcase import Showcase
from engine.userdata import Table


class GameList(Showcase):
    """It opens on the game last played, or else on the featured one."""

    title = "Playfield"

    def __init__(self, context: Context, games: Sequence[Game]) -> None:
        super().__init__(context, Preview())
        names = [game.name for game in games]
        with context.reporting(), blame(context.preferences.path):
            for name in (*context.preferences.keys, *context.preferences.buttons):
                if get_close_matches(name.lower(), names):  # one that is like none may be a game that is not installed
                    match("game", name, names)
        self._menus = [menu_of(context, game, self.preview) for game in games]
        played = [name for name in context.scores.played if name in names]
        self.selected = self._chosen = names.index(played[-1] if played else featured_game(games).name)

    def items(self) -> list[Item]:
        games = [Item(menu.title, partial(self.open, menu), menu.shown.game.summary) for menu in self._menus]
        return [*games, *self.last_items()]

    @property
    def shown(self) -> Setup:
        self._chosen = self.selected if self.selected < len(self._menus) else self._chosen
        return self._menus[self._chosen].shown

    def table(self) -> Table | None:
        return table_of(self.shown) if self.selected < len(self._menus) else None


class ModeList(Showcase):
    """It opens on the mode last played."""

    def __init__(self, context: Context, game: Game, preview: Preview) -> None:
        super().__init__(context, preview)
        self._game, self._menus = game, [ModeMenu(context, game, mode, preview) for mode in game.modes]
        last = context.scores.played.get(game.name)
        self.selected = self._chosen = next((place for place, mode in enumerate(game.modes) if mode.name == last), 0)

    @property
    def title(self) -> str:
        return self._game.title

    def items(self) -> list[Item]:
        return [*map(self._item, self._menus), *self.last_items()]

    def _item(self, menu: ModeMenu) -> Item:
        mode, best = menu.setup.mode, self.context.scores.best(table_of(menu.setup))
        detail = f"Best {best[0].score:,}" if best else ""
        return Item(mode.title, partial(self.open, menu), detail=detail, lines=(mode.summary,))

    @property
    def shown(self) -> Setup:
        self._chosen = self.selected if self.selected < len(self._menus) else self._chosen
        return self._menus[self._chosen].shown

    def close(self) -> None:
        self.selected = self._chosen
        super().close()


def menu_of(context: Context, game: Game, preview: Preview) -> Showcase:
    """A game of one mode needs no list of them."""
    return ModeList(context, game, preview) if len(game.modes) > 1 else ModeMenu(context, game, game.mode(), preview)
