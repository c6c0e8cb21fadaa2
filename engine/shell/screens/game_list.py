"""The way to a game: which one, and in which mode."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import partial

from engine.errors import blame, match
from engine.game.game import Game
from engine.game.setup import Setup
from engine.loader.discovery import featured_game
from engine.shell.medals import count_medals
from engine.shell.ranking import table_of
from engine.shell.results import count_stars
from engine.shell.screens.extras import extra_items
from engine.shell.screens.menu import Item
from engine.shell.screens.mode_menu import ModeMenu
from engine.shell.screens.openings import continue_items, first_screen
from engine.shell.screens.preview import Preview
from engine.shell.screens.screen import Context
from engine.shell.screens.showcase import Showcase
from engine.userdata import Scores, Table


class Chooser(Showcase):
    """A list of games or of modes. Above them it offers the run that was last played, if that is kept."""

    def __init__(self, context: Context, preview: Preview, menus: Sequence[Showcase], first: int) -> None:
        super().__init__(context, preview)
        self._menus, self._chosen, self._above = menus, first, 0
        self.selected = first

    @abstractmethod
    def _item(self, menu: Showcase) -> Item: ...

    @abstractmethod
    def _last_played(self) -> Setup | None: ...

    def _extras(self) -> Iterable[Item]:
        return ()

    def _kept(self) -> list[Item]:
        setup = self._last_played()
        if setup is None or not setup.game.menu:
            return []
        mode = f", {setup.mode.title}" if len(setup.game.modes) > 1 else ""
        return continue_items(self.context, self.context.mods.added_to(setup), what=setup.game.title + mode)

    def items(self) -> list[Item]:
        kept = self._kept()
        if len(kept) != self._above:  # the row has come or gone
            self._above, self.selected = len(kept), 0 if kept else self._chosen
        return [*kept, *map(self._item, self._menus), *self._extras(), *self.last_items()]

    @property
    def _place(self) -> int | None:
        """Among the games or modes, that of the selected row."""
        return place if 0 <= (place := self.selected - self._above) < len(self._menus) else None

    @property
    def shown(self) -> Setup:
        if self.selected < self._above and (setup := self._last_played()):
            return self.context.mods.added_to(setup)
        self._chosen = self._chosen if self._place is None else self._place
        return self._menus[self._chosen].shown


class GameList(Chooser):
    """It opens on the game last played, or else on the featured one."""

    title = "Playfield"

    def __init__(self, context: Context, games: Sequence[Game]) -> None:
        self._games, names, preview = (
            {game.name: game for game in games},
            [game.name for game in games],
            Preview(context.mods),
        )
        with context.reporting(), blame(context.preferences.path):
            for name in (*context.preferences.keys, *context.preferences.buttons):
                if get_close_matches(
                    name.lower(), names
                ):  # a name unlike any game's may be of a game that is not installed
                    match("game", name, names)
        played = [name for name in context.scores.played if name in names]
        first = names.index(played[-1] if played else featured_game(games).name)
        super().__init__(context, preview, [menu_of(context, game, preview) for game in games], first)

    def _item(self, menu: Showcase) -> Item:
        game = menu.game
        return Item(game.title, partial(self._open, menu), game.summary, detail=_trophies(self.context.scores, game))

    def _open(self, menu: Showcase) -> None:
        game = menu.game
        with self.context.reporting():
            self.open(menu if game.menu else first_screen(self.context, Setup(game, game.mode())))

    def _last_played(self) -> Setup | None:
        played = [self._games[name] for name in self.context.scores.played if name in self._games]
        return _last_mode(self.context, played[-1]) if played else None

    def table(self) -> Table | None:
        return table_of(self.shown) if self.selected < self._above + len(self._menus) else None


class ModeList(Chooser):
    """It leads with the best mode for a newcomer, and opens on the mode last played."""

    def __init__(self, context: Context, game: Game, preview: Preview) -> None:
        self._game, last = game, _last_mode(context, game)
        modes = game.modes_for_a_menu if game.menu else game.modes
        menus = [ModeMenu(context, game, mode, preview) for mode in modes]
        super().__init__(context, preview, menus, modes.index(last.mode) if last else 0)

    @property
    def game(self) -> Game:
        return self._game

    @property
    def title(self) -> str:
        return self._game.title

    def _item(self, menu: Showcase) -> Item:
        mode, best = menu.shown.mode, self.context.scores.best(table_of(menu.shown))
        stars = count_stars(self.context.scores, Setup(self._game, mode))
        detail = f"{stars} ★" if stars else f"Best {best[0].score:,}" if best else ""
        return Item(mode.title, partial(self.open, menu), mode.summary, detail=detail)

    def _extras(self) -> Iterable[Item]:
        return extra_items(self.context, self._game)

    def _last_played(self) -> Setup | None:
        return _last_mode(self.context, self._game)

    def close(self) -> None:
        self.selected = 0 if self._above else self._chosen
        super().close()


def _trophies(scores: Scores, game: Game) -> str:
    medals, stars = count_medals(scores, game), sum(count_stars(scores, Setup(game, mode)) for mode in game.modes)
    words = [f"{medals} medal{'s' if medals > 1 else ''}"] if medals else []
    return " ".join([*words, f"{stars} ★"] if stars else words)


def _last_mode(context: Context, game: Game) -> Setup | None:
    name = context.scores.played.get(game.name)
    return next((Setup(game, mode) for mode in game.modes if mode.name == name), None)


def menu_of(context: Context, game: Game, preview: Preview) -> Showcase:
    """A game of one mode needs no list of them."""
    return ModeList(context, game, preview) if len(game.modes) > 1 else ModeMenu(context, game, game.mode(), preview)
