"""Inputs as bytes, for recordings and replays. Stored files hold these, so a new field goes last and has a default."""

import sys
from collections.abc import Iterable
from typing import Annotated

import msgspec

from engine.input.inputs import Input, Inputs
from engine.input.players import MOST_PLAYERS

MOST_BYTES = 2000  # for one tick, on average

_Finite = Annotated[float, msgspec.Meta(ge=-sys.float_info.max, le=sys.float_info.max)]
_Tilt = Annotated[float, msgspec.Meta(ge=-1, le=1)]


class _StoredInput(msgspec.Struct, array_like=True, omit_defaults=True):
    pressed: tuple[str, ...] = ()
    held: tuple[str, ...] = ()
    screen_pointer: tuple[_Finite, _Finite] | None = None
    pointer: tuple[_Finite, _Finite] | None = None
    sticks: dict[str, tuple[_Tilt, _Tilt]] = {}
    own_view: bool = False
    wheel: int = 0
    repressed: tuple[str, ...] = ()


_Seats = Annotated[list[_StoredInput], msgspec.Meta(min_length=1, max_length=MOST_PLAYERS)]
_split, _decode = msgspec.msgpack.Decoder(list[msgspec.Raw]).decode, msgspec.msgpack.Decoder(_Seats | None).decode


def encode_inputs(ticks: Iterable[Inputs]) -> bytes:
    """A tick that is the same as the one before it is stored as None, which is one byte."""
    stored, before = list[_Seats | None](), None
    for inputs in ticks:
        stored.append(None if inputs == before else list(map(_stored, inputs)))
        before = inputs
    return msgspec.msgpack.encode(stored)


def decode_inputs(content: bytes, most: int) -> list[Inputs]:
    """Raises a MsgspecError or a ValueError if the bytes are damaged, or hold more than `most` ticks."""
    ticks: list[Inputs] = []
    if len(content) > most * MOST_BYTES or len(stored := _split(content)) > most:
        raise ValueError("there are too many inputs")
    for seats in map(_decode, stored):
        if seats is None and not ticks:
            raise ValueError("the first input is missing")
        ticks.append(ticks[-1] if seats is None else tuple(Input(**msgspec.structs.asdict(each)) for each in seats))
    return ticks


def _stored(given: Input) -> _StoredInput:
    mouse = given.screen_pointer, given.pointer
    return _StoredInput(
        given.pressed, given.held, *mouse, dict(given.sticks), given.own_view, given.wheel, given.repressed
    )
