"""Finds every screen of the shell by trying all its rows and keys, so that a sweep covers a new page by itself."""

import pkgutil
from array import array
from copy import copy
from importlib import import_module

import engine.shell
from engine.loader.choices import choose
from engine.loader.discovery import installed_games
from engine.net.simulated import FRAME, Network
from engine.shell import Shell
from engine.shell.input.devices import Device
from engine.shell.party import Party
from engine.shell.screens.lobby import Lobby
from engine.shell.screens.menu import Menu
from engine.shell.screens.online_pages import RoundOver
from engine.shell.screens.online_play import OnlinePlay
from engine.shell.screens.play import Playing
from engine.shell.screens.progress import ProgressBar
from engine.shell.screens.screen import Screen
from engine.userdata import Scores, Table
from engine.userdata.home import saved_replays, scores_path

KEYS = ("escape", "backspace", "tab", "q", "down")  # tried on each screen, after its rows
UNTRIED = ("Quit", "Export as a GIF", "Switch it on")  # rows that would end the crawl, take long or change it


class Stop:
    """The screen that a shell shows now, with all that lies beneath it."""

    def __init__(self, shell):
        self.shell, self.screen, self._sim = shell, shell.screen, shell.sim
        self._stack, run = list(shell.screen.context.stack), shell.run
        in_play = [run, run.standing, run.driver, run.driver.history, run.driver.recording] if run else []
        in_play += [getattr(screen, "_client", None) for screen in self._stack]
        self._fields = [(each, _copied(vars(each))) for each in (*self._stack, *in_play) if each is not None]
        self._name = str(_name_of(shell))
        self._state = self._sim and self._sim.snapshot()

    def __str__(self):
        return self._name

    def visit(self, device=Device.KEYBOARD):
        """Puts the shell back on this screen, as it was."""
        context = self.screen.context
        context.stack[:] = self._stack
        for each, fields in self._fields:
            each.__dict__ = _copied(fields)
        if self._sim:
            self._sim.restore(self._state)
        context.notice_seconds = context.settling_seconds = context.mouse_seconds = 0
        self.shell.use(device)
        return self.screen


def _copied(fields):
    return {name: copy(it) if isinstance(it, list | dict | set | array) else it for name, it in fields.items()}


def kinds_of_screen():
    """Every class of screen that can be shown: all but those that only serve as a base."""
    for module in pkgutil.walk_packages(engine.shell.__path__, "engine.shell."):
        import_module(module.name)
    kinds = [Screen]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {kind for kind in kinds if not kind.__abstractmethods__ and kind.__module__.startswith("engine.")}


def crawl():
    """Starts from the first page, and from what no row leads to: games that have ended, and online matches."""
    stops, scores = {}, Scores(scores_path())
    for points in range(10):
        scores.add(Table("snake", "endless", "normal"), points + 1, 1, "WWW")
    ended = [_ended("snake", mode="endless"), _ended("maze")]
    online = [_online(Lobby), _online(OnlinePlay), _online(RoundOver)]
    for shell in (*ended, *online, Shell(choose("maze", level=14)), Shell(installed_games())):
        _explore(shell, stops)
    return list(stops.values())


def _ended(game, **options):
    shell = Shell(choose(game, seed=1, **options))
    shell.press("enter")
    driver, sim = shell.run.driver, shell.sim
    while not shell.shows_a_page:
        if not sim.has_halted and (sim.score < 20 or sim.setup.mode.turn_based):
            driver.play(sim.bot())
        else:
            shell.advance(0.1)
    return shell


def _online(wanted):
    """Hosts a match of two on a simulated network, until that kind of screen shows."""
    network, setup = Network(0.01, 0), choose("snake", mode="duel", seed=1)
    host, guest = network.client("host", setup, hosts=True), None
    shell = Shell(Party(host, f"http://192.168.100.200:8000/?match={'w' * 22}"))
    while not (isinstance(shell.screen, wanted) and len(host.members) == 2):
        network.advance()
        shell.advance(FRAME)
        if host.members:
            (guest := guest or network.client("guest", setup)).poll()
        if len(host.members) == 2 and wanted is not Lobby and not host.driver:
            host.start()
        if wanted is RoundOver and host.driver:
            shell.screen.restart()  # online, this ends the round
    return shell


def _explore(shell, stops):
    screen = shell.screen
    if screen is None:
        return
    name = _name_of(shell)
    if name in stops:
        return
    if isinstance(screen, Playing) and not shell.sim.has_halted:  # gives it something to rewind
        shell.press("right")
        shell.advance(0.05)
        shell.release("right")
    stop = stops[name] = Stop(shell)
    labels = [item.label for item in screen.items()] if isinstance(screen, Menu) else []
    rows = labels[-3:] if getattr(screen, "columns", 0) else labels
    for label in sorted(rows, key=lambda label: not label.startswith("Save")):  # before a row restarts the game
        item = next((each for each in stop.visit().items() if each.label == label), None)
        is_tried = item and (not item.change or label.endswith("(example)"))  # a mod's switch leads to its warning
        if is_tried and label not in UNTRIED and "Keep it" not in labels:
            item.go()
            _explore(shell, stops)
    for key in KEYS if "Listening" in name or not labels else ():
        stop.visit()
        shell.press(key)
        shell.release(key)
        _explore(shell, stops)
    while isinstance(screen, ProgressBar) and stop.visit() and not saved_replays():
        shell.advance(0.01)


def _name_of(shell):
    """Screens of one class count as one if they are about the same mode. Each mode's pages are then visited once."""
    screen = shell.screen
    setups = (getattr(getattr(each, "game", each), "setup", None) for each in reversed(screen.context.stack))
    setup = next(filter(None, setups), None)
    title = getattr(screen, "title", "") if type(screen).__name__ not in ("Listening", "Swap") else ""
    return type(screen).__name__, title, setup and (setup.game.name, setup.mode.name, setup.first_level == 14)
