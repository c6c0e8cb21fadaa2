import gc
from pathlib import Path

import pytest

import engine
from engine import Level
from engine.ecs import Snapshot
from engine.replay import Replay, verify

SNAKE = Path(__file__).parents[2] / "fixtures" / "replays" / "snake-format-1.replay"
DOOMED = {"mode": "classic", "level": Level(rows=("....", "A..<"))}
CALM = {"level": Level(rows=(">..",)), "settings": {"wrap": True}}


def rewind(shell, seconds):
    shell.press("backspace")
    if shell.page:  # which asks first
        shell.press("backspace")
    shell.wait(seconds).release("backspace")
    return shell


def test_holding_backspace_goes_back_to_a_real_earlier_moment_and_play_goes_on_from_there(playing):
    shell, sim = rewind(playing().wait(3), 1), engine.start("centipede", seed=1)
    sim.step(ticks=59)
    assert shell.sim.checksum() == sim.checksum()
    assert shell.wait(1).sim.tick == 119


def test_it_goes_back_30_seconds_at_most_and_keeps_snapshots_for_no_more(playing):
    def snapshots():
        gc.collect()
        return sum(isinstance(each, Snapshot) for each in gc.get_objects())

    shell = playing("snake", **CALM).wait(35)
    early = snapshots()
    assert (shell.wait(65).sim.tick, snapshots()) == (6000, early)
    assert rewind(rewind(shell, 10), 10).sim.tick == 4200


def test_it_works_from_the_closing_page_and_where_no_release_comes(playing):
    shell = playing(**DOOMED).wait(3)
    shell.strike("backspace")
    assert (shell.wait(0.25).sim.tick, shell.page) == (0, None)
    assert shell.wait(3).page.title == "Game over"


def test_holding_backspace_repeats_an_undo(playing):
    assert rewind(playing("maze").tap("space " * 20), 1).sim.tick == pytest.approx(9, abs=1)


def test_a_key_at_the_end_saves_a_replay_of_the_game_as_it_finally_went(playing, home):
    shell = rewind(playing(**DOOMED).wait(0.1), 0.1).tap("right").wait(3).tap("v").wait(0.5)
    (saved,) = (home / "replays").iterdir()
    assert (shell.view().notice, shell.page.title) == (f"Saved {saved} (under Replays, in the menu).", "Game over")
    assert list(Replay(saved).moments())[-1].checksum == shell.sim.checksum()
    assert list(verify(Replay(saved)))[-1] == 1


def test_a_replay_that_cannot_be_saved_says_why_and_the_game_goes_on(playing, home):
    home.write_text("a file where the folder should be", "utf-8")
    shell = playing(**DOOMED).wait(3).tap("v").wait(0.5)
    assert "Cannot save" in shell.view().notice
    assert shell.tap("enter").sim.status == "playing"


def test_a_replay_pauses_changes_speed_and_seeks(player):
    shell = player(Replay(SNAKE))

    def tick(shell):
        return round(shell.view().progress * 300)

    assert tick(shell.wait(1)) == 60
    assert tick(shell.tap("up").wait(1)) == 180
    assert tick(shell.tap("space").wait(1).tap("left left")) == 178
    assert tick(shell.tap("space left")) == 0
    assert (tick(shell.tap("9").wait(5)), shell.waiting) == (300, True)
    assert tick(shell.tap("enter")) == 0
    assert shell.tap("q").closed


def test_saving_a_replay_can_be_cancelled_and_is_finished_if_the_program_closes(playing, home):
    shell = playing(**DOOMED).wait(3).tap("v escape").wait(0.5)
    assert (shell.page.rows[0].label, shell.view().progress, list(home.glob("replays/*"))) == ("Try again", None, [])
    shell.tap("v").shut_down()
    (saved,) = (home / "replays").iterdir()
    assert Replay(saved).header.ticks > 0
