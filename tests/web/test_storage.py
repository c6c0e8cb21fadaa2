"""Two sites and two tabs on one origin, in a real browser."""

import json
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tests.browser import CHROMIUM, DESKTOP, open_chromium, serving, visit

pytestmark = [
    pytest.mark.site,
    pytest.mark.skipif(not CHROMIUM, reason="needs chromium"),
    pytest.mark.xdist_group("storage"),
]

OLD = json.loads((Path(__file__).parents[1] / "fixtures" / "browser-storage" / "layout-1.json").read_bytes())
# Named as a game in the fixture is.
GAME = """
from engine import *

plugin = Plugin("rules")

@plugin.system(Phase.THINK)
def act(world):
    if "hurry" in world[Controls].pressed:
        award(world, 7)
        lose_life(world)

keys = [Binding("hurry", "space", "Hurry"), Binding("up", "up", "Up"), Binding("hop", "h", "Hop")]
mode = Mode("levels", plugins=[plugin], grid=Grid(9, 9, 8, 8), bindings=keys, flow=Flow(lives=1))
game = Game("snake", modes=[mode])
"""
# Gives the page that is up, once the last event has had its frame.
PAGE = """() => (playfield.frame(0), JSON.parse(playfield.python.runPython(`
import js, json
it = js.playfield.tab._shell.view().page
json.dumps(it and {"title": it.title, "rows": [[row.label, row.detail] for row in it.rows], "scores": it.scores})
`)))"""


@pytest.fixture(scope="module")
def served(tmp_path_factory, command):
    folder = tmp_path_factory.mktemp("origin")
    for creator in ("ann", "bob"):
        (folder / creator).mkdir()
        (folder / creator / "snake.py").write_text(GAME, "utf-8")
        subprocess.run([command, "export", "snake.py", "--web", f"../www/{creator}"], cwd=folder / creator, check=True)
    (folder / "www" / "away.html").write_text("Another page", "utf-8")
    return folder / "www"


@pytest.fixture(scope="module")
def origin(served):
    with serving(served) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with open_chromium(back_forward_cache=True) as browser:
        yield browser


@pytest.fixture
def profile(browser):
    with browser.new_context(**DESKTOP) as context:
        yield context


class Tab:
    def __init__(self, profile, address):
        self.page = profile.new_page()
        visit(self.page, address)

    def shown(self):
        return self.page.evaluate(PAGE) or {"title": None}

    def until(self, holds):
        deadline = time.monotonic() + 20
        while not holds(shown := self.shown()):
            assert time.monotonic() < deadline, shown
            self.page.wait_for_timeout(50)
        return self

    def choose(self, *labels):
        for label in labels:
            row = [each for each, _ in self.shown()["rows"]].index(label)
            self.page.evaluate(f"playfield.tab._shell.hover({row})")
            self.page.keyboard.press("Enter")
        return self

    def type(self, text):
        self.page.keyboard.type(text)
        return self

    def lose(self, fire=" "):
        return self.choose("Play", "Start").type(fire).until(lambda shown: "score!" in str(shown["title"]))

    def save_a_replay(self):
        with self.page.expect_download():
            self.type("v")
        return self.choose("Back to the menu")

    def initials(self):
        return [name.split()[1] for name, _ in self.shown()["scores"]]

    def rows_of(self, label):
        rows = self.choose(label).shown()["rows"]
        self.page.keyboard.press("Escape")
        return rows

    def holds(self):
        """The initials in the table, the key for Hop and the number of replays."""
        return self.initials(), dict(self.rows_of("Keys"))["Hop"], len(self.rows_of("Replays")) - 1


def test_two_sites_of_one_name_each_carry_over_the_old_storage_and_then_keep_their_own(profile, origin, served):
    (blank := profile.new_page()).goto(f"{origin}/away.html")
    blank.evaluate("items => Object.assign(localStorage, items)", OLD)
    ann = Tab(profile, f"{origin}/ann/")
    assert ann.holds() == (["OLD"], "H", 1)
    ann.choose("Replays", "Snake", "Delete", "Delete", "Back", "Keys", "Reset", "Hop").type("j").choose("Done")
    ann.lose().type("an")  # and no Enter

    shutil.copytree(served / "ann", served / "moved")
    visit(ann.page, f"{origin}/moved/")
    assert ann.holds() == (["OLD", "AN"], "J", 0)
    assert Tab(profile, f"{origin}/bob/").holds() == (["OLD"], "H", 1)
    assert blank.evaluate("({ ...localStorage })").items() >= OLD.items()


def test_two_tabs_keep_both_their_writes_and_follow_each_other_even_out_of_the_back_forward_cache(profile, origin):
    one, two = (Tab(profile, f"{origin}/ann/") for _ in range(2))
    one.choose("Keys", "Hop")
    two.choose("Keys", "Hurry")
    # Both tabs act at one instant, before either can hear of the other.
    at = time.time() * 1000 + 1000
    strike = """([at, key]) => void setTimeout(() => {
      while (Date.now() < at);
      for (const kind of ["keydown", "keyup"])
        document.body.dispatchEvent(new KeyboardEvent(kind, { key, bubbles: true }));
    }, at - Date.now() - 300)"""
    for tab, key in ((one, "j"), (two, "k")):
        tab.page.evaluate(strike, [at, key])
    for tab in (one, two):
        tab.until(lambda shown: shown["rows"][:3] == [["Hurry", "K"], ["Up", "Up"], ["Hop", "J"]]).choose("Done")
    one.lose("k").type("one\n")
    two.lose("k").type("two\n").save_a_replay()
    one.save_a_replay()
    two.choose("Replays").until(lambda shown: len(shown["rows"]) == 3).choose("Back")
    assert one.holds() == two.holds() == (["ONE", "TWO"], "J", 2)

    one.page.evaluate("window.wasHere = true")
    one.page.goto(f"{origin}/away.html")
    two.choose("Keys", "Hop").type("l").choose("Done").lose("k").type("new\n")
    # Playwright loses track of a restored page, so the browser's own protocol is used.
    protocol = profile.new_cdp_session(one.page)

    def evaluate(code):
        return protocol.send("Runtime.evaluate", {"expression": code, "returnByValue": True})["result"].get("value")

    evaluate("history.back()")
    deadline = time.monotonic() + 20
    while not evaluate(f"window.wasHere && ({PAGE})().scores.some(([name]) => name.endsWith('NEW'))"):
        assert time.monotonic() < deadline
        two.page.wait_for_timeout(50)
    evaluate("playfield.tab.handle('mute')")
    visit(two.page, f"{origin}/ann/")
    assert two.holds() == (["ONE", "TWO", "NEW"], "L", 2)
    assert two.page.evaluate("playfield.tab._shell.take_sounds().get(1)") == 0


# Each save is random bytes, which no storage can compress.
SAVES = """
import js, random
from engine.userdata.home import home

def write(name, size):
    (home() / "saves").mkdir(parents=True, exist_ok=True)
    (home() / "saves" / name).write_bytes(random.Random(size).randbytes(size))

def write_on_leaving(name, size):
    js.playfield.tab.on_leave = lambda: write(name, size)

def whole_saves():
    saves = {file.name: file.read_bytes() for file in home().glob("saves/*")}
    return sorted(f"{name} {len(it)}" for name, it in saves.items() if it == random.Random(len(it)).randbytes(len(it)))
"""


def test_large_files_are_kept_and_followed_beyond_the_room_in_local_storage(profile, origin):
    def run(tab, code):
        tab.page.evaluate("code => { playfield.python.runPython(code); playfield.tab.handle('tilt') }", SAVES + code)

    def saves(tab):
        return tab.page.evaluate("code => playfield.python.runPython(code)", SAVES + "', '.join(whole_saves())")

    one, two = (Tab(profile, f"{origin}/ann/") for _ in range(2))
    run(one, "write('a', 4_000_000); write('b', 2_000_000); write('c', 200_000)")
    two.until(lambda _: saves(two) == "a 4000000, b 2000000, c 200000")
    run(two, "write('a', 4_000_001); (home() / 'saves/c').unlink()")
    one.until(lambda _: saves(one) == "a 4000001, b 2000000")
    one.page.wait_for_function("JSON.stringify(localStorage).length < 1000")
    two.page.close()
    run(one, "write_on_leaving('b', 2_000_001)")
    visit(one.page, f"{origin}/ann/")
    assert (saves(one), one.page.locator("#message").is_hidden()) == ("a 4000001, b 2000001", True)
