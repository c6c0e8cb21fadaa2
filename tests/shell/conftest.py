import pytest

from engine.loader.choices import choose
from engine.loader.discovery import installed_game
from engine.shell import Shell


class Player(Shell):
    """A shell with the shorthand that a test wants."""

    def tap(self, keys):
        for key in keys.split():
            self.press(key)
            self.release(key)
        return self

    def wait(self, seconds):
        for _ in range(round(seconds * 60)):
            self.advance(1 / 60)
        return self

    def select(self, label):
        self.hover([row.label for row in self.page.rows].index(label))
        return self

    def choose(self, *labels):
        for label in labels:
            self.select(label).tap("enter")
        return self

    @property
    def page(self):
        return self.view().page

    @property
    def values(self):
        return {row.label: row.value for row in self.page.rows}


@pytest.fixture
def menu():
    return lambda name="centipede": Player([installed_game(name)])


@pytest.fixture
def playing():
    return lambda name="centipede", **options: Player(choose(name, **{"seed": 1} | options)).tap("enter")


@pytest.fixture
def player():
    return Player
