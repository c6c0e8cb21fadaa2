import engine

SPY = """
import atexit, pathlib
from engine import Phase, Plugin

plugin, worlds = Plugin("spy"), []
plugin.system(Phase.INPUT)(worlds.append)
atexit.register(lambda: pathlib.Path(__file__).with_suffix(".txt").write_text(worlds[-1].checksum()))
"""
# Each key as a terminal and as X11 name it, and its actions.
TURNS = [("s", "s", "fire"), ("left", "Left", "left"), (".", "period", "right fire"), ("U", "U", "jump fire")] * 4


def test_the_window_the_terminal_and_a_headless_run_reach_one_checksum(desktop, console, tmp_path):
    def command(name):
        (tmp_path / f"{name}.py").write_text(SPY, "utf-8")
        return "play", "centipede", "--mode", "turns", "--seed", "9", "--mod", str(tmp_path / f"{name}.py")

    sim = engine.start("centipede", "turns", seed=9)
    for _, _, actions in TURNS:
        sim.step(*actions.split())
    console.launch(*command("terminal")).shows("Start").type(f"enter {' '.join(turn[0] for turn in TURNS)} q enter")
    desktop.env["PLAYFIELD_HOME"] = str(tmp_path / "other home")  # or the terminal's run would be offered
    desktop.launch(*command("window"))
    desktop.xdotool(f"key Return {' '.join(turn[1] for turn in TURNS)} q Return")

    assert (console.exit_code(), desktop.game.wait(30), sim.tick) == (0, 0, len(TURNS))
    assert (
        (tmp_path / "terminal.txt").read_text("utf-8") == (tmp_path / "window.txt").read_text("utf-8") == sim.checksum()
    )
