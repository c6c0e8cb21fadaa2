import time
from functools import partial
from io import BytesIO

import pytest
from PIL import Image

import engine
from engine.loader.choices import choose
from engine.render.compose import compose
from engine.shell.dev.project import LOOK_EVERY, Project

HEAD = "from engine import *\nplugin = Plugin('mine')\n"
BONUS = HEAD + "plugin.system(Phase.THINK, every=10)(lambda world: award(world, {}))"
GAME = """from engine import *
from {} import WIDTH
game = Game("mine", modes=[Mode("only", plugins=[], grid=Grid(WIDTH, 5, 8, 8))])
"""


@pytest.fixture
def mod(tmp_path):
    (tmp_path / "mod.py").write_text(BONUS.format(1), "utf-8")
    return tmp_path / "mod.py"


@pytest.fixture
def dev(player, mod):
    return player(Project([mod], partial(choose, "centipede", mods=[mod], seed=1)))


def save(shell, path, text):
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    deadline = time.monotonic() + 30
    while not shell.poll():
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return settle(shell)


def settle(shell):
    while "Replaying" in shell.view().notice:
        shell.advance(0)
    return shell


def test_a_saved_mod_is_reloaded_at_the_same_moment_with_the_same_inputs(dev, mod):
    dev.press("left")
    save(dev.wait(1), mod, BONUS.format(1000))
    sim = engine.start("centipede", seed=1, mods=[mod])
    sim.step("left", ticks=60)
    assert (dev.sim.checksum(), dev.sim.score, dev.view().notice) == (sim.checksum(), 6000, "Reloaded.")


def test_a_game_with_no_seed_keeps_the_one_that_it_drew(player, mod):
    shell = player(Project([mod], partial(choose, "centipede", mods=[mod]))).wait(0.5)
    board = shell.sim.text()
    assert save(shell, mod, BONUS.format(22)).sim.text() == board


def test_it_stops_just_before_a_death_that_the_change_caused(dev, mod):
    save(dev.wait(2), mod, HEAD + "plugin.system(Phase.THINK, every=100)(lose_life)")
    assert (dev.wait(1).sim.tick, dev.sim.lives) == (70, 3)
    assert "causes a death" in dev.view().notice
    assert dev.tap("enter").wait(1).sim.lives == 2


def test_a_long_replay_shows_its_progress(dev, mod):
    dev.wait(0.5)
    mod.write_text(HEAD + "import time\nplugin.system(Phase.THINK)(lambda world: time.sleep(0.01))", "utf-8")
    while not dev.poll():
        time.sleep(0.02)
    dev.advance(0)
    assert 0 < dev.view().progress < 1


@pytest.mark.parametrize(
    "mistake",
    [
        "def broken(:",
        "wsap",
        "plugin.system(Phase.THINK)(lambda world: 1 / 0)",
        "plugin.system(Phase.THINK, every=90)(lambda world: [][0])",
    ],
    ids=["syntax", "at load", "on the way here", "later"],
)
def test_a_mistake_shows_its_file_and_line_and_the_last_good_version_keeps_running(dev, mod, mistake):
    settle(save(dev.wait(1), mod, HEAD + mistake).wait(1)).wait(1)
    assert "mod.py: Line 3: " in dev.view().notice
    assert (dev.sim.score, dev.sim.tick > 120) == (dev.sim.tick // 10, True)
    assert save(dev, mod, BONUS.format(1)).view().notice == "Reloaded."


def test_a_fault_with_no_good_version_to_go_back_to_pauses_before_it(player, mod):
    mod.write_text(HEAD + "plugin.system(Phase.THINK, every=5)(lambda world: 1 / 0)", "utf-8")
    shell = player(Project([mod], partial(choose, "snake", mods=[mod]))).wait(1)
    assert (shell.sim.tick, "Line 3: ZeroDivisionError" in shell.view().notice) == (4, True)


def test_a_saved_level_is_reloaded(player, tmp_path):
    level = tmp_path / "level.toml"
    level.write_text('game = "maze"\nmap = "P...F"', "utf-8")
    shell = player(Project([level], partial(choose, "maze", level=level))).tap("right right")
    assert save(shell, level, 'game = "maze"\nmap = "P$...F"').sim.text() == "..P..F"
    assert "row 1, column 2" in save(shell, level, 'game = "maze"\nmap = "P?F"').view().notice


@pytest.mark.parametrize("package", [False, True])
def test_any_file_of_a_game_folder_is_reloaded(player, tmp_path, package):
    folder = tmp_path / f"mine_{package}"
    folder.mkdir()
    (folder / "mine_size.py").write_text("WIDTH = 5", "utf-8")
    if package:
        (folder / "__init__.py").write_text(GAME.format(".mine_size"), "utf-8")
    else:
        (folder / "mine.py").write_text(GAME.format("mine_size"), "utf-8")
        (folder / "pyproject.toml").write_text('[project.entry-points."playfield.games"]\nmine = "mine:game"', "utf-8")
    shell = player(Project([folder], partial(choose, folder))).wait(0.1)
    assert save(shell, folder / "mine_size.py", "WIDTH = 70").sim.size == (560, 40)


def test_the_inspector_steps_back_and_then_forward_over_the_same_input(dev):
    dev.press("left")
    here = dev.wait(0.5).tap("f2").wait(1).sim.checksum()
    assert dev.tap("f3 f3").sim.tick == 28
    assert dev.tap("f4 f4").sim.checksum() == here
    assert dev.tap("f4 f2").wait(0.5).sim.tick == 61


def test_the_inspector_shows_colliders_a_clicked_entity_live_and_the_systems_in_order(dev):
    dev.wait(0.1).tap("f1").point((124, 236))
    seen = dev.tap("click").view().inspection
    assert (seen.entity[0].endswith("player"), "Position(x=124, y=236)" in seen.entity) == (True, True)
    assert (len(seen.colliders), seen.chosen[:4]) == (1 + 43 + 12, (121, 233, 127, 239))
    assert "Position(x=124.5, y=236)" in dev.tap("right").wait(1 / 60).view().inspection.entity
    timed = [name for _, name, seconds in seen.systems if seconds]
    assert (
        timed.index("gliding gun.glide") < timed.index("engine movement.move") < timed.index("engine outcome.move_on")
    )
    assert all(
        layer.clip.contains(*stamp.rect[:2])
        for layer in compose(dev.view(), 1020, 852).batches[-2:-1]
        for stamp in layer.stamps
    )


KEEPER = (
    HEAD
    + """from collections import deque
from dataclasses import dataclass
@dataclass
class Notes:
    latest: object = None
plugin.resource(Notes())
@plugin.system(Phase.THINK, every=40)
def note(world):
    world[Notes].latest = {}
"""
)


def test_a_deque_that_comes_during_play_is_kept(player, mod):
    mod.write_text(KEEPER.format("deque([1], 3)"), "utf-8")
    shell = player(Project([mod], partial(choose, "centipede", mods=[mod], seed=1))).wait(4)
    assert shell.sim.tick == 240


def test_a_value_that_cannot_be_kept_is_named_and_the_fix_is_awaited(player, mod):
    mod.write_text(KEEPER.format("iter([])"), "utf-8")
    shell = player(Project([mod], partial(choose, "centipede", mods=[mod], seed=1))).wait(4)
    assert "Notes.latest holds a list_iterator" in shell.view().notice
    assert save(shell, mod, KEEPER.format("[]")).tap("enter").wait(4).sim.tick > 240


def test_whatever_a_mod_loaded_is_watched(player, mod, tmp_path):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (3, 3)).save(tmp_path / "art" / "gun.png")
    (tmp_path / "prices.py").write_text("BONUS = 1", "utf-8")
    (tmp_path / "art" / "extra.txt").write_text("0", "utf-8")
    mod.write_text(
        "from pathlib import Path\nfrom prices import BONUS\n"
        "BONUS += int(Path(__file__).with_name('art').joinpath('extra.txt').read_text())\n"
        + BONUS.format("BONUS")
        + "\nplugin.sprite('gun', glyph='A', colour='red', png='art/gun.png')",
        "utf-8",
    )
    shell = player(Project([mod], partial(choose, "centipede", mods=[mod], seed=1))).wait(0.5)
    assert save(shell, tmp_path / "prices.py", "BONUS = 10").sim.score == 30
    assert save(shell, tmp_path / "art" / "extra.txt", "5").sim.score == 45
    Image.new("RGB", (5, 5)).save(picture := BytesIO(), "PNG")
    assert save(shell, tmp_path / "art" / "gun.png", picture.getvalue()).sim.assets.art["gun"].frames[0].width == 5


@pytest.mark.parametrize(("broken", "mended"), [("def (", "mod.py"), ("import unwritten", "unwritten.py")])
def test_a_mod_that_is_broken_at_the_start_waits_for_the_fix(player, mod, broken, mended):
    mod.write_text(HEAD + broken, "utf-8")
    shell = player(Project([mod], partial(choose, "centipede", mods=[mod])))
    assert "mod.py: Line 3: " in shell.page.text[0]
    assert save(shell, mod.with_name(mended), HEAD).wait(1).sim.tick == 60


def test_a_module_that_is_imported_inside_a_function_is_watched_too(player, mod, tmp_path):
    (tmp_path / "late_prices.py").write_text("BONUS = 1", "utf-8")
    mod.write_text(BONUS.format("__import__('late_prices').BONUS"), "utf-8")
    shell = player(Project([mod], partial(choose, "centipede", mods=[mod], seed=1))).wait(0.5)
    time.sleep(LOOK_EVERY)
    assert not shell.poll()
    assert save(shell, tmp_path / "late_prices.py", "BONUS = 10").sim.score == 30
    assert save(shell, tmp_path / "late_prices.py", "BONUS = 100").sim.score == 300


def test_a_mod_that_calls_exit_is_a_fault_like_any_other(dev, mod):
    assert "mod.py: Line 2: SystemExit" in save(dev.wait(0.1), mod, "import sys\nsys.exit()").view().notice
