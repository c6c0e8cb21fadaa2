"""A creator's files, wherever the program is run from."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

import engine
from engine import PlayfieldError, Plugin

HEAD = "from engine import *\nplugin = Plugin('mine')\n"
POND = """from engine import *
from sizes import WIDTH
class Fish: pass
def bot(world):
    import later
    return Input()
game = Game("pond", modes=[Mode("only", plugins=[], grid=Grid(WIDTH, 5, 8, 8), bot=bot)])
"""


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.mark.parametrize(
    "declaration",
    [
        "plugin.sprite('moth', glyph='M', colour='red', png='art/moth.png'); plugin.sound('hum', wav='art/a440.ogg')",
        "plugin.sprites('art/sprites.toml'); plugin.sounds('art/sounds.toml')",
        "from pathlib import Path; plugin.assets(Path(__file__).with_name('art'))",
    ],
)
def test_a_path_counts_from_the_file_that_names_it(tmp_path, monkeypatch, declaration):
    sprites, sounds = '\ufeff[moth]\r\nGlyph = "M"\r\ncolour = "red"\r\npng = "moth.png"', 'hum = {wav = "a440.ogg"}'
    lay_out(tmp_path / "mods", {"moth.py": HEAD + declaration, "art/sprites.toml": sprites, "art/sounds.toml": sounds})
    Image.new("RGB", (7, 3)).save(tmp_path / "mods/art/moth.png")
    shutil.copy(Path(__file__).parents[1] / "fixtures/sounds/a440.ogg", tmp_path / "mods/art")
    monkeypatch.chdir(tmp_path)
    assets = engine.start("snake", mods=["mods/moth.py"]).assets
    assert (assets.art["moth"].frames[0].width, assets.sounds["hum"].file[:3]) == (7, b"Ogg")


def test_a_game_imports_what_lies_beside_it_and_not_another_games(tmp_path):
    for width in (3, 4):
        folder = lay_out(tmp_path / str(width), {"pond.py": POND, "sizes.py": f"WIDTH = {width}", "later.py": ""})
        (sim := engine.start(folder / "pond.py")).autoplay(1)
        assert sim.size == (8 * width, 40)


def test_a_mod_shares_the_classes_of_a_game_in_one_file(tmp_path):
    mod = HEAD + "import pond\nplugin.readout('Same')(lambda world: str(pond.game.mode().bot))"
    lay_out(tmp_path, {"pond.py": POND, "sizes.py": "WIDTH = 3", "mod.py": mod})
    for _ in range(2):
        sim = engine.start(tmp_path / "pond.py", mods=[tmp_path / "mod.py"])
        assert sim.frame().status[1].value == str(sim.setup.mode.bot)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
def test_code_in_utf_16_is_named_with_the_cause(tmp_path, encoding):
    lay_out(tmp_path, {"wide.py": HEAD.encode(encoding), "mod.py": "import wide"})
    with pytest.raises(PlayfieldError, match=r"wide\.py: The file is not UTF-8"):
        engine.start("snake", mods=[tmp_path / "wide.py"])
    with pytest.raises(PlayfieldError, match=r"mod\.py: Line 1: A file that it imports is not UTF-8"):
        engine.start("snake", mods=[tmp_path / "mod.py"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[moth]\nglyph = M", "not valid TOML"),
        ("[moth]".encode("utf-16"), "not UTF-8"),
        ('[moth]\ncolor = "red"', "Did you mean 'colour'"),
        ('[moth]\nglyph = 3\ncolour = "red"', "wrong kind"),
    ],
)
def test_a_mistake_in_a_sprites_file_is_named(tmp_path, content, message):
    with pytest.raises(PlayfieldError, match=rf"sprites\.toml: .*{message}"):
        Plugin("any").sprites(lay_out(tmp_path, {"sprites.toml": content}) / "sprites.toml")


def test_a_library_that_is_installed_under_a_mods_folder_is_imported_only_once(tmp_path, monkeypatch):
    mod = HEAD + "import counted\ncounted.LOADS += 1\nplugin.readout('Loads')(lambda world: counted.LOADS)"
    lay_out(tmp_path, {"mod.py": mod, ".local/site-packages/counted.py": "LOADS = 0"})
    monkeypatch.syspath_prepend(tmp_path / ".local/site-packages")
    engine.start("snake", mods=[tmp_path / "mod.py"])
    status = engine.start("snake", mods=[tmp_path / "mod.py"]).frame().status
    assert [str(each.value) for each in status if each.label == "Loads"] == ["2"]
