"""Sweeps over every screen that the crawl finds. A new page needs no test of its own here."""

import re
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from engine.media import font
from engine.render.compose import compose
from engine.render.picture import Pen
from engine.render.projection import Rect
from engine.shell.finger import Finger
from engine.shell.input.devices import Device
from engine.shell.mouse import move_mouse, press_mouse, turn_wheel
from engine.shell.screens.menu import Menu
from engine.shell.screens.options import SettingList
from engine.shell.screens.play import Playing
from tests.shell.crawl import crawl, kinds_of_screen

# Screens that no row or key leads to, and why each needs no sweep of its own.
UNREACHED = {
    "HeadStart": "a game in play, opened by an address",
    "Developing": "a game in play, opened by --dev",
    "AwaitingAFix": "opened by --dev, for a creator at a keyboard",
}
KEYBOARDS_OWN = ("KeyList", "Listening", "Swap")  # pages that a finger is not offered
PHONES = [(320, 568, 2), (375, 667, 2), (360, 640, 3), (412, 915, 2.625), (320, 568, 1)]  # CSS pixels, and their ratio
PHONES += [(height, width, ratio) for width, height, ratio in PHONES]

pytestmark = pytest.mark.xdist_group("crawl")


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLAYFIELD_HOME", str(home := tmp_path_factory.mktemp("crawl")))
        return home, crawl()


@pytest.fixture
def stops(crawled, monkeypatch):
    """The boards are left unpainted, which makes the sweeps several times quicker."""
    monkeypatch.setenv("PLAYFIELD_HOME", str(crawled[0]))
    monkeypatch.setattr("engine.render.compose.fit_board", lambda _, area, *__, **___: area.y + area.height)
    return crawled[1]


def one_of_each(stops, device):
    """For each class of screen, the stop with the most rows."""
    ranked = sorted(stops, key=lambda stop: len(stop.visit(device).items()) if isinstance(stop.screen, Menu) else 0)
    return {type(stop.screen): stop for stop in ranked}.values()


class Keys:
    device = Device.KEYBOARD

    def __init__(self, shell):
        self.shell = shell

    def push(self, name):
        self.shell.press(key := {"accept": "enter", "back": "escape"}.get(name, name))
        self.shell.release(key)

    def choose(self, row):
        page = self.shell.view().page
        for _ in page.rows:
            if self.shell.screen.selected != row:
                self.push("right" if page.columns else "down")
        self.push("accept" if page.rows[row].value is None else "right")

    def break_off(self):
        self.push("back")


class Gamepad(Keys):
    device = Device.GAMEPAD

    def push(self, name):
        self.shell.press_button(button := {"accept": "a", "back": "start"}.get(name, name))
        self.shell.release_button(button)

    def choose(self, row):
        if self.shell.screen.buttons(0)["a"] != "enter":
            self.push("back")  # the page takes any other button as the one to bind
        else:
            super().choose(row)

    def break_off(self):
        self.push("back" if isinstance(self.shell.screen, Playing) else "b")


class Mouse:
    device, size = Device.KEYBOARD, (680, 568, 1)

    def __init__(self, shell):
        self.shell = shell

    def look(self):
        return compose(self.shell.view(), *self.size[:2], fit=True, pixel_ratio=self.size[2])

    def click(self, picture, rect):
        move_mouse(self.shell, picture, x := rect.x + rect.width - 2, y := rect.y + rect.height // 2)
        press_mouse(self.shell, picture, "click", x, y)
        self.shell.release("click")

    def scroll(self, picture, way):
        turn_wheel(self.shell, picture, 3 * way)

    def choose(self, row):
        for way in [1] * 20 + [-1] * 40:
            picture = self.look()
            if button := next((it for it in picture.buttons if (it.row, it.step, it.key) == (row, 1, "")), None):
                return self.click(picture, button.rect)
            self.scroll(picture, way)
        return None

    def break_off(self):
        move_mouse(self.shell, self.look(), 9, 9)
        self.click_the_way_out()

    def click_the_way_out(self):
        picture = self.look()
        self.click(picture, next((it.rect for it in picture.buttons if it.key == "escape"), Rect(100, 100, 9, 9)))


class MouseInASmallFrame(Mouse):
    size = 480, 300, 1


class Thumb(Mouse):
    device, size = Device.TOUCH, (1136, 640, 2)

    def click(self, picture, rect):
        (finger := Finger(self.shell)).press(picture, rect.x + rect.width - 2, rect.y + rect.height // 2)
        finger.lift(picture)

    def scroll(self, picture, way):
        (finger := Finger(self.shell)).press(picture, 100, 320)
        finger.move(picture, 100, 320 - 250 * way)
        finger.lift(picture)

    def break_off(self):
        if key := dict(self.shell.touch_controls().extras).get("Pause"):
            self.shell.press(key)
        else:
            self.click_the_way_out()


HANDS = [Keys, Gamepad, Mouse, MouseInASmallFrame, Thumb]


def test_the_crawl_reaches_every_kind_of_screen(stops):
    unreached = kinds_of_screen() - {type(stop.screen) for stop in stops}
    assert {kind.__name__ for kind in unreached} == set(UNREACHED)


@pytest.mark.parametrize("hand", HANDS)
def test_every_row_can_be_chosen_by_one_device_alone(stops, hand):
    for stop in (each for each in one_of_each(stops, hand.device) if isinstance(each.screen, Menu)):
        screen, chosen = stop.visit(hand.device), []
        spies = [
            replace(item, go=(note := lambda *_, row=row, to=chosen: to.append(row)), change=item.change and note)
            for row, item in enumerate(screen.items())
        ]
        screen.items = spies.copy
        for row in range(len(spies)):
            hand(stop.shell).choose(row)
        has_its_own_keys = len(spies) == 1 and stop.shell.screen is not screen  # and they have closed it
        assert chosen == list(range(len(spies))) or has_its_own_keys, str(stop)


@pytest.mark.parametrize("hand", HANDS)
def test_every_screen_can_be_left_by_one_device_alone(stops, hand):
    def leaves(stop, row):
        stack = stop.visit(hand.device).context.stack
        beneath = stack[:-1]
        hand(stop.shell).choose(row)
        return stack == beneath[: len(stack)]

    for stop in one_of_each(stops, hand.device):
        if isinstance(screen := stop.visit(hand.device), Menu):
            assert any(leaves(stop, row) for row in reversed(range(len(screen.items())))), str(stop)
        else:
            hand(stop.shell).break_off()
            assert stop.shell.screen is not screen, str(stop)


def test_back_goes_up_from_every_screen_to_the_first_page(stops):
    for stop in one_of_each(stops, Device.TOUCH):
        stop.visit(Device.TOUCH)
        while depth := stop.shell.depth:
            stop.shell.screen.go_up()
            assert stop.shell.depth < depth, str(stop)


@pytest.fixture
def written(monkeypatch):
    """Each piece of text that is painted, with its rectangle. No letter is stamped."""

    def write(pen, text, x, y, *_, align=0, size=1):
        if text.strip():
            width = font.measure(text) * size
            pieces.append((text, pen.rect(x - int(width * align), y, width, font.CAP_HEIGHT * size)))

    pieces = []
    monkeypatch.setattr(Pen, "write", write)
    return pieces


def letters_of(*texts):
    return Counter(re.sub(r"\s", "", "".join(texts)).upper())


def pages_for(stops, device):
    views = ((stop, stop.visit(device) and stop.shell.view()) for stop in stops if isinstance(stop.screen, Menu))
    return {view.page: (stop, view) for stop, view in views}.values()


@pytest.mark.parametrize(("width", "height", "ratio"), PHONES)
def test_on_a_phone_every_page_is_whole_readable_and_large_enough_to_tap(stops, written, width, height, ratio):
    screen = Rect(0, 0, round(width * ratio), round(height * ratio))
    for stop, view in pages_for(stops, Device.TOUCH):
        page, seen, targets, offset, most = view.page, set(), Counter(), 0, 0
        while offset < most + screen.height // 3:
            written.clear()
            picture = compose(
                replace(view, page=replace(page, scroll=offset)), *screen[2:], fit=True, pixel_ratio=ratio
            )
            whole = ((text, rect) for text, rect in written if rect.within(screen) == rect)
            seen |= {(text, rect._replace(y=rect.y + picture.scroll.offset)) for text, rect in whole}
            for rect, *target in picture.buttons:
                targets[tuple(target)] = max(targets[tuple(target)], rect.height / ratio)
            offset, most = offset + screen.height // 3, picture.scroll.most
        rows = (text for row in page.rows for text in (row.label, row.value or "", row.detail, *row.lines))
        pairs = (text for pair in (*page.keys, *page.scores) for text in pair)
        missing = letters_of(page.title, *page.text, *rows, *pairs) - letters_of(*(text for text, _ in seen))
        assert not missing, str(stop)
        assert min(rect.height for _, rect in seen) / ratio >= 9, str(stop)
        assert min(targets.values()) >= 36, str(stop)
        assert {(row, 1, "") for row in range(len(page.rows))} <= targets.keys(), str(stop)
        words = [rect for text, rect in seen if len(text) > 1]  # a title's letters lie on their shadows
        assert not any(all(one.within(other)[2:]) for one, other in combinations(words, 2)), str(stop)


@pytest.mark.parametrize("device", [Device.TOUCH, Device.GAMEPAD])
def test_no_screen_names_a_key_to_a_player_who_has_none(stops, device):
    keys = re.compile(r"\b(Enter|Esc|Space|Backspace|Tab|Arrows|Mouse|Click|[Aa]ny key|Change keys)\b|\([A-Z]\)")
    for stop in (each for each in stops if type(each.screen).__name__ not in KEYBOARDS_OWN):
        stop.visit(device)
        view, is_shared = stop.shell.view(), len(getattr(getattr(stop.screen, "game", 0), "people", ())) > 1
        said = [view.notice, view.records, view.frame and view.frame.message]
        said += [view.page.text, view.page.hint, () if is_shared else view.page.keys] if view.page else []
        said += [view.page.rows] if view.page and device is Device.TOUCH else []
        assert not keys.search(repr(said)), str(stop)


def test_a_second_click_in_one_place_hits_the_same_setting(stops):
    for stop in (each for each in stops if isinstance(each.screen, SettingList)):
        for row, item in ((row, item) for row, item in enumerate(stop.visit().items()) if item.value in ("On", "Off")):
            hand = Mouse(stop.visit() and stop.shell)
            hand.size = 1020, 852, 1
            for button in (each for each in hand.look().buttons if (each.row, each.step) == (row, 1)):
                for _ in range(2):
                    hand.click(hand.look(), button.rect)
                    assert stop.screen.item.label == item.label, str(stop)
