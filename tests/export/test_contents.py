import json
import subprocess
import sys
from pathlib import Path

from PIL import Image

GAME = """
from pathlib import Path
from engine import *
import helper

plugin = Plugin("mine")
plugin.sprite("bee", glyph="b", colour="red", png="../beside/" + "bee.png")

def later(number):
    from parts import lazy
    import colorsys
    return open("diary.txt"), Path(__file__).parent / "maps" / f"{number}.md", f"../{number}"

game = Game("mine", modes=[Mode("only", plugins=[plugin], grid=Grid(9, 9, 8, 8))])
if __name__ == "__main__":
    import tkinter, tools
"""
LISTING = """
import json, pathlib, sys
from engine.export.contents import gather
contents = gather(*eval(sys.argv[1], vars(pathlib)))
print(json.dumps([list(contents.files), sorted({each.module for each in contents.imports}), vars(contents.release)]))
"""


def gathered(folder, arguments):
    """In a process of its own, since what was imported before would not be seen to load."""
    done = subprocess.run([sys.executable, "-c", LISTING, arguments], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def test_a_game_takes_its_code_and_its_pictures_and_no_file_that_its_source_only_mentions(tmp_path):
    wanted = ["helper.py", "parts/__init__.py", "parts/deep.py"]
    others = [".env", "diary.txt", "maps/notes.md", "parts/unused.py", "tools.py"]
    write(
        tmp_path / "mine", dict.fromkeys(wanted + others, "") | {"mine.py": GAME, "parts/lazy.py": "from . import deep"}
    )
    (tmp_path / "beside").mkdir()
    Image.new("RGB", (2, 2)).save(tmp_path / "beside" / "bee.png")
    files, imports, release = gathered(tmp_path, "['mine/mine.py'], [], {}")
    assert set(files) == {"own/beside/bee.png", *(f"own/mine/{name}" for name in (*wanted, "mine.py", "parts/lazy.py"))}
    assert (imports, release["sources"]) == (["colorsys", "engine", "pathlib"], ["./own/mine/mine.py"])


def test_a_shipped_game_takes_its_own_assets_with_a_mod_and_a_level():
    arguments = "['Maze'], [Path('gargoyle.py')], {'level': 'gargoyle.toml'}"
    files, _, release = gathered(Path(__file__).parents[2] / "examples", arguments)
    assert {"own/gargoyle.py", "own/gargoyle.toml", "packages/assets/maze/sprites.toml"} <= set(files)
    assert not [name for name in files if "snake" in name or "engine" in name]
    assert (release["mod_paths"], release["level_path"]) == (["own/gargoyle.py"], "own/gargoyle.toml")


def test_a_new_games_folder_plays_from_what_was_taken(playfield, tmp_path):
    playfield("new", "game", "dodge")
    files, _, release = gathered(tmp_path, "['dodge'], [], {}")
    assert not [name for name in files if "test_" in name]
    copy = tmp_path / "copy"
    write(copy, {name: (tmp_path / name.removeprefix("own/")).read_text("utf-8") for name in files})
    assert playfield("run", copy / release["sources"][0], "--ticks", 5).returncode == 0


def test_the_folders_that_lead_to_a_far_off_mod_lose_their_names(tmp_path):
    mod = "from engine import Plugin\nplugin = Plugin('far')"
    write(tmp_path, {"home/login/mods/far.py": mod, "media/stick/near.py": mod.replace("far", "near")})
    files, _, release = gathered(
        tmp_path, "['Maze'], [Path('home/login/mods/far.py'), Path('media/stick/near.py')], {}"
    )
    assert release["mod_paths"] == ["own/_0/_1/mods/far.py", "own/_2/stick/near.py"]
    assert set(release["mod_paths"]) < set(files)
