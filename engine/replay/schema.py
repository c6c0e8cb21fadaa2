"""What a replay file holds. It shares no class with a running game, so that those stay free to change.

Released files must go on opening, so a new field has a default and goes at the end of its array. Raise FORMAT when a
release adds one, or adds a field to one of the engine's components, which changes every checksum.
"""

from typing import Annotated

from msgspec import Meta, Raw, Struct

from engine.saves.stored_setup import Positive, ShortText, StoredSetup

FORMAT = 3
HEADER, ALBUM, REEL = "replay.json", "sprites.msgpack", "reels/{}.msgpack"
INPUTS, INPUTS_LENGTH = "inputs/{}.msgpack", 10_000  # ticks
OPENING = "opening.msgpack"  # the state before the first input, if the game was joined in mid-play
REEL_LENGTH = 120  # moments; each reel starts from an empty picture, so that seeking reads only one
SUBPIXELS = 8

MOST_TICKS, MOST_INPUTS = 1_000_000, 5_000_000  # with pictures, and in all
MOST_PICTURES = 128_000_000  # bytes
MOST_UNPACKED = 256_000_000  # the pictures, the inputs and the header

Byte = Annotated[int, Meta(ge=0, le=255)]
Natural = Annotated[int, Meta(ge=0)]
Length = Annotated[int, Meta(ge=1, le=1 << 16)]
Place = Annotated[float, Meta(ge=-1e9, le=1e9)]
Factor = Annotated[float, Meta(ge=0, le=1e6)]
Step = Annotated[float, Meta(ge=1 / 256, le=1e9)]
StoredColour = tuple[Byte, Byte, Byte]


class Version(Struct):
    playfield_replay: Annotated[int, Meta(ge=1)]


class Header(StoredSetup, kw_only=True):
    playfield_replay: Positive
    ticks: Annotated[int, Meta(ge=0, le=MOST_TICKS)]  # that have pictures
    tick_rate: Annotated[int, Meta(ge=1, le=1000)]
    turn_based: bool
    unpictured: Annotated[int, Meta(ge=0, le=MOST_INPUTS)] = 0  # further ticks, of which there are only the inputs
    faulted: bool = False  # one more input follows, on which the game raised or hung
    shortfall: str = ""  # why some ticks have no pictures
    checksum: ShortText = ""  # of the game as it was played, at its end
    score: int | None = None  # the first player's, at the last picture. None if the mode hides it


class StoredBitmap(Struct, array_like=True):
    width: Annotated[int, Meta(ge=1, le=4096)]
    height: Annotated[int, Meta(ge=1, le=4096)]
    rgba: bytes


class StoredArt(Struct, array_like=True):
    name: str
    glyph: ShortText
    tiles: list[ShortText]
    colour: StoredColour
    frames: Annotated[list[StoredBitmap], Meta(min_length=1)]


class StoredGlyph(Struct, array_like=True):
    advance: Annotated[int, Meta(ge=0, le=512)]
    left: Annotated[int, Meta(ge=-512, le=512)]
    top: Annotated[int, Meta(ge=-512, le=512)]
    width: Annotated[int, Meta(ge=1, le=512)]
    ink: Annotated[bytes, Meta(max_length=512 * 512)]


class StoredFont(Struct, array_like=True):
    line: Annotated[int, Meta(ge=1, le=512)]
    glyphs: dict[str, StoredGlyph]  # only of the characters that were shown


class StoredLettering(Struct, array_like=True, frozen=True):
    text: Annotated[str, Meta(max_length=20_100)]
    align: Annotated[float, Meta(ge=0, le=1)]
    width: Natural | None = None
    font: Natural | None = None


class StoredLook(Struct, array_like=True, frozen=True):
    drawing: Natural
    frame: Natural
    mirrored: bool
    turns: int
    layer: int
    angle: Place = 0
    scale: tuple[Factor, Factor] = (1, 1)
    tint: tuple[Byte, Byte, Byte, Byte] = (255, 255, 255, 255)
    tiling: tuple[Positive, Positive, tuple[Length, Length]] | int | None = None  # or a mosaic's number
    lettering: StoredLettering | None = None
    on_screen: bool = False
    seamless: bool = False
    menu_part: ShortText = ""


class StoredPatch(Struct, array_like=True):
    x: Place
    y: Place
    reach: tuple[Place, Place]
    looks: Annotated[list[Natural], Meta(min_length=1)]
    ends: list[Natural]


class StoredTileLayer(Struct, array_like=True):
    """A layer of a Tiled map. Its patches' looks come before any look that names it."""

    cols: Positive
    cells: Annotated[list[Annotated[int, Meta(ge=0, lt=1 << 32)]], Meta(min_length=1)]
    patches: dict[int, list[StoredPatch]]
    step: tuple[Step, Step]
    backward: tuple[bool, bool]
    repeats: tuple[bool, bool]
    drift: tuple[Place, Place]


class Album(Struct):
    drawings: list[StoredArt]
    looks: list[Raw]  # each a StoredLook, which takes ten times the memory once it is decoded
    recipes: dict[str, str] = {}  # of the sounds, by name
    files: dict[str, bytes] = {}  # of the other sounds
    tunes: dict[str, tuple[str, bytes, Annotated[float, Meta(ge=0, le=1)]]] = {}  # a recipe or a file, and a volume
    mosaics: list[StoredTileLayer] = []
    fonts: list[StoredFont] = []


class Board(Struct, array_like=True):
    size: tuple[Length, Length]
    corner: tuple[Place, Place]
    cell: tuple[Length, Length]
    zoom: Annotated[int, Meta(ge=1, le=64)]
    smooth: bool
    background: StoredColour
    status_below: bool
    title: ShortText
    hint: ShortText
    music: ShortText = ""
    status_line: bool = True
    spare_labels: tuple[ShortText, ...] = ("Score",)  # of the readouts that need none. Formats 1 and 2 had this one


class StoredEffect(Struct, array_like=True):
    x: Place
    y: Place
    seconds: Annotated[float, Meta(ge=0, le=3600)]
    drawing: Natural | None
    text: ShortText
    sparks: Annotated[int, Meta(ge=0, le=1000)] = 0
    shake: Annotated[float, Meta(ge=0, le=1000)] = 0


class Moment(Struct, array_like=True):
    """The picture after one tick, as far as it differs from the one before."""

    actions: Natural | None = None  # this and the pointer are the tick's input in formats 1 and 2
    pointer: tuple[Place, Place] | None = None
    moved: list[tuple[Natural, Natural, int, int]] = []  # key, look, and the change of x and y in subpixels
    gone: list[Natural] = []
    status: list[tuple[ShortText, int | ShortText, Natural | None]] | None = None
    message: list[ShortText] | None = None
    board: Board | None = None
    sounds: list[ShortText] = []
    effects: list[StoredEffect] = []
    checksum: ShortText = ""
