import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from engine import PlayfieldError
from engine.userdata import Scores, Table
from engine.userdata.preferences import Preferences

FIXTURE = Path(__file__).parent.parent / "fixtures" / "home-format-1"
TABLE = Table("centipede", "arcade", "normal")
WRITER = """
import sys, pathlib
from engine.userdata import Scores, Table
scores = Scores(pathlib.Path(sys.argv[1]))
sys.stdin.readline()
for score in range(int(sys.argv[2]), int(sys.argv[3])):
    scores.add(Table("centipede", "arcade", "normal"), score, 1, "AAA")
    print(score, flush=True)
"""


def loaded(path):
    scores = Scores(path)
    scores.load()
    return scores


def writer(path, first, end):
    arguments = [sys.executable, "-c", WRITER, str(path), str(first), str(end)]
    return subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", bufsize=1)


def kept(path):
    return sorted(entry.score for entry in loaded(path).tables.get(TABLE, []))


def test_each_released_format_opens_whole(home, playfield):
    shutil.copytree(FIXTURE, home)
    lines = [" ".join(line.split()[:5]) for line in playfield("scores").stdout.splitlines()]
    assert lines == [
        *("centipede, arcade, normal", "1. TWO 23456 level 7", "2. ONE 12345 level 4"),
        *("maze, solved", "Mind the gap", "snake, endless, hard", "1. S-3 310 level 1"),
    ]
    assert "centipede" not in playfield("scores", "Snake").stdout


def test_looking_writes_nothing(home, playfield):
    assert (playfield("scores").stdout, home.exists()) == ("No high scores yet.\n", False)


def test_a_score_must_beat_the_tenth_and_a_tie_goes_to_the_older(tmp_path):
    scores = Scores(tmp_path / "scores.db")
    for score in range(10, 110, 10):
        scores.add(TABLE, score, 1, "AAA")
    assert [scores.place_for(TABLE, score) for score in (101, 100, 11, 10)] == [1, 2, 10, None]
    assert scores.place_for(TABLE._replace(difficulty="hard"), 1) == 1


def test_a_name_stays_text_in_the_database_and_in_the_terminal(home, playfield):
    Scores(home / "scores.db").add(Table("x'); DROP TABLE scores; --", "a", "b"), 5, 1, "\x1b[H")
    assert "DROP TABLE scores; --, a, b\n   1. \\x1b[H" in playfield("scores").stdout


def test_nothing_is_lost_when_games_end_at_once(tmp_path):
    writers = [writer(tmp_path / "scores.db", first, first + 15) for first in (0, 15, 30)]
    for each in writers:
        each.stdin.write("go\n")
    assert [each.communicate() and each.returncode for each in writers] == [0, 0, 0]
    assert kept(tmp_path / "scores.db") == list(range(45))


def test_nothing_is_lost_when_a_game_is_killed_in_the_middle_of_a_write(tmp_path):
    path, journal, done = tmp_path / "scores.db", tmp_path / "scores.db-journal", []
    while not (done and journal.exists()):  # until a kill leaves a write half done
        with writer(path, 1000 * len(done), 10**9) as process:
            process.stdin.write("go\n")
            done.append(int(process.stdout.readline()))
            while not journal.exists():
                pass
            process.kill()
            done += map(int, process.stdout)
    assert set(done) <= set(kept(path))
    Scores(path).add(TABLE, -1, 1, "AAA")
    assert kept(path)[0] == -1


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def scribble(path):
    content = path.read_bytes()
    path.write_bytes(content[:4096] + b"\xff" * 4096 + content[8192:])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("my notes, saved here by mistake" * 9, "utf-8"), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "malformed|damaged"),
        (scribble, "malformed|damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 3"), "format 3, from a newer Playfield"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "not a Playfield database"),
        (lambda path: run_sql(path, "UPDATE scores SET score = 'many'"), "Expected `int`"),
    ],
)
def test_a_damaged_foreign_or_newer_database_is_named_and_never_written(tmp_path, spoil, cause):
    path = Path(shutil.copy(FIXTURE / "scores.db", tmp_path))
    spoil(path)
    before = path.read_bytes()
    for use in (Scores(path).load, lambda: Scores(path).add(TABLE, 5, 1, "AAA")):
        with pytest.raises(PlayfieldError, match=f"scores.db: .*({cause})"):
            use()
    assert path.read_bytes() == before


def test_format_1_is_read_as_it_is_and_brought_up_to_date_whole_by_the_first_write(tmp_path):
    path = Path(shutil.copy(FIXTURE / "scores.db", tmp_path))
    before = loaded(path)
    assert path.read_bytes() == (FIXTURE / "scores.db").read_bytes()
    loaded(path).note_played("maze", "turns")
    after = loaded(path)
    assert (after.tables, after.solved, after.played) == (before.tables, before.solved, {"maze": "turns"})
    assert sum(map(len, after.tables.values())) == 3


def test_format_2_opens_whole(home, playfield):
    shutil.copytree(FIXTURE.with_name("home-format-2"), home)
    lines = [" ".join(line.split()) for line in playfield("scores").stdout.splitlines()]
    assert lines[3:5] == ["centipede, arcade, daily 2026-12-31", "1. DAY 777 level 2 2026-12-31"]
    assert "maze, turns, normal, Mind the gap: Turns 35, Coins 3/5" in lines
    assert list(loaded(home / "scores.db").played.items()) == [("maze", "turns"), ("snake", "endless")]
    (preferences := Preferences(home / "settings.toml")).load()
    assert preferences.buttons == {"centipede": {"arcade": {"fire": ["x"]}}}
