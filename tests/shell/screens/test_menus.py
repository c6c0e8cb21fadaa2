from dataclasses import dataclass

import pytest

from engine import Game, Grid, Input, Mode, Phase, PlayfieldError, Plugin, setting
from engine.loader.discovery import installed_game, installed_games
from engine.userdata.scores import Scores, Table


def test_enter_leads_from_the_menu_through_the_instructions_into_play(menu):
    shell = menu()
    assert (shell.page.title, shell.view().preview) == ("Playfield", True)
    assert list(shell.choose("Centipede", "Arcade").values)[:6] == [
        "Play",
        "Daily game",
        "Difficulty",
        "Wave",
        "Options",
        "Keys",
    ]
    assert ("Move", "Arrows, W A S D, Mouse") in shell.tap("enter").page.keys
    assert shell.wait(1).sim is None
    assert (shell.tap("enter").wait(1).sim.tick, shell.page) == (60, None)


def test_the_chosen_difficulty_and_level_reach_the_game(menu):
    shell = menu().choose("Centipede", "Arcade").tap("down down right down left left")
    assert (shell.values["Difficulty"], shell.values["Wave"]) == ("Hard", "23/24")
    sim = shell.tap("enter enter").sim
    assert (sim.setup.difficulty, sim.level) == ("hard", 23)


def test_a_mode_without_levels_has_no_level_picker(menu):
    shell = menu().choose("Centipede", "Classic")
    assert (shell.page.subtitle, "Wave" in shell.values) == ("Classic", False)


def test_the_options_are_the_modes_settings_and_stay_within_their_limits(menu):
    hits, speed, roam = "Hits to clear a mushroom", "Centipede's speed", "Gun moves up and down"
    shell = menu().choose("Centipede", "Classic").select("Options").tap("enter")
    shell.select(hits).tap("left left right").select(speed).tap("right " * 9).select(roam).tap("space")
    assert [shell.values[name] for name in (hits, speed, roam)] == ["2", "8", "On"]
    assert shell.tap("enter enter enter").sim.setup.settings == {"mushroom_hits": 2, "speed": 8, "roam": True}


def test_an_option_follows_the_difficulty_and_can_be_reset(menu):
    shell = menu().choose("Centipede", "Arcade").tap("down down right").select("Options").tap("enter")
    assert shell.select("Points for an extra life").tap("right").values["Points for an extra life"] == "16,000"
    assert shell.select("Reset").tap("enter").values["Points for an extra life"] == "15,000"


def test_the_mouse_alone_gets_into_a_game(menu):
    shell = menu()
    shell.click(0)
    shell.click(0)
    shell.click(2, -1)
    shell.click(0)
    shell.click(0)
    assert shell.sim.setup.difficulty == "easy"


def test_escape_goes_back_but_only_q_or_quit_ends_the_program(menu):
    shell = menu().tap("enter enter escape escape escape escape")
    assert shell.page.title == "Playfield"
    assert shell.tap("q").closed
    assert shell.tap("enter").wait(1).closed


def test_the_game_beside_the_menu_plays_itself(menu):
    assert menu().wait(5).view().frame.status[0].value > 0


def test_the_menu_opens_on_the_featured_game_and_then_on_the_game_and_mode_last_played(player):
    def selected(shell):
        return shell.page.rows[shell.page.selected].label

    shell = player(installed_games())
    assert selected(shell) == "Centipede"
    shell.choose("Snake", "Endless", "Play", "Start")
    shell = player(installed_games())
    assert (selected(shell), selected(shell.tap("enter"))) == ("Snake", "Endless")


def test_each_mode_is_listed_with_its_summary_and_its_best_score(menu, home):
    Scores(home / "scores.db").add(Table("centipede", "classic", "normal"), 1234, 1, "ABC")
    rows, modes = menu().tap("enter").page.rows, installed_game("centipede").modes
    assert {(row.label, row.note) for row in rows[: len(modes)]} == {(mode.title, mode.summary) for mode in modes}
    assert {row.label: row.detail for row in rows if row.detail} == {"Classic": "Best 1,234", "Challenges": "0/8"}


@dataclass(frozen=True)
class Weather:
    drops: int = setting(5, "How many.", label="Drops a second", when=lambda settings: settings.is_wet)
    is_wet: bool = setting(False, "Whether it rains.", label="Rain")


def test_an_option_has_its_label_and_is_hidden_and_dropped_while_it_has_no_effect(player):
    game = Game("sky", modes=[Mode("only", plugins=[], grid=Grid(5, 5, 8, 8), settings=Weather)])
    shell = player(game).choose("Options")
    assert list(shell.values) == ["Rain", "Reset", "Done"]
    assert list(shell.tap("right").values)[:2] == ["Drops a second", "Rain"]
    assert shell.tap("up right").values["Drops a second"] == "6"  # the selection had stayed on Rain
    assert shell.tap("down right enter enter enter").sim.setup.settings == {}


@pytest.mark.parametrize("mistake", [{"when": True}, {"when": lambda: True}, {"label": 3}])
def test_a_mistaken_label_or_condition_is_refused(mistake):
    with pytest.raises(PlayfieldError, match="setting's"):
        setting(1, "Help.", **mistake)


def test_a_game_that_raises_loses_its_preview_and_not_the_menu(player):
    plugin = Plugin("bad")
    plugin.system(Phase.THINK, every=20)(lambda world: 1 / 0)
    game = Game("bad", modes=[Mode("only", plugins=[plugin], grid=Grid(5, 5, 8, 8), bot=lambda world: Input())])
    view = player([game]).wait(1).view()
    assert (view.page.title, view.frame, "ZeroDivisionError" in view.notice) == ("Playfield", None, True)


def test_a_mode_with_no_summary_of_its_own_shows_its_games(player):
    game = Game("plain", summary="Catch them all.", modes=[Mode("only", plugins=[], grid=Grid(8, 8, 8, 8))])
    assert player(game).page.note == "Catch them all."
