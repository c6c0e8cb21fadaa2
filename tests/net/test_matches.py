"""Whole matches in simulated time."""

from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import (
    Binding,
    Box,
    Clock,
    Controls,
    Flow,
    Game,
    Grid,
    Input,
    Level,
    LifeStarted,
    Mode,
    Phase,
    Player,
    PlayfieldError,
    Plugin,
    Position,
    World,
    award,
    end_game,
    play_sound,
)
from engine.loader.choices import choose
from engine.loader.discovery import installed_games
from engine.net import messages as said
from engine.net.headless import play_frame
from engine.net.rehearsal import rehearse
from engine.net.simulated import CODE, FRAME, Network
from engine.testing import check_online

EXAMPLES = Path(__file__).parents[2] / "examples"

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


class Table:
    """A match of two in which the test presses the keys."""

    def __init__(self, delay=0.075, jitter=0.015, mode="tag"):
        self.network, self.setup, self.keys = Network(delay, jitter), choose(GAME, mode=mode, seed=1), {}
        self.clients = [self.network.client("host", self.setup, hosts=True)]
        self.wait(1).join("guest"), self.clients[0].start(), self.wait(3)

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


SHIPPED = [(game, mode.name) for game in installed_games() for mode in game.modes if mode.players > 1]


@pytest.mark.parametrize(
    ("game", "mode"), [*SHIPPED, (EXAMPLES / "tennis", None)], ids=lambda it: getattr(it, "name", it)
)
def test_every_shipped_mode_for_two_plays_online(game, mode):
    check_online(game, mode, ticks=150)


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.sampled_from(["tag", "turns", "three"]), st.floats(0, 0.2), st.floats(0, 0.08))
def test_every_client_ends_with_the_local_runs_checksum_through_stalls_drops_and_late_joins(seed, mode, delay, jitter):
    dice, setup, late = World(seed=seed).random, choose(GAME, mode=mode, seed=seed), count()

    def mischief(network, clients):
        wire = network.wires[dice.choice(list(network.wires)[1:])]
        if dice.chance(0.004):
            wire.stalled_until = network.now + dice.uniform(0, 7)
        elif dice.chance(0.003):
            wire.close()
        elif dice.chance(0.003) and len(clients) < 5:
            clients.append(network.client(f"late {next(late)}", setup))

    ticks = 40 if mode == "turns" else 500
    host, *others = rehearse(setup, Network(delay, jitter, seed), ticks, mischief)
    assert host.driver.confirmed.tick == ticks
    assert all(each.driver.confirmed.tick >= ticks for each in others)


def test_a_game_that_does_not_repeat_itself_is_stopped_and_named():
    mod, counter = Plugin("global"), count()
    mod.system(Phase.THINK)(lambda world: award(world, next(counter)))
    with pytest.raises(PlayfieldError, match="games differ at tick 60"):
        check_online(GAME, mods=[mod])


def test_a_press_shows_within_three_ticks_counts_once_and_sounds_once_for_everyone():
    table = Table()
    heard = {client: [] for client in table.clients}
    for client, sounds in heard.items():
        client.driver.take_cues = lambda take=client.driver.take_cues, sounds=sounds: sounds.extend(take()[0])
    guest = table.clients[1]
    for presses in range(1, 6):
        table.keys[guest] = Input(("beep",))
        assert table.wait(3 * FRAME).clients[1].driver.sim.scores == (0, presses)
        table.keys[table.clients[0]] = Input(("left",))
        table.wait(0.05 * presses)
    table.wait(1)
    assert [(it.driver.confirmed.scores, len(heard[it])) for it in table.clients] == [((0, 5), 5)] * 2


def test_presses_that_a_stall_has_held_up_all_count():
    table = Table()
    table.network.wires["guest"].stalled_until = table.network.now + 0.6
    for _ in range(3):
        table.keys[table.clients[1]] = Input(("beep",))
        table.wait(0.1)
    assert table.wait(1).clients[0].driver.confirmed.scores == (0, 3)


def test_an_ending_counts_only_once_it_is_confirmed():
    table = Table(delay=0.2)
    host, guest = table.clients
    table.keys[guest] = Input(("win",))
    table.wait(0.1).keys[host] = Input(("win",))
    assert (table.wait(0.1).clients[0].driver.sim.winner, host.driver.confirmed.winner) == (1, None)
    assert [each.driver.sim.winner for each in table.wait(1).clients] == [2, 2]


def test_the_bot_takes_the_seat_of_a_hidden_tab_and_gives_it_back():
    table = Table()
    host, guest = table.clients
    assert table.wait(12, asleep=[guest]).clients[0].driver.bots == {2}
    table.wait(3)
    assert (host.driver.bots, guest.seat, guest.driver.recording.first_tick > 600) == (set(), 2, True)


def test_a_dropped_player_gets_the_same_seat_back_even_from_a_stand_in_and_others_watch():
    table = Table()
    table.clients.pop().leave()
    assert table.wait(1).clients[0].driver.bots == {2}
    assert [table.join(token).seat for token in ("stand-in", "watcher", "guest")] == [2, None, 2]
    assert [each.seat for each in table.clients] == [1, None, None, 2]


def test_the_match_outlives_its_host_and_the_next_player_can_call_a_rematch():
    table = Table()
    table.clients.pop(0).leave()
    (guest,) = table.wait(1).clients
    assert (guest.is_host, guest.driver.bots) == (True, {1})
    guest.start()
    assert (table.wait(3).clients[0].driver.round, guest.seat, guest.driver.bots) == (2, 1, {2})


def test_only_the_host_starts_or_removes_and_who_is_removed_stays_out():
    table = Table()
    host, guest = table.clients
    guest.start(), guest.remove(host.members[0].member)
    assert (table.wait(1).clients[0].driver.round, host.trouble) == (1, "")
    host.remove(host.members[1].member)
    assert ["removed you" in each.trouble for each in (table.wait(1).clients[1], table.join("guest"))] == [True] * 2


@pytest.mark.parametrize(
    ("own", "words"),
    [
        (lambda setup: choose("snake", mode="duel"), "plays 'tag', which you do not have"),
        (lambda setup: replace(setup, mods=(Plugin("extra"),)), "host plays without the mod extra"),
        (lambda setup: choose(Game("tag", modes=[replace(TAG, levels=[Level("a")])])), "version of the levels of tag"),
        (lambda setup: choose(Game("tag", modes=[replace(TAG, flow=Flow(lives=2))])), "starts otherwise"),
    ],
)
def test_other_rules_are_refused_by_name_before_a_seat_is_taken(own, words):
    table = Table()
    table.setup = own(table.setup)
    assert words in table.join("other").trouble
    assert len(table.clients[0].members) == 2


def test_a_wrong_link_and_a_full_match_get_a_plain_message():
    table = Table(delay=0)
    table.clients += [table.network.client(f"{each}", table.setup) for each in range(15)]
    assert "match is full" in table.wait(0.2).clients[-1].trouble
    table.network.relay.matches.clear()
    assert "no match at this link" in table.join("lost").trouble


CHANGE = said.encode(said.Change(1, 0, said.SentInput(("beep",))))


@pytest.mark.parametrize(
    "abuse",
    [
        [b"\xc1junk"],
        ["text"],
        [CHANGE] * 2000,
        [CHANGE.replace(b"beep", b"1:up")],
        [said.encode(said.State(1, 0, b"x"))],
    ],
    ids=["junk", "text", "a flood", "another seat", "an unasked state"],
)
def test_a_client_that_breaks_the_rules_is_dropped_and_harms_no_match(abuse):
    table, closed = Table(mode="three"), []
    rogue = table.network.relay.connect(CODE, lambda _: None, lambda: closed.append(True))
    for content in [said.encode(said.Hello(said.PROTOCOL, "rogue")), said.encode(said.Ready()), *abuse]:
        rogue.receive(content)
    host, guest = table.wait(2).clients
    assert (closed, host.trouble, guest.diverged_at, host.driver.confirmed.scores[:2]) == ([True], "", None, (0, 0))


@settings(max_examples=100)
@given(
    st.lists(st.tuples(st.integers(0, 8), st.lists(st.none() | st.integers(-1, 5) | st.binary(max_size=2), max_size=3)))
)
def test_no_message_makes_the_relay_raise(messages):
    (network := Network(0, 0)).client("host", choose(GAME), hosts=True)
    rogue = network.relay.connect(CODE, lambda content: said.decode_from_relay(content), lambda: None)
    rogue.receive(said.encode(said.Hello(said.PROTOCOL, "rogue", said.Offer(b"", 2, 60, False))))
    for tag, fields in [(1, []), *messages]:
        rogue.receive(said.encode([tag, *fields]))
        network.advance()
    assert len(network.relay.matches) == 1
