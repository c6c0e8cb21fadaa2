import shutil
from pathlib import Path

import pytest

import engine
from engine.game.guide import guide
from engine.levels.files import read_level_file
from engine.levels.tiled.packer import packed
from engine.loader.choices import choose
from engine.loader.discovery import installed_game, installed_games
from engine.loader.examples import example_mods
from engine.media.plain_png import read_plain_png, write_plain_png
from engine.render.compose import compose
from engine.shell.host import Host

ROOT = Path(__file__).parents[3]
MODS = "Mods and levels"
OPENING = "from engine import *\nplugin = Plugin({!r})\n"
FAILS_AT = "@plugin.system(Phase.THINK)\ndef fail(world):\n    assert world[Clock].tick < {}\n"
LEVEL = 'name = "{}"\ngame = "maze"\nmap = """\n{}\n"""\n'


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def switch(shell, *labels):
    for label in labels:
        if shell.choose(label).page.title == "A mod is a program":
            shell.choose("Switch it on")
    return shell


def mods_of(shell):
    return [mod.name for mod in shell.sim.setup.mods]


def labels(shell):
    return [row.label for row in shell.page.rows]


def level_text(name="Mine"):
    rows = installed_game("maze").modes[0].levels[0].rows
    return LEVEL.format(name, "\n".join(rows))


def test_no_mod_runs_until_the_player_agrees_and_only_the_first_switch_asks(menu, home):
    write(home / "mods" / "spy.py", f"open({str(home / 'ran')!r}, 'w').close()\n" + OPENING.format("spy"))
    shell = menu("maze").wait(0.1).choose("Maze", "Guide", "Back", MODS)
    assert str(home) in shell.page.text
    assert shell.choose("Spy").page.title == "A mod is a program"
    assert (shell.tap("enter").values["Spy"], (home / "ran").exists()) == ("Off", False)
    assert (switch(shell, "Spy").values["Spy"], (home / "ran").exists()) == ("On", True)
    assert menu("maze").choose("Maze", MODS, "Ice (example)").values["Ice (example)"] == "On"
    assert mods_of(menu("maze").choose("Maze", "Turns", "Play", "Start")) == ["ice", "spy"]


def test_a_loose_mod_is_listed_only_for_the_game_that_it_imports(menu, home):
    write(home / "mods" / "mine.py", "import games.snake\n")
    write(home / "mods" / "test_mine.py", "")
    assert labels(menu("snake").choose("Snake", MODS)) == ["Mine", "Lemon (example)", "Back"]
    assert "Mine" not in labels(menu("maze").choose("Maze", MODS))


@pytest.mark.parametrize("game", installed_games(), ids=lambda game: game.name)
def test_the_examples_go_on_together_and_the_guide_shows_every_thing(menu, game):
    shell = menu(game.name).choose(game.title, MODS)
    switch(shell, *labels(shell)[:-1])
    assert set(shell.values.values()) == {"On", None}
    rows = shell.choose("Back", "Guide").page.rows[:-1]
    entries = [it for mode in game.modes for it in guide(choose(game, mode=mode.name, mods=example_mods(game)))]
    assert any(entry.mod for entry in entries)
    assert all(any(row.label == it.title and it.text in "".join(row.lines) for row in rows) for it in entries)
    assert all(row.picture for row in rows)


@pytest.mark.parametrize(
    "source", ["def (", "raise SystemExit", "x = 1", OPENING.format("bad") + FAILS_AT.format(0), OPENING.format("ice")]
)
def test_a_mod_that_has_broken_since_is_named_and_switched_off(menu, home, source):
    file = write(home / "mods" / "bad.py", OPENING.format("bad"))
    switch(menu("maze").choose("Maze", MODS), "Bad", "Ice (example)")
    write(file, source)
    shell = menu("maze")
    shell.view()
    assert "The mod Bad is switched off." in shell.view().notice
    assert shell.choose("Maze", MODS).values["Bad"] == "Broken"
    assert mods_of(menu("maze").choose("Maze", "Turns", "Play", "Start")) == ["ice"]


def test_a_mod_that_ended_the_program_is_not_imported_again(menu, home):
    file = write(home / "mods" / "bad.py", OPENING.format("bad"))
    switch(menu("maze").choose("Maze", MODS), "Bad")
    write(file, "raise KeyboardInterrupt")
    with pytest.raises(KeyboardInterrupt):
        menu("maze").view()
    assert menu("maze").choose("Maze", MODS).values["Bad"] == "Broken"


def test_a_new_file_under_a_deleted_mods_name_is_off(menu, home):
    file = write(home / "mods" / "mine.py", OPENING.format("mine"))
    switch(menu("maze").choose("Maze", MODS), "Mine")
    file.unlink()
    menu("maze").view()
    write(file, OPENING.format("mine"))
    assert menu("maze").choose("Maze", MODS).values["Mine"] == "Off"


@pytest.mark.parametrize("path", [(), ("Arcade", "Play", "Start")], ids=["preview", "play"])
def test_a_mod_that_raises_later_is_switched_off_and_the_menu_goes_on(menu, home, path):
    write(home / "mods" / "late.py", OPENING.format("late") + FAILS_AT.format(5))
    shell = switch(menu().choose("Centipede", MODS), "Late", "Snail (example)").choose("Back", *path).wait(0.3)
    assert ("The mod Late is switched off" in shell.view().notice, shell.sim) == (True, None)
    assert mods_of(menu().choose("Centipede", "Arcade", "Play", "Start")) == ["snail"]


def test_the_stored_switches_open_and_a_damaged_file_is_left_alone(menu, home):
    shutil.copytree(ROOT / "tests" / "fixtures" / "mods-format-1", home, dirs_exist_ok=True)
    assert menu("maze").choose("Maze", MODS).values["Ice (example)"] == "On"
    for text in ("{", '{"format": 2}', "[]"):
        write(home / "mods.json", text)
        shell = switch(menu("maze").choose("Maze", MODS), "Ice (example)")
        assert (shell.values["Ice (example)"], "left as it is" in shell.view().notice) == ("On", True)
        assert (home / "mods.json").read_text("utf-8") == text


def test_mods_meet_scores_continue_the_daily_game_challenges_and_online_play(player):
    def invite(setup):
        invited.extend(mod.name for mod in setup.mods)
        raise engine.PlayfieldError("No relay.")

    def snake():
        return player([installed_game("snake")], host=Host(invite=invite)).choose("Snake")

    invited = []
    shell = switch(snake().choose(MODS), "Lemon (example)").choose("Back", "Endless", "Play", "Start").wait(0.3)
    assert (mods_of(shell), shell.run.counts) == (["lemon"], False)
    tick = shell.sim.tick
    shell.shut_down()
    shell = snake().choose("Continue")
    assert (mods_of(shell), shell.sim.tick) == (["lemon"], tick)
    shell = snake().choose("Endless", "Daily game", "Start")
    assert (mods_of(shell), shell.run.counts) == ([], True)
    assert mods_of(snake().choose("Challenges", "Express", "Start")) == []
    snake().choose("Duel", "Play online")
    assert invited == ["lemon"]
    assert "Continue" not in labels(switch(snake().choose(MODS), "Lemon (example)").choose("Back", "Endless"))


@pytest.mark.parametrize("game", installed_games(), ids=lambda game: game.name)
def test_the_menu_leads_with_the_newcomers_mode_and_previews_each(menu, game):
    shell = menu(game.name).choose(game.title)
    assert (labels(shell)[0], shell.page.selected) == (game.mode(game.first_mode).title, 0)
    for mode in game.modes:
        assert compose(shell.select(mode.title).view(), 340, 284, fit=True).projection
        assert shell.screen.shown.mode.name == mode.name


def test_each_level_in_the_grid_has_a_picture_of_its_own(menu):
    tiles = menu("maze").choose("Maze", "Turns", "Levels").page.rows[:-1]
    assert len({tile.picture.frames[0] for tile in tiles}) == len(tiles)
    assert tiles[0].picture.frames[0][:2] == installed_game("maze").modes[0].levels[0].size


def test_a_dropped_level_plays_in_its_game_and_is_listed_and_replaces_nothing(player, home, tmp_path):
    shell = player(installed_games()).choose("Snake", "Endless", "Play", "Start").wait(0.2)
    for name in "One", "Two", "One":
        shell.drop(write(tmp_path / "elsewhere" / "a.toml", level_text(name)))
        assert shell.choose("Start").sim.setup.own_levels[0].name == name
    assert sorted(file.name for file in (home / "levels" / "maze").iterdir()) == ["a-2.toml", "a.toml"]
    assert {"One", "Two"} <= {*labels(player(installed_games()).choose("Maze", MODS))}
    assert "Continue" in labels(player(installed_games()).choose("Snake", "Endless"))


def test_an_own_level_is_continued_time_after_time(menu, home):
    write(home / "levels" / "a.toml", level_text())
    for turns, row in enumerate(["Start", "Continue", "Continue"], 1):
        shell = menu("maze").choose("Maze", MODS, "Mine", row).tap("space")
        assert shell.sim.tick == turns
        shell.shut_down()


def test_a_dropped_lbreakout2_set_finds_bricks(player, tmp_path):
    wall = ["Level:", "Ann", "Wall", "Bricks:", *["d" * 14] * 18, "Bonus:", *["." * 14] * 18]
    (shell := player(installed_games())).drop(write(tmp_path / "Set", "\n".join(wall * 2)))
    assert (shell.choose("Start").sim.setup.game.name, len(shell.sim.setup.own_levels)) == ("bricks", 2)
    assert player(installed_games()).choose("Bricks", MODS).select("Set").screen.item.detail == "2 levels"


def test_a_dropped_map_outlasts_its_tileset(menu, playfield, tmp_path):
    playfield("new", "level", "cave", "--game", "maze")
    [file] = tmp_path.rglob("cave.tmx")
    menu("maze").drop(file)
    expected = engine.start("maze", level=file)
    for original in file.parent.glob("cave*.*"):
        original.unlink()
    shell = menu("maze").choose("Maze", MODS)
    sim = shell.choose(labels(shell)[-2], "Start").sim
    assert sim.text() == expected.text()


def test_a_packed_map_is_the_same_map(tmp_path):
    tiled = read_level_file(ROOT / "examples/quest/rooms/1-village.tmx")[0].tiled
    (tmp_path / "copy.tmj").write_bytes(packed(tiled))
    copy = read_level_file(tmp_path / "copy.tmj")[0].tiled
    assert (copy.json, copy.pictures) == (tiled.json, tiled.pictures)
    assert all(read_plain_png(write_plain_png(*each), 10**7) == each for each in tiled.pictures.values())


@pytest.mark.parametrize(("name", "text"), [("a.toml", "map = "), ("a.tmx", "<"), ("cat.png", "meow"), ("a.py", "1/0")])
def test_a_bad_drop_is_named_and_changes_nothing(playing, home, tmp_path, name, text):
    sim = (shell := playing("maze")).sim
    shell.drop(write(tmp_path / name, text))
    assert (name in shell.view().notice, shell.sim, (home / "levels").exists()) == (True, sim, False)
