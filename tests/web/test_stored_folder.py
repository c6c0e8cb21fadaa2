"""What sites and tabs keep in one origin's storage, with a stand-in for the browser."""

import json
import random
import shutil
import sqlite3
from base64 import b64decode, b64encode
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.userdata import Preferences, Result, Scores, Table
from tests.web.visits import GAMES, Visit

FIXTURES = Path(__file__).parents[1] / "fixtures"
SNAKE, MAZE = GAMES[1:2], GAMES[2:]
TABLE = Table("snake", "levels", "normal")


def fixture(layout):
    return json.loads((FIXTURES / "browser-storage" / f"layout-{layout}.json").read_bytes())


def scores(visit):
    (loaded := Scores(visit.home / "scores.db")).load()
    return loaded


def preferences(visit):
    (loaded := Preferences(visit.home / "settings.toml")).load()
    return loaded


def replays(visit):
    return {file.name: file.read_bytes() for file in (visit.home / "replays").glob("*")}


def everything(visit):
    kept, chosen = scores(visit), preferences(visit)
    return kept.tables, kept.solved, kept.results, kept.played, chosen.choices, chosen.tables, replays(visit)


def follow(*visits):
    for visit in visits:
        visit.send("stored_elsewhere", "")
        visit.frames()


def add_score(visit, points):
    scores(visit).add(TABLE, points, 1, "ANN")
    visit.send("leave")


def points(visit):
    return [entry.score for entry in scores(visit).best(TABLE)]


def delete_a_replay(visit):
    visit.choose("Replays").press("Enter")
    visit.choose("Delete", "Delete", "Back")


@pytest.mark.parametrize("layout", [1, 2])
def test_each_released_layout_opens_whole(layout):
    old, visit = fixture(1), Visit(stored=fixture(layout))
    kept, chosen = scores(visit), preferences(visit)
    assert [entry[1:4] for entry in kept.best(TABLE)] == [(120, 1, "OLD")]
    assert (kept.solved, list(kept.played)) == ({("maze", "First steps")}, ["maze", "snake"])
    assert list(kept.results[Table("maze", "turns", "normal"), "First steps"]) == ["Turns", "Coins"]
    assert (chosen.choices.volume, chosen.keys["maze"]["turns"]) == (50, {"wait": ["k"]})
    saved = json.loads(old["playfield/replays"])
    assert replays(visit) == {name: b64decode(old[f"playfield/replays/{name}"]) for name in saved}
    assert {name: (visit.home / "replays" / name).stat().st_mtime for name in saved} == pytest.approx(saved, abs=0.01)
    assert visit.messages == ""


def test_every_table_of_the_scores_file_survives_the_store():
    def rows(visit):
        with closing(sqlite3.connect(visit.home / "scores.db")) as database:
            return sorted(line for line in database.iterdump() if line.startswith("INSERT"))

    shutil.copytree(FIXTURES / "home-format-2", (first := Visit(stored=(stored := {}))).home)
    scores(first).solve("a//b/./", 'Café "1"')  # which also brings the file up to today's format
    first.send("leave")
    second = Visit(stored=stored)
    assert (rows(second), everything(second)) == (rows(first), everything(first))


def test_sites_take_only_their_own_games_from_the_old_keys_and_take_them_once():
    stored = fixture(1)
    snake, twin = (Visit(stored=stored, sources=SNAKE, path=name, site_id=name) for name in ("snake", "twin"))
    assert (points(snake), scores(snake).solved, list(preferences(snake).keys)) == ([120], set(), ["snake"])
    assert [name[:5] for name in replays(snake)] == ["snake"]
    delete_a_replay(snake)
    assert replays(Visit(stored=stored, sources=SNAKE, path="snake", site_id="snake")) == {}
    assert stored.items() >= fixture(1).items(), "a site that was not exported again still has it all"
    for key in fixture(1):
        del stored[key]
    follow(twin)
    assert (points(twin), len(replays(twin))) == ([120], 1)


def test_a_game_that_joins_a_menu_brings_its_old_records_and_undoes_nothing():
    first = Visit(stored=(stored := fixture(1)), sources=GAMES[:2])
    first.choose("Settings").press("ArrowRight", "ArrowRight")
    later = Visit(stored=stored, site_id="grown")
    assert (preferences(later).choices.volume, len(scores(later).solved), len(replays(later))) == (70, 1, 2)


def test_old_replays_are_listed_where_there_is_no_room_to_copy_them():
    stored = fixture(1) | {"another game": "x" * 3_000_000}
    visit = Visit(stored=stored)
    assert everything(visit) == everything(Visit(stored=fixture(1)))
    assert max(len(text) for key, text in stored.items() if "/stores/" in key) < 200
    delete_a_replay(visit)
    assert (len(replays(Visit(stored=stored))), stored.items() >= fixture(1).items()) == (1, True)


def test_old_records_that_do_not_fit_are_shown_and_are_carried_over_once_there_is_room():
    full = Visit(stored=(stored := fixture(1)), quota=0)
    assert ("refuses" in full.messages, points(full), stored) == (True, [120], fixture(1))
    assert everything(Visit(stored=stored)) == everything(full)


def test_a_newer_or_damaged_file_in_the_old_keys_locks_nothing():
    newer = bytearray(b64decode(fixture(1)["playfield/scores.db"]))
    newer[63] = 99  # user_version
    stored = fixture(1) | {"playfield/scores.db": b64encode(newer).decode(), "playfield/settings.toml": "%%x"}
    add_score(visit := Visit(stored=stored), 5)
    visit.press("m")
    later = Visit(stored=stored)
    assert (points(later), preferences(later).choices.muted, later.messages) == ([5], True, "")


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ({"path": "moved"}, [7]),
        ({"site_id": "exported-without-its-id"}, [7]),
        ({"site_id": "menu", "sources": GAMES}, [7]),
        ({"site_id": "other", "path": "other"}, []),
        ({"site_id": "other", "sources": MAZE}, []),
    ],
)
def test_a_site_is_known_by_its_id_or_else_by_its_path_and_games(later, expected):
    add_score(Visit(stored=(stored := {}), sources=SNAKE), 7)
    assert points(Visit(stored=stored, **{"sources": SNAKE} | later)) == expected
    assert points(Visit(stored=stored, **{"sources": SNAKE} | later | {"path": "moved-again"})) == expected


@pytest.mark.parametrize("text", ["", "?", "null", '[1e99,1,"A","B"]', '{"name":"../..","saved":-1}'])
def test_a_damaged_or_unknown_record_is_told_left_alone_and_costs_no_other(text):
    names = ['scores.db/["medal","snake"]', "scores.db/{", 'settings.toml/["novelty"]', "replays/0", "save", "../up"]
    names += ['scores.db/["score","snake","levels","normal","",3]', 'settings.toml/["keys","maze","turns","wait","x"]']
    damage = {f"playfield/stores/one/{name}": text or '"k"' for name in names} | {"playfield/sites/other": text}
    visit = Visit(stored=(stored := fixture(2) | damage))
    add_score(visit, 5)
    visit.press("m")
    later = Visit(stored=stored)
    assert ("damaged" in visit.messages, stored.items() >= damage.items()) == (True, True)
    assert (points(later), preferences(later).choices.muted, len(replays(later))) == ([120, 5], True, 2)


def test_any_file_is_kept_replaced_and_deleted_and_a_full_storage_keeps_the_earlier_version():
    first, second = (Visit(stored=stored, quota=500_000) for stored in [{}] * 2)
    (first.home / "saves" / "snake").mkdir(parents=True)
    dice, file = random.Random(1), Path("saves", "snake", "classic.save")
    for content in (b"", dice.randbytes(300_000), dice.randbytes(300_001)):
        (first.home / file).write_bytes(content)
        first.send("leave")
        follow(second)
        assert (second.home / file).read_bytes() == content
    (first.home / file).write_bytes(too_large := dice.randbytes(400_000))
    add_score(first, 5)
    follow(first, second)
    assert ((first.home / file).read_bytes(), "refuses" in first.messages) == (too_large, True)
    assert ((second.home / file).read_bytes(), points(second)) == (content, [5])
    (first.home / file).unlink()
    first.send("leave")
    follow(second)
    assert not (second.home / file).exists()


@pytest.mark.parametrize("outdated", ['"renamed","hurry"', '"levels","renamed"'])
def test_a_key_for_a_mode_or_action_that_the_game_has_lost_disables_no_other_key(outdated):
    record = {f'playfield/stores/one/settings.toml/["keys","snake",{outdated}]': '["z"]'}
    Visit(stored=(stored := dict(record)), sources=SNAKE).choose("Levels", "Keys", "Hurry (hold)").press("x")
    rows = Visit(stored=stored, sources=SNAKE).choose("Levels", "Keys").page.rows
    assert ({row.label: row.detail for row in rows}["Hurry (hold)"], stored.items() >= record.items()) == ("X", True)


def test_a_replay_that_another_tab_has_deleted_leaves_the_list_and_cannot_be_downloaded():
    first, second = (Visit(stored=stored) for stored in [fixture(2)] * 2)
    second.choose("Replays", "Snake")
    delete_a_replay(first)
    follow(second)
    assert "deleted in another tab" in second.choose("Download").tab._shell.view().notice
    assert second.choose("Back").rows == ["Maze", "Back"]


WRITES = ["score", "solve", "result", "bind", "replay", "calm", "follow"]


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from(WRITES)), max_size=10))
def test_tabs_lose_no_write_however_late_they_hear_of_each_other(steps):
    tabs = [Visit(stored=stored, sources=SNAKE) for stored in [{}] * 3]
    for number, (which, write) in enumerate(steps, 1):
        tab = tabs[which]
        match write:
            case "score":
                scores(tab).add(TABLE, number, 1, "ANN")
            case "solve":
                scores(tab).solve("snake", str(number))
            case "result":
                scores(tab).keep_results(TABLE, "first", [Result("Turns", str(number), -number)])
            case "bind":
                bound = preferences(tab).keys.get("other", {}).get("only", {})
                preferences(tab).bind("other", {("keys", "only"): bound | {str(number): ["k"]}})
            case "replay":
                assert tab.tab._storage.add_replay(bytes([number]), "one-name.replay")
            case "calm":
                preferences(tab).change("calm", True)
            case "follow":
                follow(tab)
        tab.send("leave")
    follow(*tabs)
    done = {kind: [number for number, (_, write) in enumerate(steps, 1) if write == kind] for kind in WRITES}
    kept, chosen = scores(tabs[0]), preferences(tabs[0])
    assert everything(tabs[0]) == everything(tabs[1]) == everything(tabs[2])
    assert points(tabs[0]) == done["score"][::-1]
    assert sorted(int(level) for _, level in kept.solved) == done["solve"]
    assert [int(each["Turns"].text) for each in kept.results.values()] == done["result"][:1]
    assert sorted(map(int, chosen.keys.get("other", {}).get("only", {}))) == done["bind"]
    assert sorted(content[0] for content in replays(tabs[0]).values()) == done["replay"]
    assert chosen.choices.calm == bool(done["calm"])
