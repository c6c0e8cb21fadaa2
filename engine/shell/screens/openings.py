"""The ways into a game: through its instructions, by Continue, or straight in if it has no menu."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from engine.errors import PlayfieldError
from engine.frame.key_names import name_keys
from engine.game.setup import Setup
from engine.levels.level import Level
from engine.loader.discovery import is_installed
from engine.shell.autosave import clear_slot, continued_run, new_run
from engine.shell.kept_runs import describe_kept, slot_of
from engine.shell.screens.game_pages import OverGame
from engine.shell.screens.game_screen import GameScreen
from engine.shell.screens.menu import Item, Shortcuts
from engine.shell.screens.play import Playing
from engine.shell.screens.screen import Context, Screen


def first_screen(context: Context, setup: Setup, day: date | None = None, *, offer: bool = False) -> Screen:
    """With `offer`, the instructions offer a kept run, since no menu before them has."""
    if setup.game.menu:
        return Instructions(Playing(context, setup, new_run(context, setup, day)), offer=offer or bool(day))
    _note_played(context, setup)
    with suppress(PlayfieldError):  # `clear_slot` says why it cannot be opened
        if slot_of(setup).is_kept:
            return _continued(context, setup)
    clear_slot(context, setup)
    return Playing(context, setup, new_run(context, setup))


def continue_items(context: Context, setup: Setup, day: date | None = None, *, what: str = "") -> list[Item]:
    """The row for a kept run, if there is one. `what` names its game or its mode."""
    if (summary := describe_kept(slot_of(setup, day), day)) is None:
        return []
    return [Item("Continue", partial(continue_game, context, setup, day), f"{what}{': ' if what else ''}{summary}.")]


def continue_game(context: Context, setup: Setup, day: date | None = None, in_place_of: Screen | None = None) -> None:
    with context.reporting():
        game = _continued(context, setup, day)
        if in_place_of:
            in_place_of.close()
        context.stack.append(game)
        _note_played(context, setup)


def _continued(context: Context, setup: Setup, day: date | None = None) -> Playing:
    run = continued_run(context, setup, day)
    restart = replace(run.driver.sim.setup, own_levels=setup.own_levels)  # the file's name chooses the slot
    game = Playing(context, replace(restart, seed=setup.seed) if setup.game.menu else setup, run)
    game.welcome_back()
    return game


def _note_played(context: Context, setup: Setup) -> None:
    if is_installed(setup.game) and not setup.referee:
        with suppress(PlayfieldError):  # the note only decides where the menu opens, so a failure goes untold
            context.scores.note_played(setup.game.name, setup.mode.name)


class Instructions(OverGame):
    hint = "Enter start   Esc back"

    def __init__(self, game: GameScreen, *, offer: bool = False) -> None:
        super().__init__(game)
        self._offers = offer

    @property
    def title(self) -> str:
        game, mode = self.game.setup.game, self.game.setup.mode
        return f"{game.title}: {mode.title}" if len(game.modes) > 1 else game.title

    def text(self) -> tuple[str, ...]:
        setup = self.game.setup
        own = setup.own_levels[0] if setup.own_levels else Level()
        doomed = "This level cannot be won." if own.size and not self.game.session.sim.can_be_won else ""
        about = " ".join(filter(None, (own.title and f"{own.title.rstrip('.')}.", own.hint, doomed)))
        terms = own.challenge.terms if own.challenge else ""
        daily = f"The daily game of {self.game.run.day}." if self.game.run.day else ""
        lines = *setup.mode.instructions.splitlines(), *filter(None, [self._unranked_notice(), about, terms, daily])
        return tuple(name_keys(line, self.game.key_names()) for line in lines)

    def keys(self) -> tuple[tuple[str, str], ...]:
        return self._keys()

    def items(self) -> list[Item]:
        """A player who has named a seed or a level wants that game, so Continue then comes second."""
        setup, start = self.game.setup, [Item("Start", self._ask_or_start)]
        kept = (
            [replace(it, go=self._continue) for it in continue_items(self.context, setup, self.game.run.day)]
            if self._offers
            else []
        )
        chosen = setup.seed is not None, setup.first_level > 1, setup.settings, setup.difficulty != "normal"
        is_particular = any(chosen) and not self.game.run.day
        rest = [*self._seats(self._ask_or_start), *self._change_keys(), Item("Back", self.close)]
        return [*start, *kept, *rest] if is_particular else [*kept, *start, *rest]

    def reload_bindings(self) -> None:
        self.game.reload_bindings()  # the game is not on the stack until it starts

    def _ask_or_start(self) -> None:
        setup, day = self.game.setup, self.game.run.day
        if summary := describe_kept(slot_of(setup, day), day):
            self.open(Replacing(self.game, summary, self._start, self._continue))
        else:
            self._start()

    def _continue(self) -> None:
        continue_game(self.context, self.game.setup, self.game.run.day, in_place_of=self)

    def _start(self) -> None:
        clear_slot(self.context, self.game.setup, self.game.run.day)
        self.close()
        self.open(self.game)
        _note_played(self.context, self.game.setup)


class Replacing(OverGame):
    title = "Replace the kept game?"

    def __init__(self, game: GameScreen, summary: str, start: Callable[[], None], go_on: Callable[[], None]) -> None:
        super().__init__(game)
        self._summary, self._start, self._go_on = summary, start, go_on

    def text(self) -> tuple[str, ...]:
        return (f"You have a game to continue: {self._summary[:1].lower()}{self._summary[1:]}.",)

    def items(self) -> list[Item]:
        return [Item("Start a new game", self._start), Item("Continue", self._go_on), Item("Back", self.close)]

    def shortcuts(self) -> Shortcuts:
        return super().shortcuts() | {"y": self._start, "n": self.close}
