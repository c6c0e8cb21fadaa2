"""A relay and its clients in simulated time, with no sockets. Messages are slow, but keep their order, as on TCP."""

from collections import deque
from collections.abc import Sequence
from typing import Literal

from engine.ecs.random_stream import RandomStream
from engine.game.setup import Setup
from engine.net.client import Client
from engine.net.relay import POLL, Relay

CODE = "a-simulated-match-code"
FRAME = 1 / 60


class Network:
    def __init__(self, delay: float, jitter: float, seed: int = 0) -> None:
        """Each message takes `delay` seconds, and up to `jitter` more."""
        self.now, self._polled_at = 0.0, 0.0
        self.relay = Relay(lambda: self.now)
        self.wires: dict[str, SimulatedWire] = {}  # each player's latest, by token
        self._delay, self._jitter, self._dice = delay, jitter, RandomStream(seed, "network")

    def client(self, token: str, setup: Setup, *, hosts: bool = False) -> Client:
        def connect() -> SimulatedWire:
            self.wires[token] = SimulatedWire(self)
            return self.wires[token]

        offset = self._dice.uniform(0, 1000)  # no two clocks agree
        hosted = setup if hosts else None
        return Client(connect, lambda: self.now + offset, token, hosted, games=[setup.game], mods=setup.mods)

    def arrival(self) -> float:
        return self.now + self._delay + self._dice.uniform(0, self._jitter)

    def advance(self) -> None:
        """Lets one frame pass."""
        self.now += FRAME
        for wire in list(self.wires.values()):
            wire.deliver()
        if self.now - self._polled_at >= POLL - 1e-9:
            self._polled_at = self.now
            self.relay.poll()


class SimulatedWire:
    def __init__(self, network: Network) -> None:
        self._network = network
        self.state: Literal["opening", "open", "closed"] = "open"
        self.stalled_until = 0.0
        self.sizes: list[int] = []  # of each message, both ways
        self._up, self._down = deque[tuple[float, bytes]](), deque[tuple[float, bytes | None]]()
        self._connection = network.relay.connect(CODE, self._send_down, lambda: self._send_down(None))

    def send(self, content: bytes) -> None:
        self.sizes.append(len(content))
        self._up.append((self._network.arrival(), content))

    def _send_down(self, content: bytes | None) -> None:
        """None closes the wire."""
        self.sizes.append(len(content or b""))
        self._down.append((self._network.arrival(), content))

    def deliver(self) -> None:
        while self._up and max(self._up[0][0], self.stalled_until) <= self._network.now:
            self._connection.receive(self._up.popleft()[1])

    def receive(self) -> Sequence[bytes]:
        received = []
        while self._down and max(self._down[0][0], self.stalled_until) <= self._network.now:
            if (content := self._down.popleft()[1]) is None:
                self.state = "closed"
            else:
                received.append(content)
        return received

    def close(self) -> None:
        self.state = "closed"
        self._up.clear()
        self._down.clear()
        self._connection.lose()
