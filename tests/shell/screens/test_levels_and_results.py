from dataclasses import dataclass

import pytest

from engine import (
    Binding,
    Controls,
    Flow,
    Game,
    Grid,
    GridCell,
    Level,
    LevelStarted,
    Mode,
    Phase,
    Player,
    Plugin,
    Solution,
    clear_level,
    lose_life,
)
from engine.loader.discovery import count_as_installed
from engine.render.compose import compose
from engine.render.view import PAGER
from engine.terminal.canvas import Style
from engine.terminal.compose import compose as compose_text

plugin = Plugin("errand")
plugin.prefab("player", Player(), GridCell())
plugin.symbol("P", "player")


@dataclass
class Bag:
    gems: int = 0


@plugin.on(LevelStarted)
def empty_the_bag(world, _):
    world.set(Bag())


@plugin.system(Phase.THINK)
def obey(world):
    pressed = world[Controls].pressed
    world[Bag].gems += "gem" in pressed
    if "win" in pressed:
        clear_level(world)
    if "lose" in pressed:
        lose_life(world, "You gave up.")


plugin.resource(Bag())
plugin.readout("Gems", result=True)(lambda world: (world[Bag].gems, 12))


def errands(count=25, **fields):
    levels = [
        Level(f"Errand {each}", rows=("P" + "." * each * 4,), solution=("gem", "win")) for each in range(1, count + 1)
    ]
    bindings = [Binding("gem", "g", "Gem"), Binding("win", "w", "Win"), Binding("lose", "l", "Lose")]
    fields = {"turn_based": True, "view": (8, 1), "flow": Flow(checkpoints=True), "bindings": bindings} | fields
    game = Game("errands", modes=[Mode("only", plugins=[plugin], grid=Grid(8, 1, 8, 8), levels=levels, **fields)])
    count_as_installed([game])
    return game


GAME = errands()


def end(shell, keys):
    return shell.tap(f"{keys} enter").page


def test_clearing_shows_turns_against_par_and_tallies_and_the_best_of_each_is_kept(player):
    shell = player(GAME).choose("Play", "Start")
    assert [(each.label, each.value) for each in shell.view().records] == [("Par", 2)]
    assert end(shell, "g " * 10 + "w").text == ("Turns 11, par 2", "Gems 10/12")
    assert end(shell.tap("r"), "g " * 9 + "w").text == ("Turns 10, par 2", "Gems 9/12 (best 10/12)")
    assert end(shell.tap("r"), "g g backspace enter w").text[0] == "Turns 2, par 2 ★"
    assert end(shell.tap("enter"), "g g w").text[0] == "Turns 3, par 2"
    tiles = [(row.detail, row.lines) for row in player(GAME).choose("Levels").page.rows[:3]]
    assert tiles == [("★", ("2/2", "10/12")), ("✓", ("3/2", "2/12")), ("", ("par 2",))]


def test_in_real_time_the_time_takes_the_place_of_turns(player):
    shell = player(errands(turn_based=False)).choose("Play", "Start").wait(1.5).tap("w").wait(0.1)
    assert end(shell, "").text == ("Time 1.5 s", "Gems 0/12")


def test_play_goes_on_at_the_first_unsolved_level_and_the_grid_starts_any(player):
    shell = player(GAME).choose("Levels").tap("down right enter enter")
    assert shell.sim.level == 9
    end(shell, "w")
    shell = player(GAME).choose("Play", "Start", "Start a new game")
    assert shell.sim.level == 1
    end(shell, "w")
    assert player(GAME).choose("Play", "Start", "Start a new game").sim.level == 2


def test_the_preview_does_not_give_an_unsolved_puzzle_away(menu):
    shell = menu("maze").choose("Maze", "Turns", "Play", "Start")
    shell.tap(" ".join(shell.sim.world[Solution].steps).replace("wait", "space")).tap("enter escape")
    assert shell.view().frame == shell.wait(2).view().frame


def test_a_loss_has_the_words_of_a_retry(player):
    page = end(player(GAME).choose("Play", "Start"), "l")
    assert (page.title, page.text, page.rows[0].label, page.aside) == (
        "Not this time",
        ("You gave up.",),
        "Try again",
        True,
    )


@pytest.mark.parametrize("turn_based", [True, False])
def test_tab_or_a_spare_button_shows_the_whole_level_and_spends_no_turn(player, turn_based):
    shell = player(errands(turn_based=turn_based)).choose("Levels", "20")
    assert ("Whole level", "Tab") in shell.page.keys
    assert shell.tap("enter").view().frame.size == (64, 8)
    assert shell.tap("tab").wait(1).view().frame.size == (81 * 8, 8)
    assert "needs a terminal" not in compose_text(shell.view(), Style(), 80, 24).text()
    assert (shell.tap("g").view().frame.size, shell.sim.tick) == ((64, 8), 0)
    shell.press_button("b")
    assert shell.view().overview


FRONT_ENDS = {
    "80x24": lambda view: compose_text(view, Style(), 80, 24).buttons,
    "48x16": lambda view: compose_text(view, Style(), 48, 16).buttons,
    "smallest window": lambda view: compose(view, 340, 284, fit=True).buttons,
}


def reached_by_mouse(shell, buttons_of):
    """The rows that have a button on some leaf, and how many leaves there are."""
    leaves = []
    while (rows := {each.row for each in buttons_of(shell.view())}) not in leaves:
        leaves.append(rows)
        for pager in [each for each in buttons_of(shell.view()) if each.row == PAGER][1:]:
            shell.hover(pager.row)
            shell.click(pager.row, pager.step)
    return set().union(*leaves) - {PAGER}, len(leaves)


@pytest.mark.parametrize("front_end", FRONT_ENDS)
@pytest.mark.parametrize("count", [25, 150])
def test_the_mouse_reaches_every_level_and_25_show_at_once(player, front_end, count):
    shell = player(game := errands(count)).choose("Play", "Start")
    end(shell, "w")
    rows, leaves = reached_by_mouse(player(game).choose("Levels"), FRONT_ENDS[front_end])
    assert rows == set(range(count + 1))
    assert (leaves == 1) == (count == 25 and front_end != "48x16")


@pytest.mark.parametrize("front_end", FRONT_ENDS)
@pytest.mark.parametrize("count", [8, 30])
def test_the_mouse_reaches_every_mode_and_8_show_at_once(player, front_end, count):
    modes = [
        Mode(f"mode {each}", summary="Some words. " * 5, plugins=[], grid=Grid(5, 5, 8, 8)) for each in range(count)
    ]
    rows, leaves = reached_by_mouse(player([Game("many", modes=modes)]).tap("enter"), FRONT_ENDS[front_end])
    assert rows == set(range(count + 2))
    assert (leaves == 1) == (count == 8 and front_end != "48x16")
