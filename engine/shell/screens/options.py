"""Pages that are made from typed settings: a mode's options, and the player's own."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from engine.game.settings import Option, Value, build, options_of
from engine.game.setup import Setup
from engine.shell.screens.menu import Item, Menu
from engine.shell.screens.screen import Context
from engine.space.arithmetic import clamp
from engine.userdata.preferences import Choices


class Options(Menu):
    title = "Options"
    hint = "Enter done"

    def __init__(self, context: Context, setup: Setup, done: Callable[[Setup], None]) -> None:
        super().__init__(context)
        self._setup, self._done = setup, done

    def items(self) -> list[Item]:
        setup = self._setup
        settings = build(setup.mode.settings, setup.difficulty, setup.settings)
        options = [each for each in setup.mode.options.values() if each.has_effect(settings)]
        reset = Item("Reset", partial(self._choose, {}), "Back to what the difficulty sets.")
        return [*_rows(options, self._value, self._set, self.close), reset, Item("Done", self.close)]

    def text(self) -> tuple[str, ...]:
        return ("A game with changed options sets no high score.",)

    def close(self) -> None:
        self._done(self._setup)
        super().close()

    def _value(self, option: Option) -> Value:
        return self._setup.settings.get(option.name, option.defaults[self._setup.difficulty])

    def _set(self, option: Option, value: Value) -> None:
        others = {name: each for name, each in self._setup.settings.items() if name != option.name}
        self._choose(others if value == option.defaults[self._setup.difficulty] else others | {option.name: value})

    def _choose(self, settings: dict[str, Value]) -> None:
        self._setup = replace(self._setup, settings=settings)


class PlayerSettings(Menu):
    title = "Settings"
    hint = "Enter done"

    def text(self) -> tuple[str, ...]:
        return () if self.context.host.is_page else (f"To change keys, edit {self.context.preferences.path}",)

    def items(self) -> list[Item]:
        return [*_rows(options_of(Choices).values(), self._value, self._set, self.close), Item("Done", self.close)]

    def _value(self, option: Option) -> Value:
        value: Value = getattr(self.context.preferences.choices, option.name)
        return value

    def _set(self, option: Option, value: Value) -> None:
        with self.context.reporting():
            self.context.preferences.change(option.name, value)


def _rows(
    options: Iterable[Option],
    get: Callable[[Option], Value],
    put: Callable[[Option, Value], None],
    go: Callable[[], None],
) -> list[Item]:
    def change(option: Option, step: int) -> None:
        moved = round(clamp(get(option) + step * option.step, *option.between), 6)
        put(option, not get(option) if option.kind is bool else option.kind(moved))

    return [Item(each.title, go, each.help, _spell(get(each)), partial(change, each)) for each in options]


def _spell(value: Value) -> str:
    return ("On" if value else "Off") if isinstance(value, bool) else f"{value:,}"
