"""The page of an online match: its link, who has come, and Start. It lies under each round, and opens the next."""

from engine.net.qr_code import QrCode
from engine.shell.party import Party
from engine.shell.screens.menu import Item, Menu, Shortcuts
from engine.shell.screens.online_pages import describe_link, describe_own_keys, leave_match, member_items, share_items
from engine.shell.screens.online_play import OnlinePlay
from engine.shell.screens.screen import Context


class Lobby(Menu):
    hint = "Enter choose   Esc leave"
    runs_unseen = True

    def __init__(self, context: Context, party: Party) -> None:
        super().__init__(context)
        self.party, self._client = party, party.client
        self._round: OnlinePlay | None = None
        self._has_started = False

    @property
    def title(self) -> str:
        if not (setup := self._client.setup):
            return "Play online"
        return f"{setup.game.title}: {setup.mode.title}" if len(setup.game.modes) > 1 else setup.game.title

    def text(self) -> tuple[str, ...]:
        client = self._client
        if client.trouble or not client.members:
            return (self.context.host.reword(client.trouble) or "Connecting...",)
        if client.is_host:
            return describe_link(self.party)
        return (f"You are player {client.seat}." if client.seat else "All seats are taken, so you will watch.",)

    def qr_code(self) -> QrCode:
        return self.party.qr_code if self._client.is_host and not self._client.trouble else ()

    def keys(self) -> tuple[tuple[str, str], ...]:
        client = self._client
        return (
            describe_own_keys(self.context, client.setup) if client.setup and client.seat and not client.trouble else ()
        )

    def items(self) -> list[Item]:
        client = self._client
        if client.trouble or not client.members or not client.setup:
            return [Item("Back" if self.context.stack[0] is not self else "Close", self.close)]
        mode = client.setup.mode
        lacking = max(mode.players - len(client.members), 0)
        stand_in = "The bot plays each free seat" if mode.bot else "A free seat stands idle"
        if client.is_host:
            first = Item("Start", client.start, f"{stand_in} until someone joins." if lacking else "Everyone plays.")
        else:
            first = Item("Waiting for the host to start", lambda: None)
        return [
            first,
            *share_items(self.context, self.party),
            *member_items(self, self.party),
            Item("Leave", self._ask_to_leave),
        ]

    def shortcuts(self) -> Shortcuts:
        return {"escape": self._ask_to_leave, "q": self._ask_to_leave}

    def _ask_to_leave(self) -> None:
        leave_match(self, self.party, self.close)

    def spare_rows(self) -> int:
        setup = self._client.setup
        return max(setup.mode.player_counts[-1] - len(self._client.members), 0) if setup else 0

    def advance(self, seconds: float) -> None:
        client, party = self._client, self.party
        client.poll()
        if client.trouble:
            self._end_round()
        elif client.driver and not (self._round and self._round.driver is client.driver):
            self._end_round()
            self._round, self._has_started = OnlinePlay(self.context, party, client.driver, self.close), True
            self.open(self._round)
            self.context.notice_seconds = 0  # the countdown needs that line
        elif not self._has_started and client.is_host and 0 < party.starts_with <= len(client.members):
            self._has_started = True
            client.start()

    def advance_unseen(self, seconds: float) -> None:
        self.advance(seconds)

    def _end_round(self) -> None:
        if self._round:
            self._round.resume()
            self._round.end()
            self._round = None
        del self.context.stack[self.context.stack.index(self) + 1 :]

    def close(self) -> None:
        self._end_round()
        self._client.leave()
        if self.party.stop_relay:
            self.party.stop_relay()
        super().close()
