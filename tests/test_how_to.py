"""Follows each how-to page as a reader would: saves its code, and types its commands."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

PAGES = Path(__file__).parent.parent / "docs" / "how-to"


def headless(arguments):
    """The same command with no display, and short."""
    match arguments:
        case ["play", *rest]:
            return ["run", *(each for each in rest if each != "--dev"), "--ticks", 200, "--screenshot", "shot.png"]
        case ["check", *_]:
            return [*arguments, "--ticks", 100]
    return arguments


@pytest.mark.parametrize(
    "page",
    [
        "add-a-creature",
        "make-a-game",
        "make-a-mod",
        "make-a-mouse-game",
        "make-an-adventure",
        "make-a-platformer",
        "test-a-system",
        "two-players",
    ],
)
def test_the_page_works_as_written(page, playfield, tmp_path):
    blocks = re.findall(r"```(\w+)\n(.*?)```", (PAGES / f"{page}.md").read_text("utf-8"), re.DOTALL)
    assert {language for language, _ in blocks} >= {"python", "sh"}
    for language, text in blocks:
        if language != "sh":
            name, is_continued = re.match(r"# (\w+\.\w+)(, continued)?\n", text).groups()
            with (tmp_path / name).open("a" if is_continued else "x", encoding="utf-8") as file:
                file.write(text)
            continue
        for program, *arguments in map(shlex.split, text.splitlines()):
            if program == "playfield":
                result = playfield(*headless(arguments))
            else:
                command = [sys.executable, "-m", program, *arguments]
                result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
            assert result.returncode == 0, result.stdout + result.stderr
