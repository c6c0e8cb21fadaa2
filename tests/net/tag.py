"""A tiny game for two or three, whose keys score, sound and win."""

from dataclasses import replace
from itertools import count

from engine import (
    Binding,
    Box,
    Clock,
    Controls,
    Game,
    Grid,
    Input,
    LifeStarted,
    Mode,
    Phase,
    Player,
    Plugin,
    Position,
    award,
    end_game,
    play_sound,
)
from engine.loader.choices import choose
from engine.net.headless import play_frame
from engine.net.simulated import FRAME, Network

plugin = Plugin("tag")
plugin.sound("beep", "square 440 20ms")


@plugin.on(LifeStarted)
def line_up(world, _):
    for number in range(1, world[Controls].players + 1):
        world.spawn(Player(number), Position(20 * number, 40), Box(4, 4))


@plugin.system(Phase.THINK)
def run_about(world):
    for _, (player, at) in world.query(Player, Position):
        controls = world[Controls].of(player.number)
        at.x += controls.axis("left", "right")
        for _ in range(controls.pressed.count("beep")):
            play_sound(world, "beep")
            award(world, world.random.between(1, 1), player.number)
        if "win" in controls.pressed:
            end_game(world, "Done", player.number)


def wander(world, player):
    return Input(held=(("left", "right")[(world[Clock].tick // 7 + player) % 2],))


KEYS = [Binding(action, key, action) for action, key in [("left", "a"), ("right", "d"), ("beep", "space"), ("win", "")]]
TAG = Mode("tag", plugins=[plugin], grid=Grid(10, 10, 8, 8), players=2, bindings=KEYS, bot=wander)
TAG = replace(TAG, axes=[("left", "right"), ("beep",)])
GAME = Game("tag", modes=[TAG, replace(TAG, name="turns", turn_based=True), replace(TAG, name="three", players=3)])


def variant(**fields):
    """A Game is known by the file that makes it, so this one differs in nothing but those fields."""
    return Game("tag", modes=[replace(TAG, **fields)])


def out_of_time():
    """The stopwatch of a machine so slow that a second has passed at every look."""
    return count().__next__


class Table:
    """A match of two in which the test presses the keys."""

    def __init__(self, delay=0.075, jitter=0.015, mode="tag", *, is_slow=False):
        self.network, self.setup, self.keys = Network(delay, jitter), choose(GAME, mode=mode, seed=1), {}
        self.clients = [self.network.client("host", self.setup, hosts=True)]
        self.wait(1).join("guest")
        for client in self.clients if is_slow else ():
            client.stopwatch = out_of_time()
        self.clients[0].start(), self.wait(2.5)

    def join(self, token):
        self.clients.append(self.network.client(token, self.setup))
        self.wait(1.5)
        return self.clients[-1]

    def wait(self, seconds, asleep=()):
        for _ in range(round(seconds / FRAME)):
            self.network.advance()
            for client in (each for each in self.clients if each not in asleep):
                play_frame(client, FRAME, None, lambda _, client=client: (self.keys.pop(client, Input()),))
        return self
