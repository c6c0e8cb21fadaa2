import sys

import pytest

from engine import PlayfieldError
from engine.export.app import app_path
from engine.export.contents import Contents
from engine.loader.discovery import installed_game
from engine.loader.release import Release

MOD = "from engine import Plugin\nplugin = Plugin('mine')\n"


def refusal(done):
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2
    return line


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("snake", "Say what to make"), ("--web site --mod x.py", "for one game"), ("snak --web site", "Did you mean")],
)
def test_a_wrong_command_writes_nothing(playfield, tmp_path, arguments, message):
    assert message in refusal(playfield("export", *arguments.split()))
    assert not (tmp_path / "site").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only there does a variable move the cache")
def test_with_no_network_no_cache_and_no_npm_of_the_users_it_says_so_in_one_line(playfield, tmp_path):
    offline = {"npm_config_offline": "true", "npm_config_cache": str(tmp_path / "npm"), "PATH": str(tmp_path)}
    done = playfield("export", "snake", "--web", "site", XDG_CACHE_HOME=str(tmp_path / "cache"), **offline)
    assert "Cannot fetch Pyodide with npm (code ENOTCACHED)" in refusal(done)
    assert not (tmp_path / "site").exists()


@pytest.mark.site
def test_each_import_that_cannot_work_in_a_browser_is_named_unless_it_is_guarded(playfield, tmp_path):
    guarded = "try:\n    import winreg\nexcept ImportError:\n    pass\n"
    later = "def later():\n    import tkinter\n    import fractions\n    from engine.window import open_window\n"
    (tmp_path / "mod.py").write_text(MOD + guarded + later, "utf-8")
    assert refusal(playfield("export", "snake", "--mod", "mod.py", "--web", "site")) == (
        "playfield: mod.py: Line 8: The import of tkinter cannot work in a browser."
        " mod.py: Line 10: The import of engine.window cannot work in a browser."
    )


def test_a_program_that_is_not_an_earlier_app_is_not_overwritten(tmp_path):
    contents = Contents(Release([]), [installed_game("snake")])
    app_path(contents, tmp_path).write_bytes(b"mine")
    with pytest.raises(PlayfieldError, match="not an earlier export"):
        app_path(contents, tmp_path)
