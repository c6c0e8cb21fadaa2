from dataclasses import dataclass, replace

import pytest

import engine
from engine import Game, PlayfieldError, setting
from engine.gym import parallel_env
from engine.loader.choices import choose
from engine.testing import check_determinism, picture
from games.snake import DUEL
from tests.games.snake.scenes import look, notices, quick, readout


def test_a_setup_is_made_for_any_of_a_modes_counts_and_back():
    two = choose("snake", mode="duel")
    four = two.with_players(4)
    assert (two.mode.players, four.mode.players, four.mode.player_counts) == (2, 4, range(2, 5))
    assert four.with_players(2).mode is replace(four, settings={}).mode is two.mode
    assert choose("snake").with_players(1).mode.player_counts == range(1, 2)
    for setup, count in (two, 5), (two, 1), (two, True), (choose("snake"), 2):
        with pytest.raises(PlayfieldError, match=f"cannot have {count} players"):
            setup.with_players(count)


def test_fewer_players_than_the_mode_declares_leave_out_the_others_keys():
    @dataclass(frozen=True)
    class Settings(DUEL.settings):
        players: int = setting(2, "", between=(1, 2))

    alone = choose(Game("few", modes=[replace(DUEL, settings=Settings)]), settings={"players": 1})
    assert {each.player for each in alone.mode.bindings} == {1}
    assert {each.player for each in alone.with_players(2).mode.bindings} == {1, 2}


def test_a_setting_that_disagrees_with_its_mode_is_refused():
    with pytest.raises(PlayfieldError, match="chooses how many play"):
        Game("odd", modes=[replace(DUEL, players=3)])


def test_a_level_file_can_choose_the_players(tmp_path):
    (path := tmp_path / "three.toml").write_text(
        'game="snake"\nmode="duel"\nmap=">.>.>."\n[settings]\nplayers=3', "utf-8"
    )
    assert engine.start("snake", level=path).scores == (0, 0, 0)


def test_four_snakes_look_different_without_colour():
    sim = engine.start("snake", "duel", seed=0, settings={"players": 4})
    assert len({look(sim, head).tiles for head in sim.find("head")}) == 4


def test_a_snake_that_crashes_leaves_the_lawn_and_the_others_miss_no_move():
    sim = quick("duel", "...o>\n.....\no>...\n.....\no>...", players=3)
    sim.step("3:up")
    assert (sim.text(), readout(sim, "Rounds")) == (picture(".....\n.....\n.o>..\n.^...\n.o..."), "0-0-0")
    sim.step(ticks=3)
    assert (readout(sim, "Rounds"), sim.scores) == ("0-0-1", (0, 0, 200))


def test_crashes_of_different_kinds_on_one_move_all_count():
    sim = quick("duel", "o>.<o\n.....\n...o>", players=3)
    sim.step("hurry")
    assert notices(sim) == ["Heads met. A draw"]


def test_four_bots_finish_a_duel_which_saves_and_rolls_back(tmp_path):
    settings = {"players": 4, "ticks_per_move": 1, "rounds": 1}
    sim = engine.start("snake", "duel", seed=1, settings=settings)
    sim.autoplay(20)
    sim.save(tmp_path / "four.save")
    for each in sim, (twin := engine.load_game(tmp_path / "four.save")):
        each.autoplay(1000)
    assert (sim.status, len(twin.scores), twin.checksum()) == ("won", 4, sim.checksum())
    check_determinism("snake", "duel", ticks=60, settings=settings)


def test_agents_get_a_seat_each():
    env = parallel_env("snake", mode="duel", settings={"players": 3})
    assert list(env.reset(seed=0)[0]) == ["player_1", "player_2", "player_3"]
