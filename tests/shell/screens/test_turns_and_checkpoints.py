import engine
from engine import Level, Solution


def solve(shell):
    return shell.tap(" ".join(shell.sim.world[Solution].steps).replace("wait", "space"))


def player(view):
    return next((each.x, each.y) for each in view.figures if each.art.name == "player")


def test_nothing_moves_until_a_key_and_each_key_is_a_turn(playing):
    shell = playing(mode="turns").wait(1)
    assert (shell.sim.tick, shell.waiting) == (0, True)
    assert shell.tap("x x k space").sim.tick == 3


def test_a_held_key_repeats_its_turn_after_a_moment(playing):
    shell = playing(mode="turns")
    shell.press("space")
    assert shell.wait(0.3).sim.tick == 1
    assert shell.wait(1.05).sim.tick == 9


def test_a_move_glides_in_the_picture_only(playing):
    shell = playing("maze", level=Level(rows=("P..F",)))
    shell.view()
    shell.tap("right").view()
    view = shell.wait(0.05).view()
    assert (player(view.frame), round(player(view.glided)[0])) == ((24, 8), 16)


def test_backspace_undoes_any_number_of_turns_back_to_the_first(playing):
    shell, checksums = playing("maze", level=Level(rows=("P#..G", "#...F"))), []
    for _ in range(70):
        checksums.append(shell.sim.checksum())
        shell.tap("space")
    assert [shell.tap("backspace").sim.checksum() for _ in range(72)] == checksums[::-1] + checksums[:1] * 2


def test_a_loss_can_be_undone_or_retried(playing):
    shell = playing("maze", level=Level(rows=("P.CF",))).tap("right right").wait(2)
    assert [row.label for row in shell.page.rows][:2] == ["Try again", "Undo the last turn"]
    assert (shell.tap("backspace").sim.cells("player"), shell.page) == ([(1, 0)], None)
    assert shell.tap("right").wait(2).tap("enter").sim.cells("player") == [(0, 0)]


def test_a_solved_level_waits_for_enter_and_then_agrees_with_a_headless_run(playing):
    shell, sim = solve(playing("maze")).tap("left").wait(2), engine.start("maze", seed=1)
    assert (shell.page.title, shell.sim.level) == ("Level 1 cleared", 1)
    sim.autoplay(shell.sim.tick)
    assert (shell.tap("enter").sim.level, shell.sim.checksum()) == (2, sim.checksum())


def test_restart_goes_back_to_the_start_of_this_level(playing):
    shell = solve(playing("maze")).tap("enter enter")
    start = shell.sim.checksum()
    assert shell.tap("right right r").sim.checksum() == start


def test_keys_pressed_after_a_loss_do_not_carry_into_the_retry(playing):
    shell = playing("maze", mode="realtime", level=Level(rows=("PCF", "..."))).tap("right").wait(0.1)
    assert shell.tap("down r").wait(0.1).sim.cells("player") == [(0, 0)]


def test_the_menu_remembers_a_solved_level_even_if_undo_helped(menu):
    shell = solve(menu("maze").tap("enter enter enter enter right backspace enter")).tap("r q enter")
    assert [row.detail for row in shell.choose("Levels").page.rows[:2]] == ["★", ""]


def test_a_large_map_scrolls_with_the_player_as_far_as_its_edges(playing):
    shell = playing("maze", level=Level(rows=("P" + "." * 39,)))
    corners = [shell.tap("right " * 10).view().frame.corner[0] // 16 for _ in range(4)]
    assert (corners, shell.view().frame.size) == ([0, 10, 20, 20], (320, 16))


def test_y_plays_undone_turns_again_until_another_turn_is_played(playing):
    shell = playing("maze").tap("right down right")
    three = shell.sim.checksum()
    assert shell.tap("backspace backspace y y y").sim.checksum() == three
    assert shell.tap("backspace backspace space y").sim.tick == 2
