"""One player's side of a match: joining it, the lobby, its rounds, and coming back after a drop. It does no I/O."""

import secrets
from collections.abc import Callable, Sequence
from typing import Literal, Protocol

from engine.errors import PlayfieldError, harmless
from engine.game.game import Game
from engine.game.setup import Setup
from engine.net import messages as said
from engine.net.clock import RelayClock
from engine.net.online_driver import OnlineDriver
from engine.net.terms import accept_terms, offer_for
from engine.plugin import Plugin

# In seconds.
DEAFNESS = 5  # without a word from the relay, after which the connection counts as lost
RETRY_EVERY, RETRY_FOR = 1, 30

UNREACHABLE = "The relay cannot be reached. The host may have left. Check the link, and that you share a network."
LOST = "The connection to the match is lost. The host may have left."


class Wire(Protocol):
    """A connection to a relay. Nothing here blocks."""

    @property
    def state(self) -> Literal["opening", "open", "closed"]: ...

    def send(self, content: bytes) -> None: ...

    def receive(self) -> Sequence[bytes]:
        """What has come since the last call, even if the wire has closed meanwhile."""

    def close(self) -> None: ...


class Client:
    def __init__(
        self,
        connect: Callable[[], Wire],
        clock: Callable[[], float],
        token: str,
        hosted: Setup | None = None,
        *,
        games: Sequence[Game] = (),
        mods: Sequence[Plugin] = (),
    ) -> None:
        """A host gives the Setup. Anyone else gives the games and the mods that they have."""
        self._connect, self._clock, self._token = connect, clock, token
        self.stopwatch = clock  # times this machine's own work
        self._games, self._mods = ([hosted.game], hosted.mods) if hosted else (games, mods)
        self._offer = offer_for(hosted) if hosted else None
        self._seed = hosted.seed if hosted else None
        self.setup: Setup | None = None
        self.members: list[said.Listed] = []
        self.driver: OnlineDriver | None = None  # a new one for each round, and after each drop
        self.trouble = ""  # why the match is over for this player
        self.diverged_at: int | None = None
        self._lost_at: float | None = None
        self._polled_at = clock()
        self._open()

    def _open(self) -> None:
        self._wire, self._relay_clock = self._connect(), RelayClock()
        self._number = 0  # among the members
        self._has_greeted = self._is_ready = self._awaits_a_state = False
        self._heard_at = self._opened_at = self._clock()

    @property
    def _listing(self) -> said.Listed | None:
        return next((each for each in self.members if each.member == self._number), None)

    @property
    def seat(self) -> int | None:
        return self._listing.seat if self._listing else None

    @property
    def is_host(self) -> bool:
        return bool(self._listing and self._listing.is_host)

    @property
    def is_reconnecting(self) -> bool:
        return self._lost_at is not None

    def is_me(self, member: said.Listed) -> bool:
        return member.member == self._number

    # What a player can do

    def start(self) -> None:
        """Starts a round, or a rematch, with a seat for everyone who is there, as far as the mode allows."""
        if self.setup:
            players = min(max(len(self.members), self.setup.mode.players), self.setup.mode.player_counts[-1])
            self._send(said.Start(secrets.randbelow(10**9) if self._seed is None else self._seed, players))

    def remove(self, member: int) -> None:
        self._send(said.Remove(member))

    def leave(self, trouble: str = "You have left the match.") -> None:
        self.trouble = self.trouble or trouble
        self._wire.close()

    def _send(self, message: said.Message) -> None:
        if self._has_greeted and self._wire.state == "open":
            self._wire.send(said.encode(message))

    # What the relay says

    def poll(self) -> None:
        """Call it on every frame."""
        if self.trouble:
            return
        now = self._clock()
        # A client that has slept, as in a hidden tab, gives the relay time to answer, and trusts no old echo.
        has_slept, self._polled_at = now - self._polled_at > 0.5, now
        self._heard_at = now if has_slept else self._heard_at
        state = self._wire.state
        try:
            for content in self._wire.receive():
                self._heard_at, message = now, said.decode_from_relay(content)
                if not (has_slept and isinstance(message, said.Pong)):
                    self._hear(message, now)
        except said.JUNK:
            self.leave("The relay has sent something unreadable. It may be of another version of Playfield.")
        except PlayfieldError as error:
            self.leave(str(error))
        if not self.trouble:
            self._keep_in_touch(state, now)

    def _keep_in_touch(self, state: str, now: float) -> None:
        if state == "closed" or now - self._heard_at > DEAFNESS * (1 if self._has_greeted else 2):
            self._reconnect(now)
        elif state == "open":
            if not self._has_greeted:
                self._has_greeted = True
                self._send(said.Hello(said.PROTOCOL, self._token, None if self.driver else self._offer))
            if self._relay_clock.is_time_to_ping(now):
                self._send(said.Ping(now, min(round(self._relay_clock.round_trip * 1000), 60_000)))
            if self._number and self._relay_clock.is_set and not self._is_ready:
                self._is_ready = True
                self._send(said.Ready())
        if (driver := self.driver) and self._relay_clock.is_set and not self.is_reconnecting:
            driver.steer(self._relay_clock.relay_time(now), self._relay_clock.lead)
            if driver.is_far_behind and not self._awaits_a_state:
                self._awaits_a_state = True
                self._send(said.Behind())

    def _reconnect(self, now: float) -> None:
        self._wire.close()
        self._lost_at = now if self._lost_at is None else self._lost_at
        if self.setup is None:
            self.leave(UNREACHABLE)
        elif now - self._lost_at > RETRY_FOR:
            self.leave(LOST)
        elif now - self._opened_at > RETRY_EVERY:
            self._open()

    def _hear(self, message: said.FromRelay, now: float) -> None:
        driver = None if self.is_reconnecting or self._awaits_a_state else self.driver
        match message:
            case said.Changed() if driver:
                driver.hear(message)
            case said.Confirmed() if driver:
                driver.settled = message.tick
            case said.Pong():
                self._relay_clock.note(message.sent_at, message.relay_time, now)
            case said.Welcome():
                self.setup = self.setup or accept_terms(message.terms, self._games, self._mods)
                self._number = message.member
            case said.Roster():
                self.members, self._lost_at = message.members, self._lost_at if self.driver else None
                if driver:
                    driver.take_seat(self.seat)
            case said.Started() if self.setup:
                self._begin(self.setup, message)
            case said.StateWanted() if driver and (state := driver.state()):
                self._send(state)
            case said.Diverged() if self.driver:
                self.driver.has_stopped, self.diverged_at = True, message.tick
            case said.Farewell():
                self.leave(harmless(message.reason))

    def _begin(self, setup: Setup, started: said.Started) -> None:
        self.driver = OnlineDriver(setup, started, self._send, self.stopwatch)
        self.driver.take_seat(self.seat)
        self._lost_at, self._awaits_a_state, self.diverged_at = None, False, None
