"""The relay's rules for connections: which match each belongs to, and what gets one dropped. It does no I/O."""

from collections.abc import Callable
from secrets import compare_digest

from engine.net import messages as said
from engine.net.allowance import MESSAGES_A_SECOND, Allowance
from engine.net.links import CODE
from engine.net.match import BreachError, Match, Member

MOST_MATCHES = 1000
MOST_STORED = 500_000_000  # bytes of terms, states and changes, in all matches
USUAL_BYTES = 100  # a longer message counts as several
# In seconds.
POLL = 0.05
GREETING = 20  # from connecting to Hello
LOADING = 120  # from Hello to Ready
EMPTY_MATCH = 600  # long enough for a host on a phone to go and send the link

FULL = "The relay is full. Try again later."
NO_MATCH = "There is no match at this link. It may be over, or the link may be incomplete."


class Connection:
    """One client. `send` never blocks, and `close` ends the connection after what has been sent."""

    def __init__(self, relay: "Relay", code: str, send: Callable[[bytes], None], close: Callable[[], None]) -> None:
        self._relay, self._code, self._send, self._close = relay, code, send, close
        self.opened_at = relay.clock()
        self._allowance = Allowance(self.opened_at)
        self._joined: tuple[Match, Member] | None = None

    def receive(self, content: bytes | str) -> None:
        if self not in self._relay.connections:
            return
        now = self._relay.clock()
        try:
            message = self._read(content, now)
            if self._joined:
                match, member = self._joined
                match.hear(member, message, now)
            else:
                self._greet(message, now)
        except BreachError as breach:
            self.drop(str(breach))

    def _read(self, content: bytes | str, now: float) -> said.FromClient:
        try:
            message: said.FromClient = said.decode_from_client(content if isinstance(content, bytes) else b"")
        except said.JUNK:
            raise BreachError("The relay cannot read what this client has sent. Is it another version?") from None
        size = 0 if isinstance(message, said.Hello | said.State) else len(content)  # a match takes these only when due
        if size > said.MOST_SMALL_BYTES:
            raise BreachError("This client has sent too large a message.")
        # The answer to Behind is a whole state.
        cost = MESSAGES_A_SECOND if isinstance(message, said.Behind) else max(size / USUAL_BYTES, 1)
        if not self._allowance.spend(cost, now):
            raise BreachError("This client has sent too many messages.")
        return message

    def _greet(self, hello: said.FromClient, now: float) -> None:
        if not isinstance(hello, said.Hello) or hello.protocol != said.PROTOCOL:
            raise BreachError("The relay is of another version of Playfield.")
        match = self._relay.match_for(self._code, hello)
        match.admit(member := Member(self._send, self.drop, hello.token, now))
        self._joined = match, member

    @property
    def patience(self) -> float | None:
        """For how long after opening it may go without being ready to play."""
        return GREETING if not self._joined else None if self._joined[1].is_ready else LOADING

    def drop(self, reason: str) -> None:
        if self in self._relay.connections:
            self._send(said.encode(said.Farewell(reason)))
            self.lose()
            self._close()

    def lose(self) -> None:
        """The connection has ended, from either side."""
        if self in self._relay.connections:
            del self._relay.connections[self]
            if self._joined:
                self._joined[0].release(self._joined[1], self._relay.clock())


class Relay:
    def __init__(self, clock: Callable[[], float], only: str | None = None) -> None:
        """A relay on a player's own machine serves `only` the match with that code."""
        self.clock, self._only = clock, only
        self.matches: dict[str, Match] = {}
        self.connections: dict[Connection, None] = {}
        self._tidied_at = clock()

    def connect(self, code: str, send: Callable[[bytes], None], close: Callable[[], None]) -> Connection:
        self.connections[connection := Connection(self, code, send, close)] = None
        if not (CODE.fullmatch(code) and compare_digest(code, self._only or code)):
            connection.drop(NO_MATCH)
        return connection

    def match_for(self, code: str, hello: said.Hello) -> Match:
        if code not in self.matches:
            if hello.offer is None:
                raise BreachError(NO_MATCH)
            self._make_room()
            self.matches[code] = Match(hello.offer, hello.token, self.clock())
        return self.matches[code]

    @property
    def stored(self) -> int:
        return sum(each.size for each in self.matches.values())

    def _make_room(self) -> None:
        """The match that has been empty for longest gives way."""
        while len(self.matches) >= MOST_MATCHES or self.stored > MOST_STORED:
            empty = [code for code, match in self.matches.items() if not match.members]
            if not empty:
                raise BreachError(FULL)
            del self.matches[min(empty, key=lambda code: self.matches[code].left_at)]

    def poll(self) -> None:
        """Call it every POLL seconds."""
        now = self.clock()
        for match in self.matches.values():
            match.poll(now)
        if now - self._tidied_at > 1:
            self._tidied_at = now
            self.matches = {key: it for key, it in self.matches.items() if it.members or now - it.left_at < EMPTY_MATCH}
            while self.stored > MOST_STORED:  # matches grow after they are let in
                largest = max(self.matches, key=lambda code: self.matches[code].size)
                self.matches.pop(largest).stop(FULL)
            for connection in list(self.connections):
                if connection.patience and now - connection.opened_at > connection.patience:
                    connection.drop("This client took too long to join.")
