from packaging.requirements import Requirement

from engine.export.downloads import missing_for_pyodide
from engine.export.server import server_for

NEEDS = [
    'for-pyodide>=2; sys_platform == "emscripten"',
    'for-desktops; sys_platform != "emscripten"',
    'for-old-pythons; python_version < "3.14"',
    'for-an-extra; extra == "fast"',
    "Mine",
]


def test_a_librarys_markers_are_judged_for_pyodide(tmp_path):
    assert missing_for_pyodide([Requirement("mine==1")], tmp_path) == ["mine==1"]
    (folder := tmp_path / "mine-1.dist-info").mkdir()
    (folder / "METADATA").write_text("\n".join(["Name: mine", *(f"Requires-Dist: {each}" for each in NEEDS)]), "utf-8")
    assert missing_for_pyodide([Requirement("mine==1")], tmp_path) == ["for-pyodide>=2"]


def test_a_second_server_takes_another_port(tmp_path):
    with server_for(tmp_path, 0) as first, server_for(tmp_path, first.server_port) as second:
        assert second.server_port != first.server_port
