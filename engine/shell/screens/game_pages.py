"""The pages that lie over a game, from its instructions to its closing message."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from engine import replay
from engine.errors import PlayfieldError
from engine.game.bindings import Binding
from engine.game.setup import Setup
from engine.levels.level import Level
from engine.loader.discovery import is_installed
from engine.render.view import View
from engine.shell.input.help import describe_keys
from engine.shell.ranking import Standing, unranked_notice, why_unranked
from engine.shell.results import best_results, meets_par, par_of, spell_result
from engine.shell.screens.key_list import KeyList
from engine.shell.screens.menu import Item, Menu, Shortcuts
from engine.shell.screens.overview import Overview, has_overview, has_overview_key
from engine.shell.screens.progress import ProgressBar
from engine.shell.screens.screen import Screen
from engine.shell.session import Session
from engine.sim.driver import Driver
from engine.systems.outcome import Flow
from engine.userdata.home import new_replay_path
from engine.userdata.scores import Result, Table


class GameScreen(Screen):
    """A game in play, as the pages that lie over it see it."""

    setup: Setup
    session: Session
    standing: Standing
    bindings: Sequence[Binding]
    day: date | None  # if it is a daily game
    results: Sequence[Result]  # of the level that it has just cleared

    @property
    def driver(self) -> Driver:
        return self.session.driver

    @property
    def counts(self) -> bool:
        """Whether this game's score and solved levels are kept."""
        return not why_unranked(self.setup)

    @property
    def is_over(self) -> bool:
        """Whether a halted game has ended for good. With checkpoints only a win ends it: a lost level is retried."""
        return self.session.sim.status == "won" or not self.session.sim.world[Flow].checkpoints

    @property
    def way_out(self) -> str:
        return "Quit" if self.context.stack[0] is self and not self.context.host.is_page else "Back to the menu"

    def reload_bindings(self) -> None:
        self.take_controls()

    @abstractmethod
    def take_controls(self) -> None: ...

    @abstractmethod
    def ask_to_restart(self) -> None: ...

    @abstractmethod
    def ask_to_leave(self) -> None: ...

    @abstractmethod
    def resume(self) -> None: ...

    @abstractmethod
    def restart(self) -> None: ...

    @abstractmethod
    def go_on(self) -> None: ...


class OverGame(Menu):
    """A menu over a game that stands still."""

    def __init__(self, game: GameScreen) -> None:
        super().__init__(game.context)
        self.game = game

    @property
    def leave(self) -> Item:
        return Item(self.game.way_out, self.game.close)

    def _unranked_notice(self) -> str:
        return "" if self.game.counts else unranked_notice(self.game.setup)

    def _keys(self) -> tuple[tuple[str, str], ...]:
        game = self.game
        pads = range(game.setup.mode.players if self.context.has_pad else 0)
        overview = has_overview_key(game.session.sim, game.bindings)
        keys = describe_keys(game.setup.mode, game.bindings, list(map(game.buttons, pads)), overview=overview)
        return keys + self.context.host.keys

    def _change_keys(self) -> list[Item]:
        game, mode = self.game, self.game.setup.mode
        item = Item("Change keys", lambda: self.open(KeyList(self.context, game.setup.game, mode, game.take_controls)))
        return [item] if any(binding.keys for binding in mode.bindings) else []

    def _seats(self, go: Callable[[], None]) -> list[Item]:
        mode, bots, note = (
            self.game.setup.mode,
            self.game.driver.bots,
            "A person can also join with a key or a gamepad.",
        )
        return [
            Item(f"Player {each}", go, note, "Bot" if each in bots else "Person", partial(self._switch, each))
            for each in (mode.seats[1:] if mode.bot else ())
        ]

    def _switch(self, player: int, _step: int) -> None:
        self.game.driver.bots ^= {player}

    def backdrop(self) -> View:
        return View(replace(self.game.session.sim.frame(), message=()))


class Instructions(OverGame):
    hint = "Enter start   Esc back"

    @property
    def title(self) -> str:
        return self.game.setup.game.title

    def text(self) -> tuple[str, ...]:
        setup = self.game.setup
        own = setup.own_levels[0] if setup.own_levels else Level()
        doomed = "This level cannot be won." if own.size and not self.game.session.sim.can_be_won else ""
        about = " ".join(filter(None, (own.title and f"{own.title.rstrip('.')}.", own.hint, doomed)))
        daily = f"The daily game of {self.game.day}." if self.game.day else ""
        return (*setup.mode.instructions.splitlines(), *filter(None, [self._unranked_notice(), about, daily]))

    def keys(self) -> tuple[tuple[str, str], ...]:
        return self._keys()

    def items(self) -> list[Item]:
        return [Item("Start", self._start), *self._seats(self._start), *self._change_keys(), Item("Back", self.close)]

    def reload_bindings(self) -> None:
        self.game.reload_bindings()  # the game is not on the stack until it starts

    def _start(self) -> None:
        self.close()
        self.open(self.game)
        setup = self.game.setup
        if is_installed(setup.game):
            with suppress(PlayfieldError):  # the note only decides where the menu opens, so a failure goes untold
                self.context.scores.note_played(setup.game.name, setup.mode.name)


class Interlude(OverGame):
    """A page from which Backspace goes straight back into the game, and back in time."""

    def press(self, key: str) -> None:
        if key == "backspace":
            self.game.resume()
            self.game.press(key)
        else:
            super().press(key)

    def strike(self, key: str) -> None:
        if key == "backspace":
            self.game.resume()
            self.game.strike(key)
        else:
            super().strike(key)


class Paused(Interlude):
    title = "Paused"
    hint = "Enter choose   Esc resume"

    def keys(self) -> tuple[tuple[str, str], ...]:
        return self._keys()

    def items(self) -> list[Item]:
        sim = self.game.session.sim
        overview = Item("See the whole level", lambda: self.open(Overview(self.context, sim)))
        more = *([overview] if has_overview(sim) else []), *self._seats(self.close), *self._change_keys()
        return [Item("Resume", self.close), Item("Restart", self.game.restart), *more, self.leave]

    def shortcuts(self) -> Shortcuts:
        return {"escape": self.close, "p": self.close, "r": self.game.ask_to_restart, "q": self.game.ask_to_leave}


class Closing(Interlude):
    hint = "Enter choose   Esc leave"
    aside = True

    def __init__(self, game: GameScreen) -> None:
        super().__init__(game)
        self.own_entry = game.standing.entry

    @property
    def title(self) -> str:
        return self.game.session.sim.frame().message[0]

    def text(self) -> tuple[str, ...]:
        sim, standing = self.game.session.sim, self.game.standing
        is_short = standing.rewound and standing.place and standing.score < sim.score
        short = f"{standing.score:,} count, from before going back." if is_short else ""
        return tuple(filter(None, [self._unranked_notice(), *self._results(), *sim.frame().message[1:], short]))

    def _results(self) -> Iterator[str]:
        game, sim = self.game, self.game.session.sim
        par, best = par_of(game.setup, sim.level), best_results(self.context.scores, game.setup, sim.level)
        for result in game.results:
            kept = best.get(result.label, result) if game.counts else result
            star = " ★" if game.counts and meets_par({result.label: result}, par) else ""
            record = f" (best {kept.text})" if kept.merit > result.merit else ""
            yield spell_result(result, par) + star + record

    def table(self) -> Table | None:
        standing = self.game.standing
        return standing.table if self.game.is_over and standing.best is not None else None

    def items(self) -> list[Item]:
        game, mode, sim = self.game, self.game.setup.mode, self.game.session.sim
        keep = [Item("Save a replay (V)", self._save_replay)]
        keep += [Item("Challenge a friend", self._challenge)] if self.context.host.challenge else []
        if sim.at_checkpoint:
            onward = Item(f"Next {mode.level_noun.lower()}", game.go_on)
            return [onward, Item("Play it again", game.restart), *keep, self.leave]
        if sim.status == "won":
            return [Item("Play again", game.restart), *keep, self.leave]
        undo = [Item("Undo the last turn", lambda: self.strike("backspace"))] if mode.turn_based else []
        return [Item("Try again", game.restart), *undo, *keep, self.leave]

    def shortcuts(self) -> Shortcuts:
        return {"r": self.game.restart, "q": self.game.close, "escape": self.game.close, "v": self._save_replay}

    def _challenge(self) -> None:
        if challenge := self.context.host.challenge:
            self.context.tell(challenge(self.game.session.sim))

    def _save_replay(self) -> None:
        def steps() -> Iterator[float]:
            writer = replay.Writer(self.game.driver.recording)
            yield from writer.steps()
            with self.context.reporting():
                saved = self.context.host.save_replay(writer.content, new_replay_path(self.game.setup.game.name))
                self.context.tell(f"{saved} {writer.shortfall}".strip(), 30)

        self.open(ProgressBar(self.context, "Saving", steps(), self.backdrop(), must_finish=True))
