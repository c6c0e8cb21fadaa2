from engine import Controls


def held_after(shell, *strikes):
    """Each strike is a key and the seconds that pass after it."""
    for key, seconds in strikes:
        shell.strike(key)
        shell.wait(seconds)
    return " ".join(shell.sim.world[Controls].held)


HOLD_LEFT = [("left", 0.05)] * 3
HOLD_FIRE = [("space", 0.4)] + [("space", 0.05)] * 10


def test_a_press_holds_briefly_and_moves_the_gun_about_a_cell(playing):
    shell = playing()
    assert held_after(shell, ("left", 0.5)) == ""
    assert shell.sim.cells("player") == [(14, 29)]


def test_a_repeating_key_stays_held_while_another_takes_over_the_repeats(playing):
    assert held_after(playing(), *HOLD_LEFT, *HOLD_FIRE) == "fire left"
    assert held_after(playing(), *HOLD_FIRE, ("left", 0.4), *HOLD_LEFT) == "fire left"


def test_a_tapped_key_does_not(playing):
    assert held_after(playing(), ("left", 0.05), *HOLD_FIRE) == "fire"


def test_the_opposite_key_ends_a_move_at_once(playing):
    assert held_after(playing(), *HOLD_LEFT, ("right", 0.02)) == "right"


def test_everything_is_released_once_the_keys_stop_coming(playing):
    assert held_after(playing(), *HOLD_LEFT, *HOLD_FIRE, ("space", 0.2)) == ""


def test_quick_presses_of_one_key_each_count(playing):
    shell = playing(mode="classic")
    held_after(shell, ("left", 0), ("left", 0), ("left", 1))
    assert shell.sim.cells("player") == [(9, 31)]


def test_tapping_fire_straight_after_a_move_does_not_prolong_it(playing):
    firing, quiet = playing(), playing()
    held_after(firing, *HOLD_LEFT, *[("space", 0.3)] * 4)
    held_after(quiet, *HOLD_LEFT, ("k", 1.2))
    assert firing.sim.cells("player") == quiet.sim.cells("player")
