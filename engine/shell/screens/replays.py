"""The saved replays: their list, and the page on which one is watched, exported or deleted."""

import re
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from engine.errors import PlayfieldError
from engine.files import replacing
from engine.render.view import View
from engine.replay import Replay
from engine.replay.playback import Playback
from engine.replay.reader import read_header
from engine.shell.screens.menu import Item, Menu
from engine.shell.screens.progress import ProgressBar
from engine.shell.screens.replay_viewer import Watching
from engine.shell.screens.screen import Context
from engine.userdata.home import replays_folder, saved_replays, stamp_of


class ReplayList(Menu):
    title = "Replays"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._read()

    def poll(self) -> bool:
        """Follows another tab or program that saves or deletes a replay."""
        if changed := stamp_of(replays_folder()) != self._stamp:
            self._read()
        return changed

    def _read(self) -> None:
        self._stamp = stamp_of(replays_folder())
        self._items = [
            Item(
                _name_of(path),
                partial(self._open, path),
                path.name,
                detail=time.strftime("%Y-%m-%d %H:%M", saved),
                lines=_summary_of(path),
            )
            for path, saved in saved_replays()
        ]

    def text(self) -> tuple[str, ...]:
        return () if self._items else ("None yet. When a game ends, its page offers to save one.",)

    def items(self) -> list[Item]:
        return [
            *self._items,
            Item("Back", self.close, f"They are in {replays_folder()}" * (not self.context.host.is_page)),
        ]

    def _open(self, path: Path) -> None:
        self.open(ReplayPage(self.context, path, self._read))


def _name_of(path: Path) -> str:
    """The name of the replay's game, unless the player has renamed the file."""
    found = re.fullmatch(r"(.+)-\d{8}-\d{6}(-\d+)?", path.stem)
    return found[1].replace("_", " ").title() if found else path.stem


def _summary_of(path: Path) -> tuple[str, ...]:
    """Its mode and its score. The replay's own page says why one will not open."""
    try:
        header = read_header(path)
    except PlayfieldError:
        return ()
    score = "" if header.score is None else f", score {header.score:,}"
    return (header.mode.replace("_", " ").title() + score,)


class ReplayPage(Menu):
    """One replay's page, with its last picture. A replay that will not open can still be deleted."""

    def __init__(self, context: Context, path: Path, deleted: Callable[[], None]) -> None:
        super().__init__(context)
        self._path, self._deleted = path, deleted
        self._replay: Replay | None = None
        self._last = View(preview=True)
        with context.reporting():
            self._replay = Replay(path)
            self._last = View(replace(self._replay.frame(self._replay.header.ticks), message=()), preview=True)

    @property
    def title(self) -> str:
        return _name_of(self._path)

    def subtitle(self) -> str:
        return self._replay.header.mode.replace("_", " ").title() if self._replay else ""

    def text(self) -> tuple[str, ...]:
        if not (self._replay and self._last.frame):
            return ("It will not open.",)
        header, seconds = self._replay.header, self._replay.header.ticks // Playback(self._replay).rate
        length = f"Turns {header.ticks:,}" if header.turn_based else f"Time {seconds // 60}:{seconds % 60:02}"
        return (*(f"{each.label} {each.text}" for each in self._last.frame.status[:1]), length)

    def items(self) -> list[Item]:
        items = []
        if replay := self._replay:
            items.append(Item("Watch", lambda: self.open(Watching(self.context, replay))))
            if not self.context.host.is_page:
                items.append(Item("Export as a GIF", partial(self._export, replay), "It goes beside the replay."))
            if download := self.context.host.download:
                items.append(Item("Download", partial(self._download, download)))
        ask = partial(self.open, Deleting(self.context, self._path.name, self._delete))
        return [*items, Item("Delete", ask), Item("Back", self.close)]

    def backdrop(self) -> View:
        return self._last

    def _download(self, download: Callable[[bytes, Path], str]) -> None:
        try:
            self.context.tell(download(self._path.read_bytes(), self._path))
        except FileNotFoundError:
            self.context.tell(f"{self._path.name} has been deleted in another tab.")

    def _export(self, replay: Replay) -> None:
        def steps() -> Iterator[float]:
            from engine.replay.gif import write_gif  # it needs Pillow

            stem = self._path.stem
            names = (self._path.with_name(f"{stem}-{each}.gif" if each > 1 else f"{stem}.gif") for each in count(1))
            target = next(name for name in names if not name.exists())
            with self.context.reporting():
                with replacing(target) as file:
                    yield from write_gif(replay, file)
                self.context.tell(f"Saved {target}", 30)

        self.open(ProgressBar(self.context, "Exporting", steps(), self.view()))

    def _delete(self) -> None:
        with self.context.reporting():
            try:
                self._path.unlink(missing_ok=True)
            except OSError as error:
                raise PlayfieldError(f"Cannot delete {self._path}: {error.strerror}.") from None
        self.close()
        self._deleted()


class Deleting(Menu):
    title = "Delete it?"

    def __init__(self, context: Context, name: str, delete: Callable[[], None]) -> None:
        super().__init__(context)
        self._name, self._delete = name, delete

    def text(self) -> tuple[str, ...]:
        return (self._name, "There is no way to get it back.")

    def items(self) -> list[Item]:
        return [Item("Keep it", self.close), Item("Delete", self._delete)]
