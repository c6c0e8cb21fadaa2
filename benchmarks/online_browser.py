"""Centipede for two, online, in Chromium: the cost of a frame on a slow network, and the wait of a late friend."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from threading import Event
from time import monotonic, sleep

from benchmarks.row import Row
from engine.cli.hosted_site import HostedSite, Recipe
from engine.loader.choices import choose
from engine.net.client import Client
from engine.net.headless import bots_input, play_frame
from engine.net.links import new_code
from engine.net.server import RelayServer
from engine.net.socket_wire import SocketWire
from tests.browser import DESKTOP, open_chromium, visit

FRAMES, LATE = 3600, 600  # the frames that are timed, and the seconds by which the friend is late
MOD = Path(__file__).with_name("spare_lives.py")
LEAP = 0.3  # seconds by which the match's clock is put forward at a time

# The page's own shell plays against a friend, in simulated time. Only the page's frame is timed, and not the
# friend, the relay or the bot that stands in for the player's hands.
MATCH = """
from time import perf_counter
import js
from engine.loader.choices import choose
from engine.net.headless import bots_input, play_frame
from engine.net.simulated import FRAME, Network
from engine.shell import Shell
from engine.shell.party import Party
from engine.shell.screens.online_play import OnlinePlay

tab, network = js.playfield.tab, Network(0.075, 0.030)
tab._shell.shut_down()
setup = choose(tab._release.games[0], mode="team", seed=1, mods=tab._release.mods)
client, friend = network.client("page", setup, hosts=True), network.client("friend", setup)
client.stopwatch = perf_counter  # as on a real network
tab._replace_shell(shell := Shell(Party(client, "")))

def frame():
    network.advance()
    play_frame(friend, FRAME, None, bots_input)
    if is_playing := isinstance(shell.screen, OnlinePlay):
        given = bots_input(client.driver)
        shell.screen._queue.next_inputs = lambda: given
    elif len(client.members) == 2:
        client.start()
    began = perf_counter()
    tab.handle("frame", FRAME, js.canvas.width, js.canvas.height, "[]", 1)
    return (perf_counter() - began) * 1e3 if is_playing and not client.driver.countdown else None
frame
"""
COSTS = """async ([code, count]) => {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = () => {}; // the page's own frames stop
  await new Promise(request);
  const frame = playfield.python.runPython(code), costs = [];
  while (costs.length < count) {
    await new Promise(request);
    const cost = frame();
    if (cost !== undefined) costs.push(cost);
  }
  return costs.sort((one, other) => one - other);
}"""
SECONDS_TO_PLAY = """() => {
  const driver = playfield.tab._shell.party.client.driver;
  if (!driver || driver.confirmed.tick < driver.settled || driver.guessed <= driver.settled) return false;
  return (performance.now() - performance.getEntriesByName("first picture")[0].startTime) / 1e3;
}"""


def host(server, code, is_late, is_over):
    """Plays the match's first minutes as fast as it can, on a clock that leaps. Then it plays on in real time."""
    leapt = 0.0
    clock = server.relay.clock = lambda: monotonic() + leapt
    setup = choose("centipede", mode="team", seed=1, mods=[MOD])
    client, before = Client(partial(SocketWire, f"ws://127.0.0.1:{server.port}/{code}"), clock, "host", setup), clock()
    try:
        while not is_over.wait(1 / 120):
            seconds, before = (now := clock()) - before, now
            play_frame(client, seconds, None, bots_input)
            assert not client.trouble, client.trouble
            if not (driver := client.driver):
                client.start()
            elif driver.confirmed.tick >= LATE * setup.mode.tick_rate:
                is_late.set()
            elif driver.guessed < driver.confirmed.tick + setup.mode.tick_rate / 2:
                assert driver.confirmed.status == "playing", f"The game has ended at tick {driver.confirmed.tick}."
                leapt += LEAP
    finally:
        is_late.set()
        client.leave()


def rows():
    code, is_late, is_over = new_code(), Event(), Event()
    with (
        closing(HostedSite(Recipe("centipede", [MOD], {"mode": "team"}))) as site,
        closing(RelayServer("127.0.0.1", 0, code, site.file)) as server,
        open_chromium() as browser,
    ):
        link = f"http://127.0.0.1:{server.port}/{code}/"
        site.build()
        while news := site.news():
            assert news.startswith("Preparing"), news
            sleep(0.2)

        def slow_frame():
            with browser.new_page(**DESKTOP) as page:
                visit(page, link)
                costs = page.evaluate(COSTS, [MATCH, FRAMES])
            print(f"The median frame takes {costs[len(costs) // 2]:.1f} ms.", file=sys.stderr)
            return costs[len(costs) * 99 // 100]

        def wait():
            with browser.new_page(**DESKTOP) as page:
                visit(page, link)
                return page.wait_for_function(SECONDS_TO_PLAY).json_value()

        work = "The 99th of 100 frames of Centipede for two, in a browser, at a round trip of 150 ms with jitter"
        yield Row(work, "ms", slow_frame, "a frame", lambda: 1000 / 60, at_most=1, rounds=3, warm_up=False)
        with ThreadPoolExecutor() as pool:
            hosting = pool.submit(host, server, code, is_late, is_over)
            try:
                is_late.wait()
                if hosting.done():
                    hosting.result()
                work = "Joining that match ten minutes late, once the page has loaded"
                yield Row(work, "s", wait, "the limit", lambda: 3, at_most=1, rounds=3, warm_up=False)
            finally:
                is_over.set()
