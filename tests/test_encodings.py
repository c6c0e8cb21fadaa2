"""Windows reads and writes text in a local code page unless it is told otherwise, so no call may leave that open."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FOLDERS = (".ci", "benchmarks", "engine", "examples", "games", "tests")


def lacks_an_encoding(call):
    name, keywords = getattr(call.func, "attr", None), {each.arg for each in call.keywords}
    if "encoding" in keywords:
        return False
    if getattr(call.func, "id", None) == "open":
        return not any("b" in getattr(mode, "value", "b") for mode in call.args[1:2])
    if name in ("run", "Popen", "check_output"):
        return "text" in keywords
    return (name, len(call.args)) in [("read_text", 0), ("write_text", 1)]


@pytest.mark.parametrize("code", ["file.read_text()", "file.write_text('a')", "open(file)", "it.run(words, text=True)"])
def test_the_search_finds_such_a_call(code):
    assert lacks_an_encoding(ast.parse(code, mode="eval").body)


def test_text_is_read_and_written_in_a_named_encoding():
    lacking = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for folder in FOLDERS
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and lacks_an_encoding(node)
    ]
    assert lacking == []
