"""Whole matches in simulated time."""

from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Flow, Input, Level, Phase, PlayfieldError, Plugin, World, award
from engine.loader.choices import choose
from engine.net import messages as said
from engine.net.online_driver import OnlineDriver
from engine.net.rehearsal import rehearse
from engine.net.simulated import CODE, FRAME, Network
from engine.sim.simulation import Simulation
from engine.testing import check_online
from tests.net.tag import GAME, Table, out_of_time, variant


@settings(max_examples=12, phases=["generate"])  # shrinking a whole match takes minutes
@given(st.integers(0, 10**6), st.sampled_from(["tag", "turns", "three"]), st.floats(0, 0.2), st.floats(0, 0.08))
def test_every_client_ends_with_the_local_runs_checksum_through_stalls_drops_and_late_joins(seed, mode, delay, jitter):
    dice, setup, late = World(seed=seed).random, choose(GAME, mode=mode, seed=seed), count()

    def mischief(network, clients):
        if seed % 2:
            clients[-1].stopwatch = out_of_time()
        client, wire = dice.choice(list(zip(clients, network.wires.values(), strict=True))[1:])
        if dice.chance(0.006):
            wire.stalled_until = network.now + dice.uniform(0, 7)
        elif dice.chance(0.005) and client.setup:  # one who was never let in gives up at once
            wire.close()
        elif dice.chance(0.005) and len(clients) < 5:
            clients.append(network.client(f"late {next(late)}", setup))

    ticks = 40 if mode == "turns" else 300
    host, *others = rehearse(setup, Network(delay, jitter, seed), ticks, mischief)
    assert host.driver.confirmed.tick == ticks
    assert all(each.driver.confirmed.tick >= ticks for each in others)


@pytest.mark.parametrize("is_slow", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_once_the_keys_rest_each_guess_becomes_the_confirmed_game(seed, is_slow):
    table, dice = Table(jitter=0.04, is_slow=is_slow), World(seed=seed).random
    for _ in range(120):
        table.keys[dice.choice(table.clients)] = Input((dice.choice(["left", "beep"]),))
        table.wait(FRAME * dice.between(1, 3))
    guesses = [(it.driver.sim.tick, it.driver.sim.checksum()) for it in table.wait(0.6).clients]
    confirmed, driver = {}, table.clients[0].driver
    driver.on_confirmed = lambda: confirmed.update({driver.confirmed.tick: driver.confirmed.checksum()})
    table.wait(0.6)
    assert guesses == [(tick, confirmed[tick]) for tick, _ in guesses]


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


def frames_until_the_host_sees_a_press(table):
    host, guest = (client.driver for client in table.clients)
    table.keys[table.clients[1]], goal = Input(("beep",)), host.sim.scores[1] + 1
    for frames in range(1, 60):
        table.wait(FRAME)
        assert (host.sim.tick, guest.sim.tick) == (host.guessed, guest.guessed)
        if host.sim.scores[1] == goal:
            return frames
    raise AssertionError("The press never shows.")


def test_a_slow_machine_takes_up_to_five_more_frames_over_a_correction_and_sounds_each_cue_once():
    quick, slow, heard = Table(jitter=0), Table(jitter=0, is_slow=True), []
    driver = slow.clients[0].driver
    driver.take_cues = lambda take=driver.take_cues: heard.extend(take()[0])
    for _ in range(5):
        assert 1 <= frames_until_the_host_sees_a_press(slow) - frames_until_the_host_sees_a_press(quick) <= 5
        quick.wait(0.5), slow.wait(0.5)
    assert (len(heard), driver.confirmed.scores) == (5, (0, 5))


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
        (lambda setup: choose(variant(levels=[Level("a")])), "version of the levels of tag"),
        (lambda setup: choose(variant(flow=Flow(lives=2))), "starts otherwise"),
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
        [said.encode(said.Change(1, 0, said.SentInput(("x" * 60,) * 15)))] * 100,
        [CHANGE.replace(b"beep", b"1:up")],
        [said.encode(said.State(1, 0, b"x"))],
    ],
    ids=["junk", "text", "a flood", "a flood of bytes", "another seat", "an unasked state"],
)
def test_a_client_that_breaks_the_rules_is_dropped_and_harms_no_match(abuse):
    table, closed = Table(mode="three"), []
    rogue = table.network.relay.connect(CODE, lambda _: None, lambda: closed.append(True))
    for content in [said.encode(said.Hello(said.PROTOCOL, "rogue")), said.encode(said.Ready()), *abuse]:
        rogue.receive(content)
    host, guest = table.wait(2).clients
    assert (closed, host.trouble, guest.diverged_at, host.driver.confirmed.scores[:2]) == ([True], "", None, (0, 0))


def test_a_player_who_is_back_before_the_relay_has_noticed_the_drop_gets_the_seat():
    table = Table()
    old, new = table.clients[1], table.join("guest")
    assert (old.seat, new.seat) == (2, None)
    old.leave()
    assert (table.wait(1).clients[0].driver.bots, new.seat) == (set(), 2)


def test_a_seat_in_a_rematch_does_not_upset_the_round_before_it():
    table = Table()
    guest = table.clients[1]
    roster = said.Roster([said.Listed(guest.members[1].member, 3, 0, False)])
    table.network.wires["guest"].receive = lambda: [said.encode(roster)]
    assert (table.wait(0.1).clients[1].trouble, guest.driver.seat) == ("", None)


def test_whoever_joins_a_match_that_has_diverged_is_told():
    table = Table().wait(1)
    table.network.wires["guest"].send(said.encode(said.Checksum(1, 60, "wrong")))
    assert table.wait(0.5).join("late").diverged_at == table.clients[0].diverged_at == 60


def test_quick_turns_do_not_make_the_other_players_flood_the_relay():
    table = Table(delay=0, jitter=0, mode="turns")
    table.clients.pop()
    for _ in range(200):
        table.network.wires["guest"].send(CHANGE), table.network.wires["guest"].send(CHANGE)
        table.wait(FRAME)
    host, sent = table.wait(0.2).clients[0], []
    assert host.driver.confirmed.scores == (0, 400)
    table.network.wires["host"].send = sent.append
    for _ in range(100):
        table.network.wires["guest"].send(CHANGE)
        table.wait(FRAME)
    assert 10 < len(sent) < 30


def test_a_match_that_outgrows_the_relay_is_stopped(monkeypatch):
    table = Table()
    monkeypatch.setattr("engine.net.relay.MOST_STORED", table.network.relay.stored + 100)
    table.keys[table.clients[0]] = Input(("beep",))
    assert [each.trouble for each in table.wait(1.5).clients] == ["The relay is full. Try again later."] * 2


def test_a_slow_player_who_is_asked_twice_for_a_state_may_answer_twice(monkeypatch):
    table, held = Table(), []
    table.clients.pop().leave()
    monkeypatch.setattr("engine.net.match.STATE_EVERY", 0)
    table.clients[0].driver.state = lambda state=table.clients[0].driver.state: held.append(state())
    table.wait(4.5)
    assert len(held) >= 2
    for state in held:
        table.network.wires["host"].send(said.encode(state))
    assert table.wait(0.5).clients[0].trouble == ""


@pytest.mark.parametrize("frames_awake", range(3))
def test_a_slow_machine_that_wakes_shows_the_present_at_once_and_sounds_a_press_once(frames_awake):
    table, heard = Table(jitter=0, is_slow=True), []
    driver = (guest := table.clients[1]).driver
    driver.take_cues = lambda take=driver.take_cues: heard.extend(take()[0])
    table.wait(1, asleep=[guest]).wait(frames_awake * FRAME).keys[guest] = Input(("beep",))
    for _ in range(12):
        table.wait(FRAME)
        assert driver.sim.tick == driver.guessed
    assert (table.wait(2).clients[1].driver.confirmed.scores, len(heard)) == ((0, 1), 1)


def test_a_round_opens_with_the_sounds_and_effects_that_a_local_game_has():
    setup = choose("centipede", mode="team", seed=1)
    started = said.Started(round=1, seed=1, players=2, zero=0, confirmed=0, changes=[], state=b"")
    online, local = OnlineDriver(setup, started, print, float).sim, Simulation(setup)
    assert ([it.name for it in online.heard()], len(online.effects())) == (["wave"], len(local.effects()))
