"""The pages that lie over a round of an online match. The game goes on beneath them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.game.setup import Setup
from engine.net.qr_code import QrCode
from engine.shell.input.devices import Device
from engine.shell.input.help import describe_buttons, describe_keys
from engine.shell.input.pad import REWIND, in_play
from engine.shell.input.seats import bindings_of
from engine.shell.input.touch import describe_touch
from engine.shell.party import Party
from engine.shell.screens.game_pages import Closing, OverGame
from engine.shell.screens.game_screen import GameScreen
from engine.shell.screens.key_list import controls_in_force
from engine.shell.screens.menu import Item, Menu, Shortcuts
from engine.shell.screens.options import PlayerSettings
from engine.shell.screens.screen import Context


def describe_own_keys(context: Context, setup: Setup) -> tuple[tuple[str, str], ...]:
    """Online, every player's keys work the one seat at this screen."""
    mode = setup.mode
    bindings, buttons = controls_in_force(context, setup.game, mode)
    if context.device is Device.TOUCH:
        return describe_touch(mode, bindings)
    if context.device is Device.GAMEPAD:
        pad = {button: key for button, key in in_play(1, bindings, buttons).items() if key != REWIND}
        return describe_buttons(mode, bindings, pad)
    return describe_keys(
        mode, bindings_of(1, bindings), [], overview=False, has_sound=context.host.has_sound, is_online=True
    )


def member_items(page: Menu, party: Party) -> list[Item]:
    """A row for each person, with their delay. The host can remove anyone else."""
    client, context = party.client, page.context
    items = []
    for member in sorted(client.members, key=lambda it: (it.seat is None, it.seat)):
        name = f"Player {member.seat}" if member.seat else "Watcher"
        label = f"{name} (you)" if client.is_me(member) else f"{name} (host)" if member.is_host else name
        item = Item(label, lambda: None, detail=f"{member.delay} ms")
        if client.is_host and not client.is_me(member):
            remove = partial(client.remove, member.member)
            ask = partial(page.open, Confirmation(context, f"Remove {name.lower()}?", "Keep them", "Remove", remove))
            item = replace(item, go=ask, note="Choose to remove them from the match.")
        items.append(item)
    return items


def share_items(context: Context, party: Party) -> list[Item]:
    if share := context.host.share:
        return [Item("Share the link", lambda: context.tell(share(party.link), 3), "Anyone who has it can join.")]
    return []


def describe_link(party: Party) -> tuple[str, ...]:
    return tuple(filter(None, (f"Friends join at the link. {party.note}".strip(), party.link, party.site_news())))


def leave_match(page: Menu, party: Party, leave: Callable[[], None]) -> None:
    """Asks first if leaving would end the match for everyone."""
    if party.depends_on_us:
        page.open(Confirmation(page.context, "End the match for everyone?", "Stay", "End it", leave))
    else:
        leave()


def _leave_item(page: OverGame, party: Party) -> Item:
    return Item(page.game.way_out, partial(leave_match, page, party, page.game.close))


def _invite_item(page: Menu, party: Party) -> Item:
    return Item("Invite a friend", lambda: page.open(LinkPage(page.context, party)))


class LinkPage(Menu):
    title = "Invite a friend"

    def __init__(self, context: Context, party: Party) -> None:
        super().__init__(context)
        self._party = party

    def text(self) -> tuple[str, ...]:
        return describe_link(self._party)

    def qr_code(self) -> QrCode:
        return self._party.qr_code

    def items(self) -> list[Item]:
        return [*share_items(self.context, self._party), Item("Back", self.close)]


class Confirmation(Menu):
    """Asks before an act that affects another player."""

    def __init__(self, context: Context, question: str, refusal: str, consent: str, act: Callable[[], None]) -> None:
        super().__init__(context)
        self._question, self._refusal, self._consent, self._act = question, refusal, consent, act

    @property
    def title(self) -> str:
        return self._question

    def items(self) -> list[Item]:
        return [Item(self._refusal, self.close), Item(self._consent, self._agree)]

    def _agree(self) -> None:
        self.close()
        self._act()


class MatchMenu(OverGame):
    title = "The game goes on"
    hint = "Enter choose   Esc resume"
    leads_out = True
    aside = True

    def __init__(self, game: GameScreen, party: Party) -> None:
        super().__init__(game)
        self._party = party

    def keys(self) -> tuple[tuple[str, str], ...]:
        return describe_own_keys(self.context, self.game.setup)

    def items(self) -> list[Item]:
        client = self._party.client
        ask = partial(
            self.open, Confirmation(self.context, "Start again for everyone?", "Play on", "Start", client.start)
        )
        again = [Item("Start again", ask, "For everyone who is here.")] if client.is_host else []
        settings = Item("Settings", lambda: self.open(PlayerSettings(self.context)), "Sound, and a calmer picture.")
        people = _invite_item(self, self._party), *member_items(self, self._party)
        return [
            Item("Resume", self.close),
            *again,
            *people,
            *self._change_keys(),
            settings,
            _leave_item(self, self._party),
        ]

    def shortcuts(self) -> Shortcuts:
        return {"escape": self.close, "p": self.close, "q": self.game.ask_to_leave}


class RoundOver(Closing):
    def __init__(self, game: GameScreen, party: Party) -> None:
        super().__init__(game)
        self._party = party

    @property
    def title(self) -> str:
        if self._party.client.diverged_at is not None:
            return "The game has stopped"
        return next(iter(self.game.frame().message), "The round is over")

    def text(self) -> tuple[str, ...]:
        if (tick := self._party.client.diverged_at) is None:
            return self.game.frame().message[1:]
        return (f"By tick {tick:,} the players' games differed. Each side keeps a replay, for the game's creator.",)

    def table(self) -> None:
        return None

    def items(self) -> list[Item]:
        client = self._party.client
        again = Item("Rematch", client.start) if client.is_host else Item("Waiting for the host", lambda: None)
        people = _invite_item(self, self._party), *member_items(self, self._party)
        return [again, *people, self._replay_item, _leave_item(self, self._party)]

    def shortcuts(self) -> Shortcuts:
        return {"q": _leave_item(self, self._party).go, "escape": self.game.ask_to_leave, "v": self.save_replay}

    def _rewinds_on(self, key: str) -> bool:
        return False
