"""Two copies of the program that share the player's folder."""

from engine import Progress, award, lose_life
from engine.loader.choices import choose


def keys_page(menu):
    return menu("snake").choose("Snake", "Levels", "Keys")


def keys(shell):
    return {row.label: row.detail for row in shell.page.rows if row.label in ("Turn left", "Hurry (hold)")}


def test_each_rebinds_a_key_and_both_hold(menu):
    first, second = keys_page(menu).choose("Turn left"), keys_page(menu).choose("Hurry (hold)")
    first.tap("z")
    second.tap("x")
    assert (first.poll(), first.poll()) == (True, False)
    assert keys(first) == keys(second) == keys(keys_page(menu)) == {"Turn left": "Z", "Hurry (hold)": "X"}


def test_a_swap_keeps_what_the_other_bound_while_it_was_asking(menu):
    asking = keys_page(menu).choose("Turn right").tap("space")
    keys_page(menu).choose("Turn left").tap("z")
    assert keys(asking.choose("Swap")) == {"Turn left": "Z", "Hurry (hold)": "D, L"}


def test_a_key_that_the_other_has_just_taken_is_offered_as_a_swap(menu):
    late = keys_page(menu).choose("Hurry (hold)")
    keys_page(menu).choose("Turn left").tap("z")
    assert late.tap("z").page.title == "Swap?"


def test_a_game_follows_new_keys_whether_or_not_it_has_started(menu, playing, player):
    shells = playing("snake").tap("p"), player(choose("snake"))
    keys_page(menu).choose("Hurry (hold)").tap("x")
    for shell in shells:
        shell.poll()
        assert ("Hurry (hold)", "X") in shell.page.keys


def test_muting_in_mid_game_releases_no_key(playing):
    (shell := playing()).press("left")
    shell.tap("m").poll()
    start = shell.wait(0.05).sim.cells("player")
    assert shell.wait(0.3).sim.cells("player") != start


def test_scores_initials_and_sound_are_followed(menu, playing):
    def lose(shell):
        shell.wait(0.2).sim.world[Progress].lives = 1
        award(shell.sim.world, 500)
        lose_life(shell.sim.world)
        return shell.wait(2)

    watching = menu().choose("Centipede", "Arcade")
    lose(playing()).tap("z o e enter m")
    watching.poll()
    assert (watching.page.scores, watching.take_sounds()[1]) == ((("1. ZOE", "500"),), 0)
    signing = lose(watching.choose("Play", "Start")).page
    assert [letter.label for letter in signing.entry] == list("ZOE")
