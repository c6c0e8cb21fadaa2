"""The page's Python, with a stand-in for the browser."""

import json
import os
from collections import defaultdict
from itertools import count
from pathlib import Path
from unittest.mock import patch

from engine.loader.release import Release
from engine.web.tab import Tab

GAMES = ["games.centipede:game", "games.snake:game", "games.maze:game"]

_numbers = count()


class Browser:
    """`stored` is the origin's localStorage."""

    def __init__(self, address, stored, quota):
        self.address, self.stored, self.quota, self.calls = address, stored, quota, defaultdict(list)

    def __getattr__(self, name):
        return lambda *details: self.calls[name].append(details)

    def has_sound(self, name):
        return True

    def get_items(self, prefix):
        return json.dumps({key: text for key, text in self.stored.items() if key.startswith(prefix)})

    def set_item(self, key, text):
        if not text:
            self.stored.pop(key, None)
        elif self.storage_size() + len(text) - len(self.stored.get(key, "")) > self.quota:
            return False
        else:
            self.stored[key] = text
        return True

    def storage_size(self):
        return sum(len(key) + len(text) for key, text in self.stored.items())


class Visit:
    """A tab. As on Pyodide, each has a player's folder of its own, which starts empty."""

    def __init__(
        self,
        query="",
        stored=None,
        sources=GAMES,
        *,
        path="play",
        site_id="one",
        quota=5_000_000,
        open_socket=None,
        **release,
    ):
        self.home = Path(os.environ["PLAYFIELD_HOME"], f"tab-{next(_numbers)}")
        self.browser = Browser(f"https://example.org/{path}/?{query}", {} if stored is None else stored, quota)
        with patch.dict(os.environ, PLAYFIELD_HOME=str(self.home)):
            self.tab = Tab(self.browser, Release(sources, is_menu=len(sources) > 1, site_id=site_id, **release))
        self.browser.open_socket = open_socket
        self.send("open")

    def send(self, *event):
        with patch.dict(os.environ, PLAYFIELD_HOME=str(self.home)):
            answer = self.tab.handle(*event)
        assert self.browser.calls["show_fault"] == []
        return answer

    def frames(self, count=1, pads=()):
        for _ in range(count):
            self.send("frame", 1 / 15, 340, 284, json.dumps(pads))

    def press(self, *keys):
        for key in keys:
            self.send("key_down", key, key, "", False)
            self.send("key_up", key, key, "")

    def choose(self, *labels):
        for label in labels:
            self.tab._shell.hover(self.rows.index(label))
            self.press("Enter")
        return self

    @property
    def page(self):
        return self.tab._shell.view().page

    @property
    def rows(self):
        return [row.label for row in self.page.rows]

    @property
    def state(self):
        return json.loads(self.tab.state())

    @property
    def messages(self):
        return " ".join(text for (text,) in self.browser.calls["show_message"])
