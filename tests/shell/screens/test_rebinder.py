import pytest

from engine import Binding, Controls, Game, Grid, Mode
from engine.loader.choices import choose
from engine.shell.input.keys import Key

WAYS = ("up", "left", "down", "right")
ARROWS = [Binding(way, way, "Steer") for way in WAYS]
ALONE = [*ARROWS, Binding("spin", "a j", "Spin"), Binding("dash", "d", "Dash"), Binding("fire", "space click", "Fire")]
DUEL = [*ARROWS, *(Binding(f"2:{way}", key, "Steer") for way, key in zip(WAYS, "wasd", strict=True))]
COMMON = {"plugins": [], "grid": Grid(5, 5, 8, 8)}
MODES = [Mode(name, bindings=ALONE, **COMMON) for name in ("one", "other")] + [
    Mode("duel", bindings=DUEL, players=2, **COMMON)
]
GAME = Game("worm", modes=MODES)


@pytest.fixture
def page(player):
    return lambda mode="one": player(choose(GAME, mode=mode)).choose("Change keys")


def keys(shell):
    return {row.label: row.detail for row in shell.page.rows if row.detail}


def held(shell, player=1):
    return list(shell.wait(0.05).sim.world[Controls].of(player).held)


def test_w_a_s_d_is_set_by_pressing_with_swaps_and_holds_at_once_and_in_the_next_run(page):
    shell = page().choose("Steer up").tap("w").choose("Steer down").tap("s").choose("Steer left").tap("a")
    assert shell.page.text == ("A is for Spin.", "After a swap:", "Steer left: A, Left", "Spin: J")
    shell.choose("Swap", "Dash").tap("x").choose("Steer right").tap("d").choose("Done")
    assert ("Steer", "Arrows, W A S D") in shell.page.keys
    shell.choose("Start").press("a")
    assert held(shell) == ["left"]
    assert keys(page("other"))["Steer left"] == "Left, A"
    assert keys(page("duel"))["P1 Steer left"] == "Left"


def test_a_swap_can_be_refused_and_leaves_no_action_without_a_key(page):
    shell = page().choose("Fire").tap("d").choose("Cancel")
    assert (keys(shell)["Fire"], keys(shell)["Dash"]) == ("Space, Click", "D")
    shell.choose("Fire").tap("d").choose("Swap")
    assert (keys(shell)["Fire"], keys(shell)["Dash"]) == ("D, Click", "Space")
    page("duel").choose("P1 Steer up").tap("w").choose("Swap")
    assert [keys(page("duel"))[f"P{each} Steer up"] for each in (1, 2)] == ["W", "Up"]


def test_the_shells_own_keys_are_refused_and_signs_and_shift_are_taken(page, home):
    shell = page().choose("Dash").tap("click f2")
    assert (shell.page.text[-1], home.exists()) == ("F2 does the same thing in every game.", False)
    shell.key_down(Key("lctrl", "lctrl", frozenset({"ctrl"})))
    shell.choose("Spin").key_down(Key("7", "/", frozenset({"shift"})))
    assert [keys(page())[each] for each in ("Dash", "Spin")] == ["Left Ctrl", "/"]


def test_a_button_is_set_with_the_pad_alone_and_does_not_move_when_keys_do(page, player):
    shell = page().choose("Fire").tap("f").select("Spin")
    shell.note_pads(1)
    for button in ("a", "a", "a"):  # listen, press it, and agree to the swap
        shell.press_button(button)
    assert [keys(shell)[each] for each in ("Spin", "Fire")] == ["A, J, Pad A", "F, Click, Pad X"]
    (shell := player(choose(GAME)).tap("enter")).press_button("x")
    assert held(shell) == ["fire"]


def test_the_file_keeps_its_comments_and_reset_overrules_lines_for_the_whole_game(page, home):
    home.mkdir()
    (home / "settings.toml").write_bytes(b'\xef\xbb\xbf# mine\r\n[Keys.Worm]\r\nfire = "k"  # handy\r\n')
    shell = page().choose("Dash").tap("x")
    assert [keys(page())[each] for each in ("Fire", "Dash")] == ["K", "X"]
    shell.choose("Reset")
    assert [keys(page())[each] for each in ("Fire", "Dash")] == ["Space, Click", "D"]
    assert all(each in (home / "settings.toml").read_text("utf-8") for each in ("# mine", "# handy"))


def test_a_key_holds_for_this_run_if_the_file_is_damaged_and_that_is_left_alone(page, home):
    home.mkdir()
    (home / "settings.toml").write_text("volume = loud", "utf-8")
    shell = page().choose("Dash").tap("x")
    assert (keys(shell)["Dash"], "left as it is" in shell.view().notice) == ("X", True)
    assert (home / "settings.toml").read_text("utf-8") == "volume = loud"


@pytest.mark.parametrize(("line", "message"), [('fire = "z"', "Unknown button"), ('fire = "x"', "bound to both")])
def test_a_mistake_among_the_buttons_is_told(page, home, line, message):
    home.mkdir()
    (home / "settings.toml").write_text(f"[buttons.worm]\n{line}", "utf-8")
    assert message in page().view().notice


def test_an_action_that_is_listed_twice_is_changed_as_one(player):
    twice = Mode("only", bindings=[Binding("go", "a", "Go"), Binding("go", "b", "Go")], **COMMON)
    shell = player(choose(Game("twice", modes=[twice]))).choose("Change keys", "Go").tap("c")
    assert (keys(shell), shell.view().notice) == ({"Go": "C"}, "")
