"""Whatever either side sends, the other takes it or refuses it cleanly."""

import zlib
from random import Random

import msgspec
import pytest

from engine.net import messages as said
from engine.net.client import Client
from engine.net.headless import bots_input, play_frame
from engine.net.relay import Relay
from engine.net.simulated import CODE, FRAME
from tests.fuzz import fuzzed
from tests.net.tag import GAME, Table

INPUT = said.SentInput(("beep",), ("left",), (1, 2), ((0.5, 0.5),), (3, 4), 1, ("beep",))
ROUNDS = 60


@pytest.mark.parametrize("turn_based", [False, True])
def test_a_relay_that_reads_a_client(turn_based):
    dice, now, heard = Random(0), 0, set()
    hello = said.Hello(said.PROTOCOL, "token", said.Offer(b"terms", 2, 60, turn_based))
    later = [said.Start(1, 2), said.Change(1, 9, INPUT), said.Change(1, 9, None), said.Ping(1, 1), said.Remove(2)]
    later += [said.Checksum(1, 1, "sum"), said.Checksum(1, 1, "other"), said.State(1, 1, b"state"), said.Behind()]
    for _ in range(ROUNDS):
        relay = Relay(lambda: now)  # noqa: B023
        pair = [relay.connect(CODE, lambda it: heard.add(type(said.decode_from_relay(it))), lambda: None) for _ in "ab"]
        script = [(each, message) for each in pair for message in (hello, said.Ready(), later[0])]
        for connection, message in script + [(dice.choice(pair), dice.choice(later)) for _ in range(30)]:
            content, now = said.encode(message), now + dice.choice([0.01, 0.3, 1])
            connection.receive(fuzzed(content, dice) if dice.random() < 0.1 else content)
            relay.poll()
    assert heard == set(said.FromRelay.__args__)


class Script:
    """A wire that gives one message on each frame."""

    state = "open"

    def __init__(self, contents):
        self.contents = contents

    def receive(self):
        return [self.contents.pop(0)]

    def send(self, content):
        said.decode_from_client(content)

    def close(self):
        pass


def with_fuzzed_inside(message, dice):
    if isinstance(message, said.Welcome):
        return said.Welcome(message.member, fuzzed(message.terms, dice))
    return msgspec.structs.replace(message, state=zlib.compress(fuzzed(zlib.decompress(message.state), dice)))


@pytest.mark.parametrize("mode", ["tag", "turns"])
def test_a_client_that_reads_a_relay(mode):
    table, dice, outcomes = Table(delay=0, mode=mode), Random(0), set()
    state, terms = table.clients[0].driver.state(), table.network.relay.matches[CODE].offer.terms
    change = said.Changed(2, state.tick + 2, INPUT)
    welcome, started = said.Welcome(1, terms), said.Started(1, 1, 2, -1, state.content, [change], state.tick)
    roster = said.Roster([said.Listed(1, 1, 0, True), said.Listed(2, 2, 0, False)])
    script = [welcome, said.Pong(0, 0), roster, started, change, said.Confirmed(state.tick + 3), roster]
    script += [said.StateWanted(), said.Pong(0, 0), said.Confirmed(state.tick + 5), said.Diverged(1)]
    for _ in range(ROUNDS):
        contents, place = list(map(said.encode, script)), dice.choice([0, 3, 3, *range(len(script))])
        if script[place] in (welcome, started) and dice.random() < 0.5:
            contents[place] = said.encode(with_fuzzed_inside(script[place], dice))
        else:
            contents[place] = fuzzed(contents[place], dice)
        client = Client(lambda wire=Script(contents): wire, lambda: 0, "token", games=[GAME])  # noqa: B008
        for _ in script:
            play_frame(client, FRAME, None, bots_input)
        outcomes.add(bool(client.trouble))
    assert outcomes == {True, False}
