from engine import Game, Grid, Input, Mode, Phase, Plugin


def test_enter_leads_from_the_menu_through_the_instructions_into_play(menu):
    shell = menu()
    assert (shell.page.title, shell.view().preview) == ("Playfield", True)
    assert list(shell.tap("enter").values) == ["Play", "Mode", "Difficulty", "Wave", "Options", "Back"]
    assert ("Move", "Arrows, W A S D, Mouse") in shell.tap("enter").page.keys
    assert shell.wait(1).sim is None
    assert (shell.tap("enter").wait(1).sim.tick, shell.page) == (60, None)


def test_the_chosen_difficulty_and_level_reach_the_game(menu):
    shell = menu().tap("enter down down right down left left")
    assert (shell.values["Difficulty"], shell.values["Wave"]) == ("Hard", "23/24")
    sim = shell.tap("enter enter").sim
    assert (sim.setup.difficulty, sim.level) == ("hard", 23)


def test_a_mode_without_levels_has_no_level_picker(menu):
    values = menu().tap("enter down right").values
    assert (values["Mode"], list(values)) == ("Classic", ["Play", "Mode", "Difficulty", "Options", "Back"])


def test_the_options_are_the_modes_settings_and_stay_within_their_limits(menu):
    shell = menu().tap("enter down right").select("Options").tap("enter")
    shell.select("Mushroom hits").tap("left left right").select("Speed").tap("right " * 9).select("Roam").tap("space")
    assert [shell.values[name] for name in ("Mushroom hits", "Speed", "Roam")] == ["2", "8", "On"]
    assert shell.tap("enter enter enter").sim.setup.settings == {"mushroom_hits": 2, "speed": 8, "roam": True}


def test_an_option_follows_the_difficulty_and_can_be_reset(menu):
    shell = menu().tap("enter down down right").select("Options").tap("enter")
    assert shell.select("Extra life every").tap("right").values["Extra life every"] == "16,000"
    assert shell.select("Reset").tap("enter").values["Extra life every"] == "15,000"


def test_the_mouse_alone_gets_into_a_game(menu):
    shell = menu()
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


def test_the_preview_does_not_give_an_unsolved_puzzle_away(menu):
    shell = menu("maze").tap("enter").select("Level").tap("right")
    assert shell.view().frame == shell.wait(2).view().frame


def test_a_game_that_raises_loses_its_preview_and_not_the_menu(player):
    plugin = Plugin("bad")
    plugin.system(Phase.THINK, every=20)(lambda world: 1 / 0)
    game = Game("bad", modes=[Mode("only", plugins=[plugin], grid=Grid(5, 5, 8, 8), bot=lambda world: Input())])
    view = player([game]).wait(1).view()
    assert (view.page.title, view.frame, "ZeroDivisionError" in view.notice) == ("Playfield", None, True)
