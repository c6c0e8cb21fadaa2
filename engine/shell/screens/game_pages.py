"""The pages that lie over a game, from its instructions to its closing message."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from math import inf

from engine import replay
from engine.render.view import View
from engine.shell.input.devices import Device
from engine.shell.input.help import describe_buttons, describe_keys
from engine.shell.input.touch import describe_touch
from engine.shell.medals import why_no_medal
from engine.shell.ranking import unranked_notice
from engine.shell.results import best_results, meets_par, par_of, spell_result
from engine.shell.rewind import TAP
from engine.shell.screens.game_screen import GameScreen
from engine.shell.screens.invitation import invite_items
from engine.shell.screens.key_list import KeyList, can_change_keys
from engine.shell.screens.menu import Item, Menu, Shortcuts
from engine.shell.screens.options import PlayerSettings
from engine.shell.screens.overview import Overview, has_overview, has_overview_key
from engine.shell.screens.progress import ProgressBar
from engine.userdata.home import new_replay_path
from engine.userdata.scores import Table


class OverGame(Menu):
    """A menu over a game that stands still."""

    def __init__(self, game: GameScreen) -> None:
        super().__init__(game.context)
        self.game = game

    @property
    def leave(self) -> Item:
        return Item(self.game.way_out, self.game.close)

    def go_up(self) -> None:
        if self.leads_out:
            self.game.close()
        else:
            super().go_up()

    def _unranked_notice(self) -> str:
        run = self.game.run
        if run.counts and not self.game.setup.referee and (run.standing.bot_helped or run.shares_with_a_bot):
            return "Points that you share with the bot do not count for the high scores."
        return "" if run.counts else unranked_notice(self.game.setup)

    def _keys(self) -> tuple[tuple[str, str], ...]:
        """Help for the device in use. Where people share the screen, a keyboard's help also has the gamepads."""
        game, mode, context = self.game, self.game.setup.mode, self.context
        if context.device is Device.TOUCH:
            return describe_touch(mode, game.bindings)
        if context.device is Device.GAMEPAD and len(game.people) == 1:
            return describe_buttons(mode, game.bindings, game.buttons_in_play(0))
        pads = [game.buttons_in_play(pad) for pad in range(mode.players if context.has_pad else 0)]
        overview = has_overview_key(game.session.sim, game.bindings)
        keys = describe_keys(mode, game.bindings, pads, overview=overview, has_sound=context.host.has_sound)
        return keys + context.host.keys

    def _change_keys(self) -> list[Item]:
        game, mode = self.game, self.game.setup.mode
        item = Item("Change keys", lambda: self.open(KeyList(self.context, game.setup.game, mode, game.take_controls)))
        return [item] if can_change_keys(self.context, mode) else []

    def _seats(self, go: Callable[[], None]) -> list[Item]:
        mode, bots = self.game.setup.mode, self.game.driver.bots
        note = "" if self.context.device is Device.TOUCH else "A person can also join with a key or a gamepad."
        return [
            Item(f"Player {each}", go, note, "Bot" if each in bots else "Person", partial(self._switch, each))
            for each in (mode.seats[1:] if mode.bot and not self.game.setup.referee else ())
        ]

    def _switch(self, player: int, _step: int) -> None:
        self.game.driver.bots ^= {player}

    def backdrop(self) -> View:
        return View(replace(self.game.frame(), message=()))


class Interlude(OverGame):
    """A page from which Backspace goes straight back into the game, and back in time."""

    def _rewinds_on(self, key: str) -> bool:
        return key == "backspace" and self.game.setup.mode.rewind

    def press(self, key: str) -> None:
        if self._rewinds_on(key):
            self._go_back(inf)
        else:
            super().press(key)

    def strike(self, key: str) -> None:
        if self._rewinds_on(key):
            self._go_back(TAP)
        else:
            super().strike(key)

    def _go_back(self, seconds: float) -> None:
        """In a turn-based game it is one turn, unless a key is being held."""
        self.game.resume()
        self.game.go_back(0 if self.game.setup.mode.turn_based and seconds < inf else seconds)


class Paused(Interlude):
    title = "Paused"
    hint = "Enter choose   Esc resume"
    leads_out = True

    def keys(self) -> tuple[tuple[str, str], ...]:
        return self._keys()

    def items(self) -> list[Item]:
        sim = self.game.session.sim
        overview = Item("See the whole level", lambda: self.open(Overview(self.context, sim)))
        more = *([overview] if has_overview(sim) else []), *self._seats(self.close), *self._change_keys()
        if not self.game.setup.game.menu:  # then no page comes before the game
            more = *invite_items(self.context, self.game.setup, in_place_of=self.game), *more
        settings = Item("Settings", lambda: self.open(PlayerSettings(self.context)), "Sound, and a calmer picture.")
        is_the_whole_page = (
            self.context.host.is_page and not self.game.setup.game.menu and self.context.stack[0] is self.game
        )
        rows = [Item("Resume", self.close), Item("Restart", self.game.ask_to_restart), *self._rewind(), *more, settings]
        return rows if is_the_whole_page else [*rows, self.leave]

    def _rewind(self) -> list[Item]:
        """Offered here if the game has taken Backspace for itself."""
        mode = self.game.setup.mode
        if not mode.rewind or all("backspace" not in binding.keys for binding in self.game.bindings):
            return []
        return [Item("Undo the last turn" if mode.turn_based else "Rewind", partial(self._go_back, 1.5))]

    def shortcuts(self) -> Shortcuts:
        return {"escape": self.close, "p": self.close, "r": self.game.ask_to_restart, "q": self.game.ask_to_leave}


class Closing(Interlude):
    hint = "Enter choose   Esc leave"
    leads_out = True
    aside = True

    def __init__(self, game: GameScreen) -> None:
        super().__init__(game)
        self.own_entry = game.run.standing.entry

    @property
    def title(self) -> str:
        return self.game.frame().message[0]

    def text(self) -> tuple[str, ...]:
        sim, standing = self.game.session.sim, self.game.run.standing
        is_short = standing.rewound and not standing.bot_helped and standing.place and standing.score < sim.score
        short = f"The high scores keep the {standing.score:,} that you had before going back." if is_short else ""
        notice = "" if sim.setup.referee and why_no_medal(sim.setup) else self._unranked_notice()  # the message says so
        return tuple(filter(None, [notice, *self._results(), *self.game.frame().message[1:], short]))

    def _results(self) -> Iterator[str]:
        game, sim = self.game, self.game.session.sim
        par, best = par_of(game.setup, sim.level), best_results(self.context.scores, game.setup, sim.level)
        for result in game.run.results:
            kept = best.get(result.label, result) if game.run.counts else result
            star = " ★" if game.run.counts and meets_par({result.label: result}, par) else ""
            record = f" (best {kept.text})" if kept.merit > result.merit else ""
            yield spell_result(result, par) + star + record

    def table(self) -> Table | None:
        standing = self.game.run.standing
        return standing.table if self.game.run.is_over and standing.best is not None else None

    @property
    def _replay_item(self) -> Item:
        label = "Save a replay (V)" if self.context.device is Device.KEYBOARD else "Save a replay"
        return Item(label, self.save_replay)

    def items(self) -> list[Item]:
        game, mode, sim = self.game, self.game.setup.mode, self.game.session.sim
        keep = [self._replay_item]
        keep += [Item("Challenge a friend", self._challenge)] if self.context.host.challenge else []
        if sim.at_checkpoint:
            onward = Item(f"Next {mode.level_noun.lower()}", game.go_on)
            return [onward, Item("Play it again", game.restart), *keep, self.leave]
        if sim.status == "won":
            return [Item("Play again", game.restart), *keep, self.leave]
        undo = [Item("Undo the last turn", partial(self._go_back, 0))] if mode.turn_based and mode.rewind else []
        return [Item("Try again", game.restart), *undo, *keep, self.leave]

    def shortcuts(self) -> Shortcuts:
        return {"r": self.game.restart, "q": self.game.close, "escape": self.game.close, "v": self.save_replay}

    def _challenge(self) -> None:
        if challenge := self.context.host.challenge:
            self.context.tell(challenge(self.game.session.sim, self.game.run.day))

    def save_replay(self) -> None:
        def steps() -> Iterator[float]:
            writer = replay.Writer(self.game.driver.recording)
            yield from writer.steps()
            with self.context.reporting():
                saved = self.context.host.save_replay(writer.content, new_replay_path(self.game.setup.game.name))
                self.context.tell(f"{saved} {writer.shortfall}".strip(), 30)

        self.open(ProgressBar(self.context, "Saving", steps(), self.backdrop(), finishes_on_exit=True))
