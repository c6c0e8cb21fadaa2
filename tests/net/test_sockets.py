"""A relay on real sockets, on loopback."""

import random
import socket
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from time import monotonic, sleep

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.uri import parse_uri

from engine.net import messages as said
from engine.net.links import new_code
from engine.net.match import Match
from engine.net.relay import NO_MATCH
from engine.net.server import MOST_UNREAD, RelayServer
from tests.net.loopback import Friends, bare, next_of

CODE = new_code()
FILES = {"index.html": b"<p>Hello", "large.wasm": random.Random(0).randbytes(4 * MOST_UNREAD)}
CHANGE = said.encode(said.Change(1, 0, said.SentInput(("left",))))


def site(name):
    return ("text/html", FILES[name]) if name in FILES else None


@pytest.fixture(autouse=True)
def short_countdown(monkeypatch):
    monkeypatch.setattr("engine.net.round.COUNTDOWN", 0.1)


@pytest.fixture
def server(caplog):
    """A host's own, with a site. Nothing that a client does may write over the host's terminal."""
    with closing(RelayServer("127.0.0.1", 0, only=CODE, site=site)) as server:
        yield server
    assert [each for each in caplog.get_records("call") if each.name == "asyncio"] == []


@pytest.fixture
def friends(server):
    with closing(Friends(f"ws://127.0.0.1:{server.port}/{CODE}")) as friends:
        yield friends


def narrow_socket(port):
    """The system holds little for it, so what it does not read stays with the relay."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
    narrow.settimeout(20)
    narrow.connect(("127.0.0.1", port))
    return narrow


def never_reading(port, code):
    """It takes a seat, and reads nothing after the handshake. A library's client would read on in its own thread."""
    narrow, protocol = narrow_socket(port), ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}/{code}"))
    protocol.send_request(protocol.connect())
    narrow.sendall(b"".join(protocol.data_to_send()))
    while not protocol.events_received():
        protocol.receive_data(narrow.recv(1000))
    for message in (said.Hello(said.PROTOCOL, "rogue"), said.Ready()):
        protocol.send_binary(said.encode(message))
    narrow.sendall(b"".join(protocol.data_to_send()))
    return narrow


ABUSES = {
    "junk": lambda rogue: rogue.send(b"\xc1junk"),
    "text": lambda rogue: rogue.send("text"),
    "no frame": lambda rogue: rogue.socket.sendall(b"\xff" * 20),
    "too large": lambda rogue: rogue.send(bytes(2 * said.MOST_BYTES)),
    "another seat": lambda rogue: rogue.send(CHANGE.replace(b"left", b"1:up")),
    "a flood": lambda rogue: [rogue.send(CHANGE) for _ in range(5000)],
    "a flood of pings": lambda rogue: rogue.socket.sendall(b"\x89\x80\0\0\0\0" * 5000),
    "endless fragments": lambda rogue: rogue.socket.sendall(b"\x02\x80\0\0\0\0" + b"\0\x80\0\0\0\0" * 5000),
}


@pytest.mark.parametrize("abuse", ABUSES)
def test_a_client_that_breaks_the_rules_is_dropped_and_harms_no_match(friends, server, abuse):
    with bare(friends.address, "rogue") as rogue:
        friends.play_until(lambda: len(friends.host.members) == 3)
        with suppress(ConnectionClosed, OSError):
            ABUSES[abuse](rogue)
        friends.play_until(lambda: len(friends.host.members) == 2 and rogue.close_code, last_tick=600)
        assert friends.host.driver.settled < 600  # so it was not dropped merely for its silence
    friends.check_all_is_well()


@pytest.mark.parametrize("is_buried", [False, True], ids=["for its silence", "for what piles up"])
def test_a_client_that_never_reads_is_dropped_and_harms_no_match(monkeypatch, is_buried):
    monkeypatch.setattr("engine.net.server.PING_EVERY", 100 if is_buried else 1.5)
    with ExitStack() as stack:
        server = stack.enter_context(closing(RelayServer("127.0.0.1", 0, site=site)))
        friends = stack.enter_context(closing(Friends(f"ws://127.0.0.1:{server.port}/{CODE}")))
        code = new_code() if is_buried else CODE
        if is_buried:  # under the terms of another match, which no real host could send
            server.relay.matches[code] = Match(said.Offer(FILES["large.wasm"], 2, 60, False), "", monotonic())
        match = server.relay.matches[code]
        left_at = match.left_at
        with never_reading(server.port, code):
            friends.play_until(lambda: match.left_at > left_at)
        friends.check_all_is_well()


def get(port, path):
    with closing(HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read()


def test_nothing_is_served_without_the_code(server):
    assert get(server.port, f"/{CODE}/?from=chat") == (200, FILES["index.html"])
    for path in [
        "/",
        "/index.html",
        "//index.html",
        "//[",
        f"/{new_code()}/",
        f"/{CODE[:-1]}/",
        f"/x/../{CODE}/",
        "/%ff",
    ]:
        assert get(server.port, path) == (404, NO_MATCH.encode()), path
    for path in ["", new_code(), "%ff"]:
        with connect(f"ws://127.0.0.1:{server.port}/{path}", proxy=None) as stranger:
            assert [said.decode_from_relay(each) for each in stranger] == [said.Farewell(NO_MATCH)]


def test_a_large_file_reaches_a_slow_reader_whole(server):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.sock = narrow_socket(server.port)
        connection.request("GET", f"/{CODE}/large.wasm")
        response, parts = connection.getresponse(), []
        while part := response.read(1_000_000):
            parts.append(part)
            sleep(0.2)
    assert b"".join(parts) == FILES["large.wasm"]


def test_a_wrong_link_a_full_match_and_a_host_who_ends_it_each_get_their_message(friends, server):
    assert friends.join("lost", address=friends.address.replace(CODE, new_code())).trouble == NO_MATCH
    with ExitStack() as stack:
        for number in range(said.MOST_MEMBERS - 2):
            next_of(stack.enter_context(bare(friends.address, f"watcher {number}")), said.Welcome)
        assert "match is full" in friends.join("one more").trouble
    with narrow_socket(server.port) as spare:  # as a browser keeps one
        friends.check_all_is_well()
        server.close("The host has ended the match.")
        assert spare.recv(1) == b""
    friends.play_until(lambda: friends.guest.trouble)
    assert friends.guest.trouble == "The host has ended the match."


def test_the_game_outlives_its_host_where_the_relay_is_elsewhere():
    with closing(RelayServer("127.0.0.1", 0)) as server, closing(Friends(f"ws://127.0.0.1:{server.port}/{CODE}")) as it:
        it.host.leave()
        it.play_until(lambda: it.guest.is_host and it.guest.driver.bots == {1, 3})
        it.host = it.join("host")
        it.play_until(lambda: it.host.driver)
        it.check_all_is_well()
