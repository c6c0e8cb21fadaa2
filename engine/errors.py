"""The one error that users meet, and how a name they typed is looked up."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from importlib.util import find_spec
from typing import TypeVar

T = TypeVar("T")


class PlayfieldError(Exception):
    """Something a user got wrong. The message names the cause."""


def harmless(message: object) -> str:
    """For printing: a message may quote a user's file, whose text must not steer their terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in str(message))


def sentence(message: object) -> str:
    """With a full stop, unless it has an ending already."""
    text = str(message).rstrip(" :")
    return text if text.endswith((".", "?", "!")) else f"{text}."


def unknown(kind: str, name: object, known: Iterable[str]) -> PlayfieldError:
    """The error for a name that is none of `known`, with the nearest right one."""
    names = list(known)
    problem = f"Unknown {kind} {name!r}."
    by_lower_case = {each.lower(): each for each in names}
    if nearest := get_close_matches(str(name).lower(), by_lower_case, n=1):
        return PlayfieldError(f"{problem} Did you mean {by_lower_case[nearest[0]]!r}?")
    return PlayfieldError(f"{problem} " + (f"Choose from: {', '.join(names)}." if names else "There are none."))


def match(kind: str, name: object, known: Collection[str]) -> str:
    """The one of `known` that a person meant by `name`, whatever its letter case or padding."""
    if isinstance(name, str) and name in known:
        return name
    names = {each.lower(): each for each in known}
    try:
        return names[str(name).strip().lower()]
    except KeyError:
        raise unknown(kind, name, names.values()) from None


def require_name(name: str, owner: str) -> str:
    if not isinstance(name, str):
        raise PlayfieldError(f"{owner} needs a name in quotes here, and not {name!r}.")
    return name


def match_keys(kind: str, table: Mapping[str, T], known: Collection[str]) -> dict[str, T]:
    """The table under the names that were meant."""
    named: dict[str, T] = {}
    for key, value in table.items():
        if (name := match(kind, key, known)) in named:
            raise PlayfieldError(f"The {kind} {name!r} is given twice.")
        named[name] = value
    return named


@contextmanager
def blame(source: object) -> Iterator[None]:
    """Puts a file's name before any PlayfieldError raised inside."""
    try:
        yield
    except PlayfieldError as error:
        if not source:
            raise
        raise PlayfieldError(f"{source}: {error}") from None


def need_extra(extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise PlayfieldError(f'This needs the extra {extra!r}. In Playfield\'s folder, run: pip install ".[{extra}]"')
