from itertools import count

import pytest

MOD = "import random\nfrom engine import *\nfrom games.snake import Apple\nplugin = Plugin('mine')\n"
EACH_TICK = "plugin.system(Phase.THINK)(lambda w: {})"
WORDS = EACH_TICK.format("award(w, len(next(iter({'a', 'bb', 'ccc', 'dddd', 'eeeee'}))))")
HEADINGS = EACH_TICK.format("award(w, w.random.choice(list(set(Heading))).turns)")
GAME = "from engine import *\ngame = Game('mine', modes=[Mode('only', plugins=[], grid=Grid(5, 5, 8, 8))])"


@pytest.mark.parametrize(
    ("name", "content", "code", "message"),
    [
        ("a.toml", 'game = "maze"\nmap = "P.F"\nsolution = "right*2"', 0, "wins in 2 steps"),
        ("a.toml", 'game = "maze"\nmode = "realtime"\nmap = "P.F"\nsolution = ["Right", "right"]', 0, "wins in 2"),
        ("a.toml", 'game = "maze"\nmap = "P.F"\nsolution = "right"', 2, "ends after 1 steps, without a win"),
        ("a.toml", 'game = "maze"\nmap = "PCF"\nsolution = "right*2"', 2, "loses at step 1. You walked into a cactus"),
        ("a.toml", 'game = "maze"\nmap = "P.F"', 0, "no solution"),
        ("a.toml", 'game = "maze"\nmap = "P.."', 0, "cannot be won"),
        ("a.toml", 'game = "maze"\nmap = "P1F"', 2, "row 1, column 2: Teleporter 1 has no twin"),
        ("a.toml", 'game = "mase"\nmap = "P.F"', 2, "a.toml: Unknown game 'mase'. Did you mean 'maze'"),
        ("a.py", MOD, 0, "snake levels plays the same twice over 30 ticks.\na.py: OK. snake endless"),
        ("a.py", MOD + "plugin.system(Phase.THINK)(lambda w: award(w, random.getrandbits(60)))", 2, "at tick 1 of"),
        ("a.py", MOD + "plugin.system(Phase.THINK)(lambda w: 1 / 0)", 2, "a.py: Line 5: ZeroDivisionError"),
        ("a.py", MOD + "plugin.system(Phase.THINK)(lambda w: play_sound(w, 'byte'))", 2, "Did you mean 'bite'"),
        (
            "a.py",
            MOD + "plugin.system(Phase.THINK)(lambda w: w.spawn(Position(), Velocity(None)))",
            2,
            "a.py: Line 5: Velocity.x must be a number",
        ),
        ("a.py", MOD + WORDS, 2, "plays differently in another process: by tick 30 of seed 0, in Score"),
        ("a.py", MOD + HEADINGS, 0, "plays the same twice"),
        ("a.py", MOD + EACH_TICK.format("setattr(w.single(Apple, Sprite), 'frame', 1.5)"), 2, "Sprite.frame must be"),
        ("a.py", MOD + EACH_TICK.format("show_effect(w, 'aple', Position())"), 2, "Did you mean 'apple'"),
        ("a.py", MOD + "plugin.readout('Mood')(lambda w: None)", 2, "The readout 'Mood' must return"),
        ("a.py", GAME, 0, "mine only plays the same twice"),
        ("folder/__init__.py", GAME, 0, "mine only plays the same twice"),
        ("folder/notes.txt", "", 2, "needs a pyproject.toml or an __init__.py"),
    ],
    ids=count(),
)
def test_check_says_whether_it_is_sound_and_why_not(playfield, tmp_path, name, content, code, message):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(content, "utf-8")
    result = playfield("check", name.partition("/")[0], "--ticks", 30)
    assert (result.returncode, message in result.stdout + result.stderr) == (code, True), result


@pytest.mark.parametrize(
    ("losing", "cause"), [("lose_life(w)", ""), ("lose_life(w, 'Ouch.')", " Ouch."), ("end_game(w, 'Late.')", " Late.")]
)
def test_a_solution_that_loses_is_reported_with_any_cause(playfield, tmp_path, losing, cause):
    (tmp_path / "a.toml").write_text('game = "maze"\nmap = "P..F"\nsolution = "right*3"', "utf-8")
    (tmp_path / "a.py").write_text(f"from engine import *\nplugin = Plugin('a')\n{EACH_TICK.format(losing)}", "utf-8")
    result = playfield("check", "a.toml", "--mod", "a.py")
    assert (result.returncode, result.stderr) == (2, f"playfield: a.toml: Its solution loses at step 1.{cause}\n")
