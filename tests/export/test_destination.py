from threading import Thread
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest

from engine import PlayfieldError
from engine.export.destination import write_site
from engine.export.receipt import RECEIPT
from engine.export.server import server_for

SITE = {"index.html": b"new", "sounds/a.wav": b"a"}


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != RECEIPT)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_a_second_export_replaces_the_first_and_leaves_what_was_added(tmp_path):
    write_site({"index.html": b"old", "scripts/page.js": b"old"}, tmp_path)
    (tmp_path / "CNAME").write_bytes(b"mine")
    write_site(SITE, tmp_path)
    assert contents(tmp_path) == SITE | {"CNAME": b"mine"}
    assert not (tmp_path / "scripts").exists()


def test_a_file_that_was_added_is_not_overwritten(tmp_path):
    write_site(SITE, tmp_path)
    (tmp_path / "licences.txt").write_bytes(b"mine")
    with pytest.raises(PlayfieldError, match="is in the way"):
        write_site({"index.html": b"newer", "licences.txt": b"ours"}, tmp_path)
    assert contents(tmp_path) == SITE | {"licences.txt": b"mine"}


def test_a_receipt_cannot_remove_a_file_outside_its_folder(tmp_path):
    write_site(SITE, tmp_path / "site")
    (tmp_path / "mine").write_bytes(b"mine")
    (tmp_path / "site" / RECEIPT).write_text('["../mine", "index.html", "sounds/a.wav"]', "utf-8")
    write_site(SITE, tmp_path / "site")
    assert (tmp_path / "mine").exists()


@pytest.mark.parametrize("target", ["site", "site/index.html", "site/photos.zip"])
def test_someone_elses_folder_or_file_is_refused(playfield, tmp_path, target):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_bytes(b"mine")
    ZipFile(tmp_path / "site" / "photos.zip", "w").close()
    before, done = contents(tmp_path), playfield("export", "snake", "--web", target)
    assert (done.returncode, contents(tmp_path)) == (2, before)
    assert "is not an earlier export" in done.stderr


def test_a_zip_has_the_page_at_its_top_and_can_be_made_again(tmp_path):
    for site in ({"index.html": b"old"}, SITE):
        write_site(site, tmp_path / "game.ZIP")
    with ZipFile(tmp_path / "game.ZIP") as archive:
        assert {name: archive.read(name) for name in archive.namelist() if name != RECEIPT} == SITE


def test_the_server_is_for_this_machine_and_moves_if_its_port_is_taken(tmp_path):
    write_site(SITE, tmp_path)
    with server_for(tmp_path, 0) as first, server_for(tmp_path, first.server_port) as second:
        Thread(target=second.handle_request).start()
        assert second.server_address[0] == "127.0.0.1"
        assert build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{second.server_port}/").read() == b"new"


def test_a_file_that_was_added_to_a_zip_stays(tmp_path):
    write_site({"index.html": b"old", "old.js": b"old"}, path := tmp_path / "game.zip")
    with ZipFile(path, "a") as archive:
        archive.writestr("CREDITS.txt", b"mine")
    for _ in range(2):
        write_site(SITE, path)
    with pytest.raises(PlayfieldError, match="is in the way"):
        write_site(SITE | {"CREDITS.txt": b"ours"}, path)
    with ZipFile(path) as archive:
        kept = {name: archive.read(name) for name in archive.namelist() if name != RECEIPT}
    assert kept == SITE | {"CREDITS.txt": b"mine"}


def test_an_export_that_fails_leaves_the_last_one_whole(tmp_path):
    write_site(SITE, tmp_path)
    (tmp_path / "scripts").write_bytes(b"a file, where the export needs a folder")
    before = contents(tmp_path)
    with pytest.raises(PlayfieldError, match="Cannot save"):
        write_site({"index.html": b"newer", "scripts/page.js": b"newer", "sounds/a.wav": b"newer"}, tmp_path)
    assert contents(tmp_path) == before
