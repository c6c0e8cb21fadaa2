"""One site's part of the browser's localStorage, which every page on an origin shares.

| Key | Holds |
|---|---|
| `playfield/sites/ID` | A `Registration`: which store the site with that id uses |
| `playfield/stores/STORE/NAME` | One record of that store |

`static/storage.js` moves a large record on to IndexedDB, under the same key.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from urllib.parse import urlsplit

import msgspec

from engine.web.browser import Browser

Records = dict[str, str]  # text by name. Writing empty text removes a record

SITES, STORES = "playfield/sites/", "playfield/stores/"
# Browsers give an origin about five million characters. Replays stop here, to leave every site room for the rest.
CROWDED = 3_000_000
REFUSED = "This browser refuses to store any more here, so your new progress and settings last only until you leave."


class Registration(msgspec.Struct):
    store: str
    path: str  # of the address where the site was last opened
    games: set[str]  # the names of all games that the site has had


class SiteStore:
    def __init__(self, browser: Browser, site_id: str, games: Collection[str]) -> None:
        self._browser, self._site_id = browser, site_id
        self._unwritten: Records = {}  # what the browser has refused so far
        self._has_warned = False
        path = urlsplit(browser.address).path.removesuffix("index.html")
        earlier = _find_registration(browser, site_id, path, games)
        self._registration = Registration(earlier.store, path, {*earlier.games, *games})
        self._prefix = f"{STORES}{earlier.store}/"
        self.earlier_games = earlier.games  # empty on the first visit

    def register(self) -> None:
        """Notes this visit, unless records are still unwritten: the next visit must then be a first visit again."""
        registration = msgspec.json.encode(self._registration, order="sorted").decode()
        if not (self._unwritten or self._browser.set_item(SITES + self._site_id, registration)):
            self._warn()

    def read(self) -> Records:
        records = read_items(self._browser, self._prefix) | self._unwritten
        return {name: text for name, text in records.items() if text}

    def write(self, changes: Mapping[str, str]) -> None:
        """A record that the browser refuses stays readable in this tab, and is tried again with the next write."""
        waiting = sorted((self._unwritten | dict(changes)).items(), key=lambda record: len(record[1]))  # removals first
        self._unwritten = {
            name: text for name, text in waiting if not self._browser.set_item(self._prefix + name, text)
        }
        if self._unwritten:
            self._warn()

    def write_if_room(self, name: str, text: str) -> bool:
        """For a large record that the player can do without. False if the record was not stored."""
        return self._browser.storage_size() + len(text) <= CROWDED and self._browser.set_item(self._prefix + name, text)

    def owns(self, key: str) -> bool:
        return key.startswith(self._prefix)

    def _warn(self) -> None:
        if not self._has_warned:
            self._has_warned = True
            self._browser.show_message(REFUSED)


def read_items(browser: Browser, prefix: str) -> Records:
    """The items of localStorage whose keys start with the prefix, by the rest of their keys."""
    items = msgspec.json.decode(browser.get_items(prefix), type=Records)
    return {key.removeprefix(prefix): text for key, text in items.items()}


def _find_registration(browser: Browser, site_id: str, path: str, games: Collection[str]) -> Registration:
    """A site with an unknown id takes over the store of the site that it replaces at this path, if they share a game.

    Such a site was exported again without its file of ids, or is a menu whose list of games has changed.
    """
    sites = {}
    for each_id, text in sorted(read_items(browser, SITES).items()):
        with suppress(msgspec.MsgspecError):
            sites[each_id] = msgspec.json.decode(text, type=Registration)
    replaced = (site for site in sites.values() if site.path == path and not site.games.isdisjoint(games))
    return sites.get(site_id) or next(replaced, Registration(site_id, path, set()))
