"""Typed settings: a frozen dataclass whose fields carry their own help, limits and difficulty."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from inspect import get_annotations
from typing import Annotated, Any, TypeVar, get_type_hints

import msgspec

from engine.ecs.rules import check_function
from engine.errors import PlayfieldError, match_keys

Value = bool | int | float
T = TypeVar("T")
V = TypeVar("V", bound=Value)

DIFFICULTIES = ("easy", "normal", "hard")


@dataclass(frozen=True, slots=True)
class NoSettings:
    pass


def setting(
    default: V,
    help: str,
    *,
    label: str = "",
    when: Callable[[Any], object] | None = None,
    between: tuple[float, float] = (0, 1_000_000),
    step: float = 1,
    easy: V | None = None,
    hard: V | None = None,
) -> V:
    """A field of a settings class: a switch or a number.

    The options page calls it by its `label`, moves it by `step`, and hides it while `when(settings)` is false.
    """
    if not isinstance(label, str):
        raise PlayfieldError(f"A setting's label is text in quotes, and not {label!r}.")
    if when is not None:
        check_function(when, "A setting's `when`", "settings")
    defaults = {"easy": easy, "normal": default, "hard": hard}
    by_difficulty = {name: default if value is None else value for name, value in defaults.items()}
    details = {"help": help, "between": between, "step": step, "defaults": by_difficulty, "label": label, "when": when}
    return field(default=default, metadata=details)


@dataclass(frozen=True, slots=True)
class Option:
    """One setting, as menus and checks see it."""

    name: str
    kind: type
    defaults: Mapping[str, Value]
    help: str = ""
    between: tuple[float, float] = (0, 1_000_000)
    step: float = 1
    label: str = ""
    when: Callable[[Any], object] | None = None

    @property
    def title(self) -> str:
        return self.label or self.name.replace("_", " ").capitalize()

    def has_effect(self, settings: object) -> bool:
        return self.when is None or bool(self.when(settings))

    @property
    def allowed(self) -> str:
        if self.kind is bool:
            return "true or false"
        low, high = self.between
        return f"a {'whole ' if self.kind is int else ''}number from {low} to {high}"

    def validate(self, given: object) -> Value:
        """The value that was meant, whether it came typed or as text."""
        low, high = self.between
        kind: Any = bool if self.kind is bool else Annotated[self.kind, msgspec.Meta(ge=low, le=high)]
        words = {"on": True, "yes": True, "off": False, "no": False}
        text = given.strip().lower() if isinstance(given, str) else None
        meant = plain(given) if text is None else words.get(text, text)
        try:
            value: Value = msgspec.convert(meant, kind, strict=False)
        except msgspec.ValidationError:
            raise PlayfieldError(f"The setting {self.name!r} must be {self.allowed}, not {given!r}.") from None
        return value


def plain(given: T) -> T:
    """One of numpy's numbers as Python's own, and anything else as it is."""
    scalar: Any = given
    return scalar.item() if getattr(given, "shape", None) == () else given


@cache
def options_of(settings: type) -> dict[str, Option]:
    if not (isinstance(settings, type) and is_dataclass(settings)):
        raise PlayfieldError(f"A mode's settings are a dataclass itself, such as Settings, and not {settings!r}.")
    kinds = get_type_hints(settings)
    options = {}
    # A mode's own settings come before those that it only inherits.
    for each in sorted(fields(settings), key=lambda each: each.name not in get_annotations(settings)):
        if kinds[each.name] not in (bool, int, float) or not isinstance(each.default, Value):
            raise PlayfieldError(f"The setting {each.name!r} must be a bool, an int or a float, with a default.")
        details = {"defaults": dict.fromkeys(DIFFICULTIES, each.default), **each.metadata}
        options[each.name] = Option(each.name, kinds[each.name], **details)
    return options


def validate_settings(settings: type, given: Mapping[str, object]) -> dict[str, Value]:
    """A user's choices under their right names and types."""
    options = options_of(settings)
    return {name: options[name].validate(value) for name, value in match_keys("setting", given, options).items()}


def build(settings: type, difficulty: str, choices: Mapping[str, Value]) -> object:
    """The settings of a difficulty, with valid choices on top."""
    defaults = {name: option.defaults[difficulty] for name, option in options_of(settings).items()}
    return settings(**defaults | dict(choices))
