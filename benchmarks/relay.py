"""One `playfield relay` with many matches of two, on loopback. The players send what real ones do, but play no game."""

import asyncio
import random
import subprocess
import sys
from itertools import count
from time import monotonic

import psutil
from websockets.asyncio.client import connect

from benchmarks.row import Row
from engine.net import messages as said
from engine.net.links import new_code
from engine.net.relay import POLL

MATCHES = 250
CHANGES = 8  # a second, from each player
PING_EVERY = 3  # changes
DUE = 2 * MATCHES * (1 / POLL + 2 * CHANGES + CHANGES / PING_EVERY)  # messages a second that the relay should send
TERMS, STATE = bytes(5_000), bytes(5_000)


class Player:
    def __init__(self, socket):
        self._socket, self.tick, self.heard = socket, 0, 0

    async def say(self, message):
        await self._socket.send(said.encode(message))

    async def listen(self):
        async for content in self._socket:
            self.heard += 1
            match said.decode_from_relay(content):
                case said.Confirmed(tick):
                    self.tick = tick
                case said.StateWanted():
                    await self.say(said.State(1, self.tick, STATE))
                case said.Farewell(reason):
                    raise RuntimeError(reason)

    async def play(self):
        began = monotonic() + random.random()
        for step in count():
            await asyncio.sleep(began + step / CHANGES - monotonic())
            await self.say(said.Change(1, self.tick + 6, said.SentInput(held=("fire", ("left", "right")[step % 2]))))
            if step % PING_EVERY == 0:
                await self.say(said.Ping(monotonic(), 150))
            if step % CHANGES == 0:
                await self.say(said.Checksum(1, self.tick, "0" * 16))


async def seat_two(address):
    pair = []
    for token in ("host", "guest"):
        pair.append(player := Player(socket := await connect(address, proxy=None, ping_interval=None, max_queue=None)))
        await player.say(said.Hello(said.PROTOCOL, token, said.Offer(TERMS, 2, 60, turn_based=False)))
        await player.say(said.Ready())
        await socket.recv(), await socket.recv()  # the welcome, and the roster
    return pair


async def measure(address, relay, seconds):
    """The relay's share of a core in percent, and its memory in MB halfway and at the end."""
    players = [player for _ in range(MATCHES) for player in await seat_two(f"{address}/{new_code()}")]
    for host in players[::2]:
        await host.say(said.Start(0, 2))

    async def sample_after(wait):
        await asyncio.sleep(wait)
        return monotonic(), sum(relay.cpu_times()[:2]), sum(it.heard for it in players), relay.memory_info().rss / 1e6

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(work) for player in players for work in (player.listen(), player.play())]
        first, halfway, last = [await sample_after(wait) for wait in (5, seconds / 2, seconds / 2)]
        for task in tasks:
            task.cancel()
    passed, used, heard, _ = (after - before for before, after in zip(first, last, strict=True))
    # On a busy machine fewer messages pass than are due, and the time is scaled up to make up for those.
    return 100 * used / min(passed, heard / DUE), halfway[-1], last[-1]


def rows(seconds=260):
    """The relay keeps a minute of each match's changes, so each half is two such minutes."""
    command = [sys.executable, "-c", "from engine.cli import main; main()", "relay", "--port=0", "--listen=127.0.0.1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as relay:
        try:
            address = relay.stdout.readline().strip()
            share, early, late = asyncio.run(measure(address, psutil.Process(relay.pid), seconds))
        finally:
            relay.terminate()
    once = {"rounds": 1, "warm_up": False}
    yield Row(
        "A relay with 250 matches of two", "% of a core", lambda: share, "the limit", lambda: 60, at_most=1, **once
    )
    yield Row("Its memory after four minutes", "MB", lambda: late, "after two", lambda: early, at_most=1.1, **once)
