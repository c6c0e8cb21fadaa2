"""Real clients, and bare WebSockets, for relays on loopback."""

import ssl
from contextlib import contextmanager
from functools import partial
from time import monotonic, sleep

from websockets.sync.client import connect

from engine import Input
from engine.loader.choices import choose
from engine.net import messages as said
from engine.net.client import Client
from engine.net.headless import play_frame
from engine.net.socket_wire import SocketWire
from tests.net.tag import GAME

OFFER = said.Offer(b"", 2, 60, turn_based=False)


class Friends:
    """A match of three seats in real time, which has started with a host and a guest."""

    def __init__(self, address):
        self.address, self.setup, self.clients = address, choose(GAME, mode="three", seed=1), []
        self.host, self.guest = self.join("host", self.setup), self.join("guest")
        self.host.start()
        self.play_until(lambda: self.host.driver and self.guest.driver)

    def join(self, token, hosted=None, address=None):
        client = Client(partial(SocketWire, address or self.address), monotonic, token, hosted, games=[GAME])
        self.clients.append(client)
        self.play_until(lambda: client.members or client.trouble)
        return client

    def play_until(self, is_done, last_tick=None):
        began = before = monotonic()
        while not is_done():
            assert before < began + 40, [each.trouble for each in self.clients]
            sleep(0.02)
            seconds, before = (now := monotonic()) - before, now
            for client in self.clients:
                play_frame(client, seconds, last_tick, lambda it: (Input(held=("left",) * (it.guessed // 9 % 2)),))

    def check_all_is_well(self):
        """The host and the guest play on, to the same game."""
        pair = self.host, self.guest
        tick = max(each.driver.settled for each in pair) + 20
        self.play_until(lambda: all(each.driver.confirmed.tick >= tick for each in pair), tick)
        assert [(each.trouble, each.diverged_at, each.seat) for each in pair] == [("", None, 1), ("", None, 2)]
        assert self.host.driver.confirmed.checksum() == self.guest.driver.confirmed.checksum()

    def close(self):
        for client in self.clients:
            client.leave()


@contextmanager
def bare(address, token, offer=None):
    """A WebSocket that has asked for a seat."""
    tls = ssl.create_default_context() if address.startswith("wss:") else None
    if tls:  # this client reads in one thread and writes in another, which TLS 1.3's late handshake can stall
        tls.maximum_version = ssl.TLSVersion.TLSv1_2
    with connect(address, ssl=tls, proxy=None, max_queue=None, close_timeout=0.1) as socket:
        socket.send(said.encode(said.Hello(said.PROTOCOL, token, offer)))
        socket.send(said.encode(said.Ready()))
        yield socket


def next_of(socket, kind):
    while not isinstance(message := said.decode_from_relay(socket.recv(20)), kind):
        pass
    return message
