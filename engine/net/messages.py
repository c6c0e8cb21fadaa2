"""What a client and a relay say to each other. Each message is one MessagePack array, and is only ever data."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta

from engine.game.game import Mode
from engine.input.inputs import Input, stick_position
from engine.input.players import MOST_PLAYERS
from engine.input.ui_actions import CONTINUE, UI_ACTIONS

PROTOCOL = 1
MOST_MEMBERS = 16  # in a match, with the watchers
MOST_ACTIONS = 64  # in one input
MOST_BYTES = 1_000_000  # in a match's terms, or in a state
MOST_SMALL_BYTES = 1_000  # in any other message from a client

Tick = Annotated[int, Meta(ge=0, lt=1 << 31)]
Seat = Annotated[int, Meta(ge=1, le=MOST_PLAYERS)]
Seconds = Annotated[float, Meta(ge=-1e12, le=1e12)]
Delay = Annotated[int, Meta(ge=0, le=60_000)]  # a round trip in milliseconds, for the lobby
Word = Annotated[str, Meta(max_length=64)]
Blob = Annotated[bytes, Meta(max_length=MOST_BYTES)]
_Action = Annotated[str, Meta(max_length=64, pattern=r"^(?!\d+:)")]  # "2:fire" would speak for another seat
_Actions = Annotated[tuple[_Action, ...], Meta(max_length=MOST_ACTIONS)]
_Place = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Tilt = Annotated[float, Meta(ge=-1, le=1)]


class SentInput(msgspec.Struct, array_like=True, omit_defaults=True):
    pressed: _Actions = ()
    held: _Actions = ()
    screen_pointer: tuple[_Place, _Place] | None = None
    sticks: Annotated[tuple[tuple[_Tilt, _Tilt], ...], Meta(max_length=2)] = ()  # in the mode's order
    pointer: tuple[_Place, _Place] | None = None
    wheel: Annotated[int, Meta(ge=-1000, le=1000)] = 0
    repressed: _Actions = ()


class Message(msgspec.Struct, array_like=True, omit_defaults=True):
    pass


# From a client


class Offer(msgspec.Struct, array_like=True):
    """What a relay needs to know of a match. The `terms` say which game it is, and the relay never reads them."""

    terms: Blob
    seats: Seat
    tick_rate: Annotated[int, Meta(ge=1, le=1000)]
    turn_based: bool


class Hello(Message, tag=0):
    protocol: int
    token: Word  # a secret of the player's, which gives a seat back after a drop
    offer: Offer | None = None  # from the host, to make the match


class Ready(Message, tag=1):
    """The client has the game that the terms name. It now takes a seat, or watches."""


class Start(Message, tag=2):
    """From the host, also for a rematch."""

    seed: int
    players: Seat


class Remove(Message, tag=3):
    member: int


class Change(Message, tag=4):
    """The sender's input from this tick on. It names no seat, so a client can speak only for its own."""

    round: int
    tick: Tick
    input: SentInput | None  # None hands the seat to the bot


class Ping(Message, tag=5):
    sent_at: Seconds
    delay: Delay


class Checksum(Message, tag=6):
    round: int
    tick: Tick
    checksum: Word


class State(Message, tag=7):
    """The answer to StateWanted."""

    round: int
    tick: Tick
    content: Blob


class Behind(Message, tag=8):
    """The client has too much to catch up on, and wants a fresh state."""


FromClient = Hello | Ready | Start | Remove | Change | Ping | Checksum | State | Behind


# From a relay


class Welcome(Message, tag=10):
    member: int
    terms: Blob


class Listed(msgspec.Struct, array_like=True, frozen=True):
    member: int
    seat: Seat | None
    delay: Delay
    is_host: bool


class Roster(Message, tag=11):
    members: Annotated[list[Listed], Meta(max_length=MOST_MEMBERS)]


class Changed(Message, tag=12):
    """A Change as it will count. One that came late has been moved to the next open tick."""

    seat: Seat
    tick: Tick
    input: SentInput | None


class Started(Message, tag=13):
    """All that a client needs to play a round, from its start or from a state."""

    round: int
    seed: int
    players: Seat
    zero: Seconds  # the relay's time at tick 0
    state: Blob  # or empty
    changes: list[Changed]
    confirmed: Tick


class Confirmed(Message, tag=14):
    """No further change will come for this tick or an earlier one."""

    tick: Tick


class Pong(Message, tag=15):
    sent_at: Seconds
    relay_time: Seconds


class StateWanted(Message, tag=16):
    pass


class Diverged(Message, tag=17):
    tick: Tick


class Farewell(Message, tag=18):
    """The last message before the relay closes the connection."""

    reason: Annotated[str, Meta(max_length=300)]


FromRelay = Welcome | Roster | Changed | Started | Confirmed | Pong | StateWanted | Diverged | Farewell

encode = msgspec.msgpack.Encoder().encode
decode_from_client = msgspec.msgpack.Decoder(FromClient).decode
decode_from_relay = msgspec.msgpack.Decoder(FromRelay).decode
JUNK = (msgspec.MsgspecError, UnicodeError, RecursionError)  # what decoding raises


def to_send(given: Input, sticks: Sequence[str]) -> SentInput:
    tilts = tuple(given.sticks.get(name, (0, 0)) for name in sticks) if given.sticks else ()
    return SentInput(
        given.pressed, given.held, given.screen_pointer, tilts, given.pointer, given.wheel, given.repressed
    )


def as_received(sent: SentInput, mode: Mode) -> Input:
    """Keeps only what this mode could have from a player of its own, whatever a client has sent."""
    known = {*mode.actions, *UI_ACTIONS} - {CONTINUE}
    pressed, held, repressed = (
        tuple(filter(known.__contains__, it)) for it in (sent.pressed, sent.held, sent.repressed)
    )
    return Input(
        pressed,
        held,
        sent.pointer,
        screen_pointer=sent.screen_pointer,
        wheel=sent.wheel,
        sticks={name: stick_position(*tilt) for name, tilt in zip(mode.sticks, sent.sticks, strict=False) if any(tilt)},
        repressed=repressed,
        own_view=mode.own_views,
    )
