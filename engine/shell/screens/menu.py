"""The page of choices that most screens are."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.media.sound import Sound
from engine.render.view import Page, Row, View
from engine.shell.screens.screen import Screen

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


class Menu(Screen):
    """A page of items, one of them selected."""

    hint = "Enter choose   Esc back"
    aside = False
    selected = 0

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def items(self) -> list[Item]: ...

    def text(self) -> tuple[str, ...]:
        return ()

    def keys(self) -> tuple[tuple[str, str], ...]:
        return ()

    def scores(self) -> tuple[tuple[str, str], ...]:
        return ()

    def backdrop(self) -> View:
        return View()

    def shortcuts(self) -> Shortcuts:
        return {"escape": self.close, "q": self.close}

    def view(self) -> View:
        items = self.items()
        rows = tuple(Row(item.label, item.value) for item in items)
        item = items[self.selected]
        hint = f"Left/Right change   {self.hint}" if item.change else self.hint
        page = Page(
            self.title, rows, self.selected, self.text(), self.keys(), item.note, hint, self.aside, self.scores()
        )
        return replace(self.backdrop(), page=page)

    def press(self, key: str) -> None:
        items = self.items()
        item = items[self.selected]
        match _ARROWS.get(key, key):
            case _ if key in self.shortcuts():
                self.shortcuts()[key]()
            case "up" | "down" as way:
                self.selected = (self.selected + (1 if way == "down" else -1)) % len(items)
                self.context.sounds.append(TICK)
            case "left" | "right" as way if item.change:
                item.change(1 if way == "right" else -1)
                self.context.sounds.append(TICK)
            case "enter":
                self.context.sounds.append(CHOOSE)
                item.go()

    def click(self, step: int) -> None:
        item = self.items()[self.selected]
        if item.change:
            item.change(step)
        else:
            item.go()
