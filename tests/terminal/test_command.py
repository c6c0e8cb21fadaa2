"""The real command, with real keys."""

import os
import re
import signal
import subprocess
import time

import pytest

import engine
from engine import Solution
from engine.loader.discovery import featured_game, installed_games

GAMES = installed_games()
MODES = [(game, mode) for game in GAMES for mode in game.modes]


def level(tmp_path, game, board, more=""):
    (tmp_path / "level.toml").write_text(f'game = "{game}"\n{more}\nmap = """{board}"""', "utf-8")
    return "play", game, "--level", tmp_path / "level.toml"


def mod(tmp_path, body):
    (tmp_path / "mod.py").write_text(f"from engine import *\nplugin = Plugin('test')\n{body}", "utf-8")
    return "--mod", tmp_path / "mod.py"


@pytest.fixture
def gallery(tmp_path):
    """Real-time Centipede with a row of targets, and a readout of the gun's x."""
    readout = mod(tmp_path, "plugin.readout('X')(lambda world: int(world.single(Player, Position).x))")
    return *level(tmp_path, "centipede", "m" * 30 + "\nA" + "." * 29), "--set", "creatures=off", *readout


def readout(console, label):
    found = re.search(rf"{label} ([\d,]+)", console.text)
    return int(found[1].replace(",", "")) if found else 0


@pytest.mark.parametrize(("game", "mode"), MODES, ids=lambda each: each.name)
def test_with_no_display_the_menu_opens_here_and_leads_into_every_mode_at_80_by_24(console, game, mode):
    console.launch().shows("P L A Y F I E L D")
    downs = (GAMES.index(game) - GAMES.index(featured_game(GAMES))) % (len(GAMES) + 3)
    console.type("down " * downs + "enter " + "down " * game.modes_for_a_menu.index(mode) + "enter enter")
    console.shows("Start").shows(re.escape(mode.instructions[:20])).type("enter")
    console.until(lambda: "Start" not in console.text and re.search("Score|P1 ", console.text))
    assert console.type("q").shows("Leave this game").type("enter q q q").exit_code() == 0


def test_keys_in_either_case_play_a_maze_level_to_its_flag_and_enter_goes_on(console):
    steps = engine.start("maze").world[Solution].steps
    letters = {"up": "W", "left": "a", "down": "S", "wait": "space"}
    console.launch("play", "maze").shows("Start").type("enter " + " ".join(letters.get(each, each) for each in steps))
    console.shows("Level 1 cleared").type("enter").shows("Mind the gap")
    assert console.type("right backspace enter right").shows("Turn 1 ").text.count("🙂") == 1


def test_a_waiting_game_writes_nothing_and_a_turn_writes_only_what_changed(console, tmp_path):
    console.launch(*level(tmp_path, "maze", "P" + "." * 18 + "F")).shows("Start").type("enter").shows("Turn 0")
    console.until(lambda: not console.read(0.3))
    assert console.read(0.7) == b""
    before = len(console.output)
    console.type("right").shows("Turn 1").read()
    assert len(console.output) - before < 200
    assert b"\x1b[2J" not in console.output


def test_a_waiting_game_builds_no_pictures(console, tmp_path):
    count = mod(tmp_path, "calls = []\nplugin.readout('Drawn')(lambda world: calls.append(1) or len(calls))")
    console.launch("play", "maze", *count).shows("Start").type("enter").until(lambda: "Start" not in console.text)
    console.read(0.3)
    drawn = readout(console, "Drawn")
    console.read(0.7)
    assert readout(console.type("space").shows("Turn 1"), "Drawn") == drawn + 1


def test_too_small_a_terminal_pauses_and_says_what_it_needs_and_growing_repaints(console):
    console.launch("play", "centipede", "--seed", 1).shows("Start").type("enter").shows("80x33 shows more")
    console.resize(40, 10).shows("needs a terminal of 48x16")
    console.resize(120, 40).shows("Paused").type("enter").shows("◢◣")
    assert "needs" not in console.text
    assert "shows more" not in console.text


def test_ascii_writes_nothing_else_and_says_what_size_a_board_needs(console):
    console.launch("play", "centipede", "--ascii").shows("needs a terminal of 62x33")
    console.resize(62, 33).shows("Start").type("enter").shows(r"\| +A +\|")
    assert console.type("q enter").exit_code() == 0
    assert console.output.isascii()


def test_no_color_sets_no_colour_and_still_shows_the_selection(console):
    console.launch(NO_COLOR="1").shows("Quit").type("enter enter enter").shows("▀|▄").read()
    assert {part for each in re.findall(rb"\x1b\[([\d;]*)m", console.output) for part in each.split(b";")} == {
        b"7",
        b"27",
    }


def test_a_levels_name_cannot_send_control_sequences(console, tmp_path):
    name = r'name = "a\u001b]0;owned\u0007\u009b2J\u202eb"'
    console.launch(*level(tmp_path, "maze", "P.F", name)).shows("Start").type("enter").shows(r"a\?]0;owned\?\?2J\?b")
    assert console.screen.title == "Maze - Playfield"


def test_firing_does_not_cancel_a_move_where_no_release_is_reported(console, gallery):
    console.launch(*gallery).shows("Start").type("enter")
    console.type("right right space").shows("X 20 ")  # as far as without the shot


def test_where_releases_are_offered_a_key_holds_until_its_release(console, gallery):
    console.launch(*gallery).shows("Start").type("\x1b[?0u").until(lambda: b"\x1b[>15u" in console.output)
    console.type("\x1b[13u \x1b[13;1:3u \x1b[100u").shows("X 236")
    console.type("\x1b[100;1:3u left").shows("X 4 ")


def test_the_mouse_clicks_a_row_and_steers_and_fires_the_gun(console, gallery):
    console.launch(*gallery).shows("Start")
    row = next(number for number, line in enumerate(console.screen.display, 1) if "Start" in line)
    console.type(f"\x1b[<0;40;{row}M \x1b[<0;40;{row}m").until(lambda: "Start" not in console.text)
    console.type("\x1b[<35;41;13M").shows("X 122").type("\x1b[<0;41;13M").shows("Score 1")


def test_escape_pauses_but_an_arrow_that_comes_in_pieces_and_an_unknown_sequence_do_not(console):
    console.launch("play", "maze").shows("Start").type("enter \x1b[").shows("Turn 0").read(0.2)
    console.type("C \x1b[3;7R \x1b[200~ \xe9").shows("Turn 1").read(0.2)
    assert "Turn 1" in console.text
    assert "Paused" not in console.text
    console.type("escape").shows("Paused")


def test_losing_focus_pauses(console):
    console.launch("play", "snake").shows("Start").type("enter \x1b[O").shows("Paused")


def test_a_link_that_takes_nothing_stops_the_pictures_and_not_the_ticks(console, tmp_path):
    import termios

    mark = tmp_path / "ticked"
    body = f"plugin.system(Phase.THINK, every=120)(lambda world: open({str(mark)!r}, 'w').close())"
    console.launch("play", "centipede", *mod(tmp_path, body)).shows("Start")
    termios.tcflow(console.theirs, termios.TCOOFF)
    console.type("enter").until(mark.exists)
    assert "Start" in console.text
    termios.tcflow(console.theirs, termios.TCOON)
    console.until(lambda: "Start" not in console.text)


@pytest.mark.parametrize(
    ("way_out", "code"),
    [
        ("q enter", 0),
        ("\x03", 130),
        ("\x1b[99;5u", 130),
        ("space", 1),
        ("SIGINT", 130),
        ("SIGTERM", 143),
        ("SIGHUP", 129),
    ],
)
def test_each_way_out_leaves_the_terminal_as_it_was_found(console, tmp_path, way_out, code):
    found = console.state
    console.launch("play", "maze", *mod(tmp_path, "plugin.system(Phase.THINK)(lambda world: 1 / 0)")).shows("Start")
    console.type("\x1b[?0u enter").shows("Turn 0").until(lambda: b"\x1b[>15u" in console.output)
    assert console.state != found
    console.game.send_signal(getattr(signal, way_out)) if way_out.startswith("SIG") else console.type(way_out)
    assert (console.exit_code(), console.state) == (code, found)
    assert (b"ZeroDivisionError" in console.output.rpartition(b"\x1b[?1049l")[2]) == (code == 1)


def test_it_ends_when_its_terminal_goes(console):
    console.launch("play", "snake", errors=subprocess.PIPE).shows("Start").type("enter")
    os.close(console.ours)
    console.game.send_signal(signal.SIGHUP)
    assert (console.game.stderr.read(), console.game.wait(30)) in [(b"", 129), (b"", -signal.SIGHUP)]


def test_it_takes_the_terminal_over_again_after_being_stopped_from_outside(console):
    console.launch("play", "snake").shows("Start").type("enter").until(lambda: "Start" not in console.text)
    console.game.send_signal(signal.SIGSTOP)
    console.game.send_signal(signal.SIGCONT)
    assert console.shows("Paused").output.count(b"\x1b[?1049h") == 2


def test_pictures_wait_for_a_terminal_that_has_fallen_behind_with_its_receipts(console):
    console.launch("play", "centipede").shows("Start").type("\x1b[0n enter")
    console.until(lambda: not console.read(0.5))
    assert console.output.count(b"\x1b[5n") == 1 + 3
    console.type("p \x1b[0n").shows("Paused")


@pytest.mark.parametrize("key", ["\x1bOC", "\x1b[57410;129u", "\x1b[55:47;2u"], ids=["arrow", "keypad", "shifted"])
def test_a_key_works_however_the_terminal_spells_it(console, tmp_path, key):
    readout = mod(tmp_path, "plugin.readout('Column')(lambda world: world.single(Player, GridCell).col)")
    console.launch("play", "centipede", "--mode", "turns", *readout).shows("Start")
    console.type(f"enter {key}").shows("Column 20")


@pytest.mark.posix
def test_ctrl_z_gives_the_terminal_back_and_fg_comes_back_paused(require, command, no_display, tmp_path):
    require("tmux", "bash")

    def tmux(*words):
        words = ["tmux", "-u", "-f", os.devnull, "-L", f"playfield-test-{os.getpid()}", *words]
        return subprocess.run(words, env=no_display, capture_output=True, encoding="utf-8").stdout

    def send(keys, awaited):
        tmux("send-keys", *keys)
        deadline = time.monotonic() + 30
        while awaited not in tmux("capture-pane", "-p"):
            assert time.monotonic() < deadline, tmux("capture-pane", "-p")
            time.sleep(0.05)
        return tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{mouse_any_flag}").strip()

    tmux("new-session", "-d", "-x", "80", "-y", "24", "bash --norc")
    try:
        send([f"'{command}' play snake", "Enter"], "Start")
        assert send(["Enter", "C-z"], "Stopped") == "0 1 0"
        assert send(["fg", "Enter"], "Paused") == "1 0 1"
    finally:
        tmux("kill-server")


@pytest.mark.parametrize(
    ("press", "release"),
    [("\x1b[100u", "\x1b[100;3:3u"), ("\x1b[100u", "\x1b[100;5:3u"), ("\x1b[1074::100u", "\x1b[1074::100;9:3u")],
    ids=["Alt", "Ctrl", "Russian and Cmd"],
)
def test_a_release_counts_whatever_modifier_is_down_by_then(console, gallery, press, release):
    console.launch(*gallery).shows("Start").type("\x1b[?0u").until(lambda: b"\x1b[>15u" in console.output)
    console.type(f"\x1b[13u \x1b[13;1:3u {press}").shows("X 236")
    console.type(f"{release} left").shows("X 4 ")
