"""The page of choices that most screens are."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.game.bindings import ARROWS
from engine.media.art import Art
from engine.media.sound import Sound
from engine.render.view import Page, Row, View
from engine.shell.screens.screen import Screen
from engine.space.arithmetic import clamp
from engine.userdata.scores import Table

Shortcuts = dict[str, Callable[[], None]]

TICK = Sound("tick", "triangle E5 35ms 45%")
CHOOSE = Sound("choose", "triangle E5 40ms 55%, B5 80ms")

_ARROWS = {"w": "up", "s": "down", "a": "left", "d": "right", "space": "right"}


@dataclass(frozen=True, slots=True)
class Item:
    """A row of a menu. Enter calls `go`; left and right call `change` with -1 or 1."""

    label: str
    go: Callable[[], None]
    note: str = ""
    value: str | None = None
    change: Callable[[int], None] | None = None
    detail: str = ""
    lines: tuple[str, ...] = ()
    picture: Art | None = None


class Menu(Screen):
    """A page of items, one of them selected."""

    hint = "Enter choose   Esc back"
    aside = False
    columns = 0
    selected = 0
    scrolled: int | None = (
        None  # in screen pixels, where a pointer has left the page. With None, it follows the selection
    )
    own_entry: int | None = None  # which to mark, in the table of scores

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def items(self) -> list[Item]: ...

    def text(self) -> tuple[str, ...]:
        return ()

    def keys(self) -> tuple[tuple[str, str], ...]:
        return ()

    def subtitle(self) -> str:
        return ""

    def hint_text(self) -> str:
        return self.hint

    def spare_rows(self) -> int:
        """How many more rows the page may come to have."""
        return 0

    def table(self) -> Table | None:
        """The table of scores that the page shows."""
        return None

    def backdrop(self) -> View:
        return View()

    def shortcuts(self) -> Shortcuts:
        return {"escape": self.close, "q": self.close}

    @property
    def item(self) -> Item:
        return self._listed()[self.selected]

    def _listed(self) -> list[Item]:
        """The items, of which there may now be fewer."""
        items = self.items()
        self.selected = min(self.selected, len(items) - 1)
        return items

    def view(self) -> View:
        items, table = self._listed(), self.table()
        item, best = items[self.selected], self.context.scores.best(table) if table else []
        page = Page(
            self.title,
            tuple(Row(each.label, each.value, each.detail, each.lines, each.note, each.picture) for each in items),
            self.selected,
            self.text(),
            self.keys(),
            item.note,
            self.context.device.hint(f"Left/Right change   {self.hint_text()}" if item.change else self.hint_text()),
            self.aside,
            tuple((f"{place}. {entry.initials}", f"{entry.score:,}") for place, entry in enumerate(best, 1)),
            _heading(table) if table else "",
            next((place for place, entry in enumerate(best) if entry.id == self.own_entry), None),
            self.subtitle(),
            self.columns,
            spare_rows=self.spare_rows(),
            scroll=self.scrolled,
        )
        return replace(self.backdrop(), page=page)

    def press(self, key: str) -> None:
        item, way = self.item, _ARROWS.get(key, key)
        if key in self.shortcuts():
            self.shortcuts()[key]()
        elif key == "enter":
            self.context.sounds.append(CHOOSE)
            item.go()
        elif way in ("left", "right") and item.change:
            item.change(1 if way == "right" else -1)
            self.context.sounds.append(TICK)
        elif way in ARROWS and (moved := self.moved(way)) != self.selected:
            self.selected, self.scrolled = moved, None
            self.context.sounds.append(TICK)

    def scroll(self, notches: int) -> None:
        self.scrolled = None
        self.selected = int(clamp(self.selected + notches * (self.columns or 1), 0, len(self.items()) - 1))

    def moved(self, way: str) -> int:
        """The row that an arrow leads to."""
        return (self.selected + {"up": -1, "down": 1}.get(way, 0)) % len(self.items())

    def click(self, step: int) -> None:
        if (item := self.item).change:
            item.change(step)
        else:
            item.go()


def _heading(table: Table) -> str:
    if table.daily:
        return f"Daily, {table.daily}"
    return "Best scores" if table.difficulty == "normal" else f"Best scores, {table.difficulty}"
