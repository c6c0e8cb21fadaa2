"""A match, as the relay sees it: who is there, who has which seat, and what each must be told."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from engine.net import messages as said
from engine.net.messages import MOST_MEMBERS, Message, Offer, encode
from engine.net.round import Round

MOST_BACKLOG = 1_000_000  # bytes of changes since the last state. At a fifth of this, the relay asks for a state
SWELLING = 20  # a change takes about so many times more bytes in memory than on the wire
# In seconds.
SILENCE = 1.5  # after which the bot takes a seat
STATE_EVERY = 60  # so that the list of changes stays short
FRESH = 2  # a state of this age serves a newcomer. It is also how long the relay waits for one
ROSTER_EVERY = 2


class BreachError(Exception):
    """A client has broken the rules, or cannot be let in. The message is what it is told."""


@dataclass(eq=False)
class Member:
    send: Callable[[bytes], None]
    close: Callable[[str], None]  # is given the reason
    token: str
    heard_at: float
    number: int = 0
    is_ready: bool = False
    seat: int | None = None
    delay: int = 0
    waits_since: float | None = None  # for a state, before which it is told nothing of the round
    states_owed: int = 0  # a slow player may be asked again before answering


class Match:
    def __init__(self, offer: Offer, host_token: str, now: float) -> None:
        self.offer, self._host_token = offer, host_token
        self.members: list[Member] = []
        self.left_at = now  # when the last member went
        self._round: Round | None = None
        self._owners: dict[int, str] = {}  # by seat: the token of whoever had it first in this round
        self._removed: set[str] = set()
        self._numbers = count(1)
        self._asked_at = self._listed_at = now

    @property
    def size(self) -> int:
        """About the bytes that it holds."""
        return len(self.offer.terms) + (len(self._round.state) + SWELLING * self._round.backlog if self._round else 0)

    # Coming and going

    def admit(self, member: Member) -> None:
        if member.token in self._removed:
            raise BreachError("The host has removed you from this match.")
        if len(self.members) >= MOST_MEMBERS:
            raise BreachError(f"This match is full. It holds {MOST_MEMBERS} people, with those who watch.")
        member.number = next(self._numbers)
        self.members.append(member)
        member.send(encode(said.Welcome(member.number, self.offer.terms)))

    def release(self, member: Member, now: float) -> None:
        self.members.remove(member)
        self.left_at = now
        seat = member.seat
        self._unseat(member)
        if not self._round:
            self._fill_seats()
        elif twin := next(
            (it for it in self.members if it.token == member.token and it.is_ready and not it.seat), None
        ):
            twin.seat = seat  # the player came back before the relay knew that the old connection was dead
        self._list(now)

    def stop(self, reason: str) -> None:
        self._round = None
        for member in list(self.members):
            member.close(reason)

    def _seat(self, member: Member, now: float) -> None:
        """A player who comes back gets their own seat, even from someone who has borrowed it meanwhile."""
        holders = {each.seat: each for each in self.members if each.seat}
        for seat in (seat for seat, token in self._owners.items() if token == member.token):
            holder = holders.get(seat)
            if holder is None or holder.token != member.token or now - holder.heard_at > SILENCE:
                if holder:
                    self._unseat(holder)
                member.seat = seat
                return
        seats = range(1, (self._round.players if self._round else self.offer.seats) + 1)
        member.seat = min((it for it in seats if it not in holders), key=lambda it: it in self._owners, default=None)
        if member.seat and self._round:
            self._owners.setdefault(member.seat, member.token)

    def _unseat(self, member: Member) -> None:
        self._hand_to_the_bot(member)
        member.seat = None

    def _fill_seats(self) -> None:
        """Before a round the seats are closed up, and watchers take any that are free."""
        ready = sorted((each for each in self.members if each.is_ready), key=lambda it: it.seat or MOST_MEMBERS)
        for seat, member in enumerate(ready, 1):
            member.seat = seat if seat <= self.offer.seats else None

    @property
    def _host(self) -> Member | None:
        """Whoever made the match. While they are away, the first player."""
        ready = (each for each in self.members if each.is_ready)
        return min(ready, key=lambda it: (it.token != self._host_token, it.seat or MOST_MEMBERS), default=None)

    # What members say

    def hear(self, member: Member, message: said.FromClient, now: float) -> None:
        member.heard_at, current = now, self._round
        match message:
            case said.Change() if current and message.round == current.number and member.seat:
                self._change(member.seat, message.tick, message.input)
            case said.Ping():
                member.delay = message.delay
                member.send(encode(said.Pong(message.sent_at, now)))
            case said.Checksum() if current and message.round == current.number:
                self._compare(current, member, message)
            case said.Ready() if not member.is_ready:
                member.is_ready, member.waits_since = True, now if current else None
                self._seat(member, now)
                self._list(now)
            case said.Behind() if current and member.is_ready and member.waits_since is None:
                member.waits_since = now
            case said.State() if member.states_owed:
                member.states_owed -= 1
                if current and message.round == current.number:
                    current.keep_state(message.tick, message.content, now)
            case said.Start() if member is self._host:
                self._start(message, now)
            case said.Remove() if member is self._host:
                self._remove(message.member, member)
            case said.Hello() | said.Ready() | said.State():
                raise BreachError("The relay did not expect that message.")

    def _start(self, start: said.Start, now: float) -> None:
        if self._round and now < self._round.zero:
            return  # it is starting already
        self._fill_seats()
        players = min(start.players, self.offer.seats)
        for member in self.members:
            member.seat, member.waits_since = member.seat if (member.seat or 0) <= players else None, None
        self._owners = {each.seat: each.token for each in self.members if each.seat}
        self._round = Round(self.offer, self._round.number + 1 if self._round else 1, start.seed, players, now)
        self._round.seat_people(self._owners)
        self._list(now)
        self._tell_of_the_round(self._round.started())

    def _remove(self, number: int, host: Member) -> None:
        for member in [each for each in self.members if each.number == number and each is not host]:
            if member.token != host.token and len(self._removed) < 1000:
                self._removed.add(member.token)
            self._owners = {seat: token for seat, token in self._owners.items() if seat != member.seat}
            member.close("The host has removed you from this match.")

    def _change(self, seat: int, tick: int, given: said.SentInput | None) -> None:
        if (current := self._round) and current.diverged_at is None:
            before = current.confirmed
            self._tell_of_the_round(current.change(seat, tick, given))
            if current.confirmed > before:
                self._tell_of_the_round(said.Confirmed(current.confirmed))

    def _hand_to_the_bot(self, member: Member) -> None:
        if self._round and member.seat and not self._round.is_the_bots(member.seat):
            self._change(member.seat, 0, None)

    def _compare(self, current: Round, member: Member, report: said.Checksum) -> None:
        if not current.agrees(report.tick, report.checksum, is_a_players=bool(member.seat)):
            if member.seat:
                current.diverged_at = report.tick
                self._tell_of_the_round(said.Diverged(report.tick))
            else:
                member.send(encode(said.Diverged(report.tick)))

    # Time

    def poll(self, now: float) -> None:
        if now - self._listed_at > ROSTER_EVERY:
            self._list(now)
        if not (current := self._round):
            return
        for member in self.members:
            if now - member.heard_at > SILENCE:
                self._hand_to_the_bot(member)
        if current.confirm(now):
            self._tell_of_the_round(said.Confirmed(current.confirmed))
        self._serve_newcomers(current, now)
        if current.backlog > MOST_BACKLOG:
            self.stop("The match has stopped, since no player could send the relay the game's state.")

    def _serve_newcomers(self, current: Round, now: float) -> None:
        """A newcomer starts from a fresh state. If no player sends one in time, it starts from the last."""
        waiting = [each for each in self.members if each.waits_since is not None]
        sources = [it for it in self.members if it.seat and it not in waiting and now - it.heard_at < SILENCE]
        is_fresh = now - current.state_time < FRESH or current.state_tick == current.confirmed
        is_wanted = not is_fresh and (
            waiting or now - current.state_time > STATE_EVERY or current.backlog > MOST_BACKLOG / 5
        )
        if is_wanted and sources and now - self._asked_at > FRESH:
            source = min(sources, key=lambda each: (each.states_owed, each is not self._host))
            source.states_owed, self._asked_at = source.states_owed + 1, now
            source.send(encode(said.StateWanted()))
        for member in waiting:
            if is_fresh or not sources or now - (member.waits_since or 0) > FRESH:
                member.waits_since = None
                member.send(encode(current.started()))
                if current.diverged_at is not None:
                    member.send(encode(said.Diverged(current.diverged_at)))

    def _list(self, now: float) -> None:
        host, ready, self._listed_at = self._host, [each for each in self.members if each.is_ready], now
        roster = encode(said.Roster([said.Listed(it.number, it.seat, it.delay, it is host) for it in ready]))
        for member in ready:
            member.send(roster)

    def _tell_of_the_round(self, message: Message) -> None:
        content = encode(message)
        for member in self.members:
            if member.is_ready and member.waits_since is None:
                member.send(content)
