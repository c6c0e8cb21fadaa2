"""Reads the inputs of formats 1 and 2, which merged all seats into one list of actions and had one pointer."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

import msgspec

from engine.input.inputs import Inputs, by_seat
from engine.input.players import MOST_PLAYERS
from engine.replay import schema
from engine.replay.schema import Moment, Natural, Place
from engine.saves.archive import Archive

TICKS_IN_A_PART = 100_000

_Input = tuple[Natural, tuple[Place, Place] | None]  # the place of its actions in the header, and the pointer


class _Header(msgspec.Struct):
    actions: list[tuple[list[str], list[str]]]  # pressed, and held
    fault: _Input | None = None
    unpictured: Natural = 0


def older_inputs(archive: Archive, moments: Iterable[Moment]) -> Iterator[Inputs]:
    """Those of the pictured ticks, those after them, and the one that the game raised on."""
    header = msgspec.json.decode(archive[schema.HEADER], type=_Header)
    seats = [by_seat(pressed, held, MOST_PLAYERS) for pressed, held in header.actions]
    pictured = ((each.actions, each.pointer) for each in moments if each.actions is not None)
    parts = (archive[schema.INPUTS.format(number)] for number in range(-(-header.unpictured // TICKS_IN_A_PART)))
    later = (each for part in parts for each in msgspec.msgpack.decode(part, type=list[_Input]))
    for number, pointer in chain(pictured, later, filter(None, [header.fault])):
        first, *others = seats[number]
        yield (replace(first, pointer=pointer), *others) if pointer else seats[number]
