from dataclasses import dataclass

import pytest

from engine import (
    Binding,
    Controls,
    Game,
    Grid,
    Health,
    Mode,
    Phase,
    PlayfieldError,
    Plugin,
    Solution,
    lose_life,
    quit_game,
    restart_game,
    save_game,
    start,
)
from engine.loader.choices import choose
from engine.loader.discovery import installed_games
from engine.replay import Replay, Writer, verify
from engine.userdata import Scores
from engine.userdata.home import scores_path

GAMES = installed_games()


def labels(shell):
    return [row.label for row in shell.page.rows]


def table():
    (scores := Scores(scores_path())).load()
    return [entry.score for entries in scores.tables.values() for entry in entries]


def fire(shell, seconds):
    shell.press("space")
    shell.wait(seconds).release("space")
    return shell


@pytest.mark.parametrize(("game", "mode"), [(game.name, mode.name) for game in GAMES for mode in game.modes])
def test_every_mode_is_kept_on_leaving_and_the_menu_offers_it_first(playing, player, game, mode):
    first = playing(game, mode=mode).tap("space").wait(0.3)
    before = first.sim.checksum()
    first.shut_down()
    second = player(GAMES)
    assert second.page.rows[second.page.selected].label == "Continue"
    assert second.tap("enter").wait(0.2).sim.checksum() == before


def test_it_goes_on_as_the_same_run_with_one_entry_and_one_replay(playing, player, tmp_path):
    fire(playing(), 3).shut_down()
    (earlier,), kept = table(), []
    second = player(GAMES, keep=kept.append).tap("enter")
    second.press("left"), fire(second, 4)
    score, ticks = second.sim.score, second.sim.tick
    second.shut_down()
    assert (table(), score > earlier) == ([score], True)
    list((writer := Writer(kept[0])).steps())
    (tmp_path / "a.replay").write_bytes(writer.content)
    replay = Replay(tmp_path / "a.replay")
    assert (replay.header.ticks, replay.opening, list(verify(replay))[-1]) == (ticks, b"", 1)


def test_a_killed_program_loses_under_half_a_minute(playing, player):
    killed = playing("maze", mode="realtime").wait(29)
    assert 0 < player(GAMES).tap("enter").sim.tick < killed.sim.tick


def test_a_kill_cannot_take_a_death_back(playing, player):
    killed = playing().wait(1)
    while killed.sim.lives == 3:
        killed.wait(0.5)
    assert player(GAMES).tap("enter").sim.lives == 2


def test_a_save_that_is_continued_twice_sets_no_score_the_second_time(playing, player, home):
    fire(playing(), 2).shut_down()
    (path,) = home.glob("saves/*.save")
    copy = path.read_bytes()
    player(GAMES).tap("enter").shut_down()
    path.write_bytes(copy)
    second, before = player(GAMES).tap("enter"), table()
    assert "do not count" in second.view().notice
    second.press("left")
    assert fire(second, 5).sim.score > before[0]
    second.shut_down()
    assert table() == before


def test_starting_anew_asks_first_and_an_ended_game_is_not_offered(playing, player, home):
    playing("snake").tap("right").wait(0.5).shut_down()
    second = playing("snake")
    assert (second.page.title, second.sim) == ("Replace the kept game?", None)
    assert second.choose("Continue").sim.tick == 30
    second.tap("up").wait(12)
    assert (second.sim.status, "Continue" in labels(player(GAMES))) == ("lost", False)


def test_a_kept_game_that_cannot_open_says_why_and_is_never_destroyed(playing, player, home):
    playing().wait(0.1).shut_down()
    (path,) = home.glob("saves/*.save")
    path.write_bytes(b"torn")
    assert "damaged" in player(GAMES).tap("enter").view().notice
    playing().choose("Start a new game").wait(0.1).shut_down()
    assert [each.read_bytes() for each in home.glob("saves/*unopened*")] == [b"torn"]


def test_undo_and_retry_reach_back_past_a_continue(playing, player):
    first = playing("maze")
    opening, steps = first.sim.checksum(), first.sim.world[Solution].steps
    first.tap(" ".join(steps[:2])).shut_down()
    second = player(GAMES).tap("enter backspace y")
    assert second.sim.tick == 1
    assert second.tap("r r").sim.checksum() == opening


@dataclass
class Unlocks:
    gold: int = 0


plugin = Plugin("mine")
plugin.saved(Unlocks())


@plugin.system(Phase.INPUT)
def work(world):
    pressed = world[Controls].pressed
    world[Unlocks].gold += "dig" in pressed
    for action, do in {"save": save_game, "quit": quit_game, "anew": restart_game}.items():
        if action in pressed:
            do(world)
    if "die" in pressed:
        lose_life(world)


KEYS = [
    Binding(action, key, action) for action, key in zip(("dig", "save", "quit", "anew", "die"), "pmqrx", strict=True)
]
MODES = [Mode(name, plugins=[plugin], grid=Grid(9, 9, 8, 8), bindings=KEYS, rewind=False) for name in "ab"]
MINE = Game("mine/..", title="Deep Mine", menu=False, modes=MODES)


def dig(shell, keys):
    for key in keys.split():
        shell.tap(key).wait(0.05)
    return shell


def test_a_game_with_no_menu_shows_no_page_of_ours_but_the_pause_page(player):
    shell = dig(player(MINE), "p p m backspace")
    assert (shell.title, shell.page, shell.sim.world[Unlocks].gold, shell.sim.tick) == ("Deep Mine", None, 2, 12)
    assert {"Restart", "Settings", "Quit"} <= set(labels(shell.tap("escape")))
    assert (dig(shell.tap("escape"), "x").wait(2).page, shell.sim.status) == (None, "lost")
    assert (dig(shell, "space").sim.status, shell.sim.world[Unlocks].gold) == ("playing", 2)


def test_a_game_can_save_restart_and_quit_by_itself(player):
    dig(player(MINE), "p m p")
    shell = player(MINE)
    assert (shell.sim.tick, shell.sim.world[Unlocks].gold) == (4, 1)
    assert (dig(shell, "p r").sim.tick < 4, dig(shell, "q").closed) == (True, True)
    assert player(MINE).sim.world[Unlocks].gold == 2


def test_a_continued_run_takes_up_what_another_mode_has_saved_since_and_its_replay_holds(player, tmp_path):
    dig(player(MINE), "p q"), dig(player(choose(MINE, mode="b")), "p p q")
    dig(player(MINE, keep=(kept := []).append), "p q")
    assert player(choose(MINE, mode="b")).sim.world[Unlocks].gold == 4
    list((writer := Writer(kept[0])).steps())
    (tmp_path / "a.replay").write_bytes(writer.content)
    assert (writer.shortfall, list(verify(Replay(tmp_path / "a.replay"), game=MINE))[-1]) == ("", 1)


def test_a_test_gives_the_opening_value_and_never_reads_or_writes_the_players(player, home):
    dig(player(MINE), "p q")
    before = {path: path.read_bytes() for path in home.glob("saves/*")}
    assert start(MINE).world[Unlocks].gold == 0
    (sim := start(MINE, saved=[Unlocks(5)])).step("dig", "save")
    assert (sim.world[Unlocks].gold, {path: path.read_bytes() for path in home.glob("saves/*")}) == (6, before)
    with pytest.raises(PlayfieldError, match="does not declare this Health"):
        start(MINE, saved=[Health(1)])
