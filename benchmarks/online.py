"""Centipede's `team` over a slow network, in simulated time. The figures are the same on any machine."""

from collections import Counter
from dataclasses import replace
from functools import partial
from math import cos, sin

from benchmarks.row import Row
from engine import Controls, Input, Phase, Plugin, Progress
from engine.loader.choices import choose
from engine.net.headless import bots_input
from engine.net.rehearsal import rehearse
from engine.net.simulated import Network

DELAY, JITTER = 0.075, 0.03  # seconds, each way
REACTION = 7  # ticks between a player's decisions
FRAMING = 6  # bytes that WebSocket adds to a short message from a client. It adds 2 to one from a relay

endless = Plugin("endless")


@endless.system(Phase.THINK)
def keep_the_lives(world):
    world[Progress].lives = 3


class Players:
    """They steer as the bot does, but at a person's pace, and note how the game answers."""

    def __init__(self, *, pointing):
        self._pointing, self._held, self._waited = pointing, {}, Counter()
        self._shown, self._still = {}, Counter()
        self.slowest_press = self.longest_still = 0

    def __call__(self, driver):
        seat, tick = driver.seat, driver.guessed
        if "fire" in driver.sim.world[Controls].of(seat).pressed:
            del self._waited[seat]
        if tick % REACTION == 0:
            (wish,) = bots_input(driver)
            self._held[seat] = (*wish.pressed, *wish.held)
        given = Input(held=self._held.get(seat, ()))
        if is_pressing := tick % (4 * REACTION) == 0:
            given = replace(given, pressed=("fire",))
        if is_pressing or seat in self._waited:
            self._waited[seat] += 1
            self.slowest_press = max(self.slowest_press, self._waited[seat])
        if self._pointing:
            given = replace(given, screen_pointer=(120 + 90 * sin(tick / 40 + seat), 220 + 20 * cos(tick / 30)))
        return (given,)

    def watch(self, ticks, _network, clients):
        for driver in (each.driver for each in clients if each.driver and 0 < each.driver.guessed < ticks):
            self._still[driver] = self._still[driver] + 1 if self._shown.get(driver) == driver.guessed else 1
            self._shown[driver] = driver.guessed
            self.longest_still = max(self.longest_still, self._still[driver])


def play(minutes, *, pointing):
    """It raises if a checksum differs between the players, or from that of a local run."""
    players, network, ticks = Players(pointing=pointing), Network(DELAY, JITTER), round(minutes * 60 * 60)
    setup = choose("centipede", mode="team", seed=1, mods=[endless])
    host, _ = rehearse(setup, network, ticks, partial(players.watch, ticks), players)
    assert host.driver.confirmed.tick == ticks
    most = max(sum(wire.sizes) + FRAMING * len(wire.sizes) for wire in network.wires.values())
    return players, most / (minutes * 60) / 1000


def limited(work, unit, figure, limit):
    return Row(work, unit, lambda: figure, "the limit", lambda: limit, at_most=1, rounds=1, warm_up=False)


def rows(minutes=10):
    players, traffic = play(minutes, pointing=False)
    work = f"{minutes} minutes of `team` online, with equal checksums: the slowest press to show"
    yield limited(work, "ticks", players.slowest_press, 3)
    yield limited("The same: the longest that one tick stays on the screen", "frames", players.longest_still, 2)
    yield limited("The same: a player's traffic, both ways", "kB a second", traffic, 5)
    _, traffic = play(minutes / 5, pointing=True)
    yield limited("That traffic while both players' pointers never rest", "kB a second", traffic, 5)
