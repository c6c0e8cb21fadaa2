import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

import engine
from engine import Game, Grid, Level, Mode, Plugin, Progress, Solution, award, lose_life
from engine.loader.choices import choose
from engine.loader.discovery import count_as_installed, installed_game
from engine.userdata import Scores, Table

FIXTURE = Path(__file__).parents[2] / "fixtures" / "home-format-1"


def lose_with(shell, points, seconds=2):
    shell.wait(0.2).sim.world[Progress].lives = 1
    award(shell.sim.world, points)
    lose_life(shell.sim.world)
    return shell.wait(seconds)


def kept(home):
    scores = Scores(home / "scores.db")
    scores.load()
    return {table: [(each.initials, each.score) for each in entries] for table, entries in scores.tables.items()}


def settings(home, text):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(text, "utf-8")


def test_a_high_score_is_signed_and_shows_in_the_next_runs_menu(playing, menu):
    shell = lose_with(playing(difficulty="hard"), 500)
    assert shell.page.title == "Best score!"
    assert shell.tap("m q x backspace r z enter").page.title == "Game over"
    assert menu().page.scores == ()
    assert menu().tap("enter enter").select("Difficulty").tap("right").page.scores == (("1. MQR", "500"),)


def test_it_is_kept_before_it_is_signed_and_under_the_last_initials(playing, home):
    lose_with(playing(), 500).tap("up right down enter")
    lose_with(playing(), 600)
    assert kept(home) == {Table("centipede", "arcade", "normal"): [("B-A", 600), ("B-A", 500)]}


@pytest.mark.parametrize(
    "options", [{"mods": [Plugin("any")]}, {"settings": {"creatures": False}}, {"level": Level(rows=("m.", "A."))}]
)
def test_a_changed_game_sets_none(playing, home, options):
    assert (lose_with(playing(**options), 500).page.title, kept(home)) == ("Game over", {})


ARCADE, MAZE = Table("centipede", "arcade", "normal"), Table("maze", "turns", "normal")


def scoring(shell, points):
    award(shell.sim.world, points)
    return shell.wait(0.1)


def test_going_back_asks_first_and_keeps_the_score_so_far(playing, home):
    shell = scoring(playing(), 300).tap("backspace")
    assert (shell.page.title, shell.sim.tick, kept(home)) == ("Rewind?", 6, {})
    shell.strike("backspace")  # a terminal's repeat is no answer
    assert shell.tap("escape").wait(0.1).sim.tick == 12
    lose_with(shell.tap("backspace enter").wait(0.5), 500)
    assert (shell.page.title, kept(home)) == ("Best score!", {ARCADE: [("AAA", 300)]})
    assert lose_with(shell.tap("enter enter"), 600).page.title == "Best score!"


@pytest.mark.parametrize("keys", ["q q", "q enter", "r r", "p down enter", "p up enter", ""])
def test_a_score_is_kept_once_however_the_game_is_left(playing, home, keys):
    scoring(playing(), 300).tap(keys).shut_down()
    assert kept(home) == {ARCADE: [("AAA", 300)]}


def test_a_game_that_is_made_easier_keeps_the_score_from_before(playing, home):
    scoring(scoring(playing("bricks"), 300).tap("1").wait(0.1), 500).shut_down()
    assert kept(home) == {Table("bricks", "arcade", "normal"): [("AAA", 300)]}


def test_restart_asks_only_when_there_is_something_to_lose(playing):
    assert playing().wait(1).tap("r").sim.tick == 0
    for shell in (
        scoring(playing(), 5),
        playing("snake", level=Level(rows=(">..",)), settings={"wrap": True}).wait(11),
    ):
        assert shell.tap("r").page.title == "Restart this game?"
        assert shell.tap("escape").sim.tick > 0
        assert shell.tap("r r").sim.tick == 0


def solve(shell):
    return shell.tap(" ".join(shell.sim.world[Solution].steps).replace("wait", "space")).wait(3)


def test_a_clean_win_counts_after_one_with_an_undo_and_both_are_recorded(player, home):
    last, recorded = len(installed_game("maze").mode().levels), []
    shell = player(choose("maze", level=last), keep=lambda game: recorded.append(len(game))).tap("enter")
    assert (solve(shell.tap("space backspace enter")).page.title, kept(home)) == ("You win!", {})
    assert solve(shell.tap("enter")).page.title == "Best score!"
    shell.shut_down()
    assert (len(kept(home)[MAZE]), recorded) == (1, [len(installed_game("maze").mode().levels[-1].solution)] * 2)


def test_a_puzzles_score_grows_in_one_entry_and_a_retry_makes_up_for_an_undo(playing, home):
    shell = solve(playing("maze"))
    first = shell.sim.score
    assert kept(home) == {MAZE: [("AAA", first)]}
    solve(shell.tap("enter space backspace enter r"))
    assert shell.sim.score > first
    assert kept(home) == {MAZE: [("AAA", shell.sim.score)]}


def test_options_that_a_game_refuses_are_named_in_the_menu(menu):
    shell = menu().choose("Centipede", "Turns", "Options")
    shell.select("Other bugs").tap("right").select("Centipede's length").tap("left " * 10 + "enter enter")
    assert (shell.sim, "nothing to shoot" in shell.view().notice) == (None, True)


def test_the_menus_bot_sets_none(menu, home):
    menu().tap("enter down right").wait(30)
    assert not home.exists()


def test_a_solved_level_is_remembered_in_the_next_run(playing, menu):
    shell = playing("maze", level=2)
    shell.tap(" ".join(shell.sim.world[Solution].steps).replace("wait", "space"))
    assert [bool(row.detail) for row in menu("maze").choose("Maze", "Turns", "Levels").page.rows[:2]] == [False, True]


def test_damaged_files_are_both_named_and_left_alone_and_the_game_plays(home, player):
    settings(home, "volume = loud")
    (home / "scores.db").write_text("not a database at all" * 9, "utf-8")
    shell = player(choose("centipede"))
    assert all(name in shell.view().notice for name in ("settings.toml", "scores.db"))
    assert "Cannot save" in lose_with(shell.tap("enter m"), 500).view().notice
    assert shell.tap("enter").wait(1).sim.tick == 60
    assert [each.read_text("utf-8")[:6] for each in sorted(home.iterdir())] == ["not a ", "volume"]


def test_a_folder_that_cannot_be_written_is_named_and_survived(playing, home):
    home.write_text("a file where the folder should be", "utf-8")
    shell = lose_with(playing(), 500)
    assert (shell.page.title, "Cannot save to" in shell.view().notice) == ("Game over", True)
    assert "Cannot save to" in shell.tap("m").view().notice


@pytest.mark.posix
def test_a_full_disk_is_named_and_loses_nothing(playing, home):
    import resource

    shutil.copytree(FIXTURE, home)
    shell, limits = playing(), resource.getrlimit(resource.RLIMIT_FSIZE)
    before = {each.name: each.read_bytes() for each in home.iterdir()}
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        notices = lose_with(shell, 999).view().notice, shell.tap("m").view().notice
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert ("scores.db: disk" in notices[0], "settings.toml: File too large" in notices[1]) == (True, True)
    assert {each.name: each.read_bytes() for each in home.iterdir()} == before


def test_volume_mute_and_calm_are_kept(menu):
    shell = menu().select("Settings").tap("enter left left").select("Calm picture").tap("space")
    assert (shell.take_sounds()[1], menu().take_sounds()[1], menu().view().calm) == (0.5, 0.5, True)
    assert (shell.tap("m").take_sounds()[1], menu().take_sounds()[1], menu().tap("m").take_sounds()[1]) == (0, 0, 0.5)


def test_rebound_keys_work_and_show_and_the_arrows_stay(home, playing):
    settings(home, '[keys.Centipede]\nleft = "H"\nfire = ["k", "tab"]\n[keys.centipede.turns]\nleft = "g"')
    shell = playing(mode="classic").tap("h a left space k").wait(0.1)
    assert (shell.sim.cells("player"), len(shell.sim.find("missile"))) == ([(10, 31)], 1)
    assert shell.tap("p").page.keys[:2] == (("Move", "Arrows, W H S D, Mouse"), ("Fire", "K, Tab"))
    assert playing(mode="turns").tap("g h z").sim.cells("player") == [(18, 20)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('fire = "a"', "'a' is bound to both 'left' and 'fire'"),
        ('fire = "spcae"', "Unknown key 'spcae'. Did you mean 'space'"),
        ('fire = "f1"', "cannot bind 'f1'"),
        ("fire = []", "'fire' is left with no key"),
        ('fyre = "k"', "Did you mean 'fire'"),
        ('[keys.centipede.clasic]\nfire = "k"', "Did you mean 'classic'"),
    ],
)
def test_a_clash_or_an_unknown_name_is_told_and_the_usual_keys_hold(home, player, line, message):
    settings(home, f"[keys.centipede]\n{line}")
    view = player(choose("centipede")).view()
    assert (message in view.notice, ("Fire", "Space, Click") in view.page.keys) == (True, True)


def test_keys_for_a_misspelt_game_are_told_in_the_menu(home, menu):
    settings(home, '[keys.centipde]\nfire = "k"')
    assert "Did you mean 'centipede'" in menu().view().notice


def test_a_player_who_is_still_firing_does_not_answer_the_closing_pages(playing):
    shell = playing()
    lose_with(shell, 500, seconds=0)
    for _ in range(20):
        shell.press_button("a")
        shell.wait(0.2).release_button("a")
    assert (shell.page, shell.view().frame.message[0]) == (None, "Game over")
    assert shell.wait(0.5).page.title == "Best score!"


def test_a_copy_of_a_game_sets_none(playing, home):
    assert (lose_with(playing(replace(installed_game("centipede"))), 500).page.title, kept(home)) == ("Game over", {})


def test_one_point_is_not_points(playing):
    assert "1 point" in lose_with(playing(), 1).page.text


def test_the_best_score_shows_in_play_and_the_table_after_signing(playing):
    assert playing().view().records == ()
    lose_with(playing(), 500).tap("a b c enter")
    shell = playing()
    assert [(each.label, each.value) for each in shell.view().records] == [("Best", 500)]
    page = lose_with(shell, 400).tap("z enter").page
    assert (page.scores, page.own_score) == ((("1. ABC", "500"), ("2. Z", "400")), 1)
    assert scoring(shell.tap("enter"), 700).view().records[0].value == 700


def test_the_daily_game_has_the_dates_seed_whatever_is_chosen_and_a_table_of_its_own(menu, home, monkeypatch):
    monkeypatch.setattr("engine.shell.daily.today", lambda: date(2027, 1, 31))
    shell = menu().choose("Centipede", "Arcade").select("Difficulty").tap("right").select("Wave").tap("right")
    start = shell.choose("Daily game", "Start").sim.checksum()
    assert start == engine.start("centipede", seed=20270131).checksum()
    assert lose_with(shell, 500).tap("enter").page.scores_title == "Daily, 2027-01-31"
    assert kept(home) == {ARCADE._replace(daily="2027-01-31"): [("AAA", 500)]}
    assert shell.tap("enter").sim.checksum() == start
    assert shell.tap("q q").page.scores == (("1. AAA", "500"),)
    monkeypatch.setattr("engine.shell.daily.today", lambda: date(2027, 2, 1))
    assert (shell.page.scores, shell.tap("enter enter").sim.seed) == ((), 20270201)
    assert "Daily game" not in menu().choose("Centipede", "Turns").values


def test_a_hidden_score_is_not_ranked(player, home):
    game = Game("quiet", modes=[Mode("only", plugins=[], grid=Grid(5, 5, 8, 8), score="hidden")])
    count_as_installed([game])
    assert (lose_with(player(choose(game)).tap("enter"), 5).page.title, kept(home)) == ("Game over", {})


@pytest.mark.parametrize(("keys", "initials"), [("z", "Z"), ("z o e", "ZOE"), ("up", "BAA"), ("z o backspace", "Z")])
@pytest.mark.parametrize("way_out", ["interrupt", "leave", "shut_down", "view"])  # the last stands for a kill
def test_initials_are_kept_without_enter(playing, home, keys, initials, way_out):
    getattr(lose_with(playing(), 500).tap(keys), way_out)()
    assert kept(home) == {ARCADE: [(initials, 500)]}


def test_a_level_solved_with_a_changed_option_is_said_not_to_count_and_gets_no_star(menu, home):
    notice = "This game sets no record: an option is changed."
    shell = menu("maze").choose("Maze", "Turns", "Options")
    assert "no solved level" in shell.page.text[0]
    assert notice in shell.tap("right enter").choose("Play").page.text
    page = solve(shell.choose("Start")).page
    assert (page.title, notice in page.text, "★" in "".join(page.text), kept(home)) == (
        "Level 1 cleared",
        True,
        False,
        {},
    )
    shell.choose("Back to the menu", "Options", "Reset", "Done", "Play")
    before, after = "".join(shell.page.text), "".join(solve(shell.choose("Start", "Start a new game")).page.text)
    assert ("count" in before + after, "★" in after) == (False, True)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"mods": [Plugin("any")]}, "it has a mod"),
        ({"settings": {"creatures": False}}, "an option is changed"),
        ({"level": Level(rows=("m.", "A."))}, "it is a custom level"),
        ({"game": replace(installed_game("centipede"))}, "it is not installed"),
    ],
)
def test_any_game_that_does_not_count_says_why_before_and_after(player, options, reason):
    shell = player(choose(**{"game": "centipede"} | options))
    assert f"This game sets no record: {reason}." in shell.page.text
    assert f"This game sets no record: {reason}." in lose_with(shell.tap("enter"), 500).page.text


def test_a_mode_that_keeps_nothing_says_nothing_of_counting(player):
    game = Game("quiet", modes=[Mode("only", plugins=[], grid=Grid(5, 5, 8, 8), score="hidden")])
    assert player(choose(game)).page.text == ()
