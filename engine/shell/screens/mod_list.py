"""The page of a game's mods and of the player's own levels."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.game.game import Game, title_from
from engine.levels.files import read_level_file
from engine.levels.level import Level
from engine.shell.mods import ModFile
from engine.shell.own_levels import own_levels, setup_for
from engine.shell.screens.menu import Item, Menu
from engine.shell.screens.openings import first_screen
from engine.shell.screens.screen import Context
from engine.userdata.collection import Kind, folder_for
from engine.userdata.home import home, stamp_of

KINDS: tuple[Kind, ...] = ("mods", "levels")


class ModList(Menu):
    title = "Mods and levels"

    def __init__(self, context: Context, game: Game) -> None:
        super().__init__(context)
        self._game, self._mods = game, context.mods
        self._read()

    def _read(self) -> None:
        self._stamps = self._folder_stamps()
        self._files = {file: file.summary for file in self._mods.files(self._game)}
        self._levels = [self._level_item(*each) for each in own_levels(self._game, is_release=self._mods.is_release)]

    def _folder_stamps(self) -> list[object]:
        return [stamp_of(folder) for kind in KINDS for folder in (home() / kind, folder_for(kind, self._game.name))]

    def poll(self) -> bool:
        """Follows the files that come and go. The selection keeps its row, so that Enter runs no other mod."""
        if changed := self._folder_stamps() != self._stamps:
            label = self.item.label
            self._read()
            labels = [item.label for item in self.items()]
            self.selected = labels.index(label) if label in labels else len(labels) - 1
        return changed

    def text(self) -> tuple[str, ...]:
        if self.context.host.is_page:
            return ("Drop a level's file on this page, or choose Open a file in Settings.",)
        folders = [folder_for(kind, self._game.name) if self._mods.is_release else home() / kind for kind in KINDS]
        mods, levels = (folder.relative_to(home()).as_posix() for folder in folders)
        return f"Make {mods}/ or {levels}/ for your own, in this folder:", str(home())

    def items(self) -> list[Item]:
        files = dict.fromkeys(self._mods.switched_on(self._game), "") | self._files  # one may be on, and deleted
        mods = [self._mod_item(file, files[file]) for file in dict.fromkeys([*self._files, *files])]
        return [*mods, *self._levels, Item("Back", self.close)]

    def _mod_item(self, file: ModFile, summary: str) -> Item:
        plugin, fault = self._mods.switched_on(self._game).get(file), self._mods.faults.get(file)
        modes = f" For {', '.join(map(title_from, plugin.modes))}." if plugin and plugin.modes else ""
        label = f"{file.title} (example)" if file.key.startswith("examples/") else file.title
        value, switch = "On" if plugin else "Broken" if fault else "Off", partial(self._switch, file)
        return Item(label, switch, fault or (summary or f"From {file.path.name}.") + modes, value, lambda _: switch())

    def _switch(self, file: ModFile) -> None:
        if file in self._mods.switched_on(self._game):
            self._mods.switch_off(self._game, file)
        elif self._mods.has_warned:
            self._mods.switch_on(self._game, file)
        else:
            self.open(ModWarning(self.context, file, partial(self._mods.switch_on, self._game, file)))

    def _level_item(self, path: Path, levels: list[Level]) -> Item:
        label = levels[0].name if len(levels) == 1 and levels[0].name else path.stem
        detail = "Broken" if not levels else f"{len(levels):,} levels" if len(levels) > 1 else "Level"
        return Item(label, partial(self._play, path), path.name, detail=detail)

    def _play(self, path: Path) -> None:
        """The file is read again, so that a level can be edited while this page is open."""
        with self.context.reporting():
            setup = setup_for(self._game, read_level_file(path, self._game.level_readers), self._mods)
            self.open(first_screen(self.context, setup, offer=True))


class ModWarning(Menu):
    title = "A mod is a program"

    def __init__(self, context: Context, file: ModFile, agree: Callable[[], None]) -> None:
        super().__init__(context)
        self._file, self._agree = file, agree

    def text(self) -> tuple[str, ...]:
        reach = "all that you can do on this computer, such as read or delete your files"
        reach = "all that this page can do, such as change your scores" if self.context.host.is_page else reach
        return f"It can do {reach}.", f"Switch on {self._file.path.name} only if you trust whoever made it."

    def items(self) -> list[Item]:
        return [Item("Leave it off", self.close), Item("Switch it on", self._switch_on)]

    def _switch_on(self) -> None:
        self.close()
        self._agree()
