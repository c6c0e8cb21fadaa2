import zlib

import pytest

from engine import Plugin, award
from engine.game.attempt import Attempt
from engine.input.codec import decode_inputs
from engine.loader.choices import choose
from engine.loader.discovery import installed_game, installed_games
from engine.shell.ranking import why_unranked
from tests.games.challenge_runs import CHALLENGES, run_of

NAME = "Spider season"  # 1,500, 3,000 and 4,500 points in a minute


def finish(shell, points):
    award(shell.wait(0.1).sim.world, points)
    shell.sim.world[Attempt].ticks = 60 * 60
    return shell.wait(5)


def won(menu, name=NAME):
    return menu().choose("Centipede", "Challenges").select(name).screen.item.detail


def started(menu):
    return menu().choose("Centipede", "Challenges", NAME, "Start")


def test_the_closing_page_names_the_medal_and_the_next_and_only_the_best_is_kept(menu):
    assert finish(started(menu), 3100).page.text == ("Silver medal: 3,100 points", "Gold: 4,500 points")
    finish(started(menu), 1600)
    assert won(menu) == "Silver, 3,100 points"
    shell = menu()
    assert shell.select("Centipede").screen.item.detail == "1 medal"
    assert shell.choose("Centipede").select("Challenges").screen.item.detail == "1/8"
    assert not shell.screen.context.scores.tables, "a challenge sets no high score of its mode"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"mods": [Plugin("idle")]}, "it has a mod"),
        ({"seed": 2}, "the seed is changed"),
        ({"difficulty": "easy"}, "the difficulty is changed"),
        ({"settings": {"extra_life_every": 20_000}}, "an option is changed"),
    ],
)
def test_a_changed_run_is_told_so_and_earns_none(menu, player, change, reason):
    shell = player(choose("centipede", level=NAME, **change))
    assert f"This game earns no medal: {reason}." in shell.page.text
    assert (finish(shell.choose("Start"), 5000).page.text, won(menu)) == ((f"No medal: {reason}.",), "")


def test_rewinding_asks_first_and_keeps_only_the_medal_from_before(menu):
    shell = started(menu).wait(0.5)
    award(shell.sim.world, 1500)
    assert shell.wait(0.1).tap("backspace").page.title == "Rewind?"
    assert finish(shell.choose("Rewind").wait(0.5), 5000).page.text == ("No medal: you went back in time.",)
    assert won(menu) == "Bronze, 1,500 points"


def test_a_continued_run_earns_its_medal(menu):
    started(menu).wait(0.2).shut_down()
    finish(menu().choose("Centipede", "Challenges", NAME, "Continue").tap("left"), 4500)
    assert won(menu) == "Gold, 4,500 points"


def test_an_easier_copy_under_the_same_name_keeps_no_medal(menu, player, tmp_path):
    [level] = (each for each in installed_game("centipede").challenges if each.name == NAME)
    with open(level.source, encoding="utf-8") as file:  # noqa: PTH123
        (tmp_path / "easy.toml").write_text(file.read().replace("limit = 60", "limit = 59"), "utf-8")
    shell = finish(player(choose("centipede", level=tmp_path / "easy.toml")).choose("Start"), 5000)
    assert ("Gold medal: 5,000 points" in shell.page.text, won(menu)) == (True, "")


def test_no_person_takes_a_rivals_seat(menu):
    shell = menu("snake").choose("Snake", "Challenges", "Snake pit")
    assert "Player 2" not in shell.values
    assert shell.choose("Start").tap("w a s d up left i j k l").run.driver.bots == {2, 3, 4}


def test_every_challenge_counts_as_it_ships_and_after_continue(player):
    assert not any(why_unranked(choose(game, level=level)) for game, level in CHALLENGES)
    for game, level in CHALLENGES[7::8]:
        shell = player(choose(game, level=level.name)).choose("Start").tap("left")
        shell.advance(0.05)
        assert shell.run.is_for_a_medal, level.name
        shell.shut_down()
        assert player(choose(game, level=level.name)).choose("Continue").run.is_for_a_medal, level.name


@pytest.mark.parametrize("name", ["Clockwork", "Paper round"])
def test_a_stored_gold_run_is_gold_in_the_menu(player, name):
    [(game, level)] = (pair for pair in CHALLENGES if pair[1].name == name)
    shell = player([game]).choose(game.title, "Challenges", name, "Start")
    for given in decode_inputs(zlib.decompress(run_of(game, level).read_bytes()), 20_000):
        shell.screen.session.play(given)
    assert any(line.startswith("Gold medal") for line in shell.wait(4).page.text)
    again = player(installed_games()).choose(game.title, "Challenges")
    assert again.select(name).screen.item.detail.startswith("Gold, ")
    assert not again.screen.context.scores.solved
