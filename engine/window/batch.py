"""One layer of a picture as one upload and one draw call."""

from array import array

from arcade import ArcadeContext
from arcade.gl import BufferDescription

from engine.errors import PlayfieldError
from engine.paint import Crowd, Stamp
from engine.play.art import Bitmap

SHEET = 2048  # pixels across and down
FLOATS = 12  # for each stamp: its rectangle on the screen, its rectangle on the sheet, and its tint

VERTEX = """#version 330
uniform vec2 screen;
in vec4 place, source, tint;
flat out vec4 v_place, v_source, v_tint;
void main() {
    vec2 corner = place.xy + place.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * corner.x / screen.x - 1.0, 1.0 - 2.0 * corner.y / screen.y, 0.0, 1.0);
    v_place = place; v_source = source; v_tint = tint / 255.0;
}"""

# Each pixel fetches one texel and blends none, so sprites are crisp at any size.
FRAGMENT = """#version 330
uniform vec2 screen;
uniform sampler2D sheet;
flat in vec4 v_place, v_source, v_tint;
out vec4 colour;
void main() {
    vec2 inside = vec2(gl_FragCoord.x, screen.y - gl_FragCoord.y) - v_place.xy;
    colour = texelFetch(sheet, ivec2(v_source.xy + floor(inside * v_source.zw / v_place.zw + 0.0001)), 0) * v_tint;
}"""


class Batch:
    """Draws instances of one square from one sheet of bitmaps. There is no object for each sprite to keep up."""

    def __init__(self, context: ArcadeContext) -> None:
        self._context = context
        self._program = context.program(vertex_shader=VERTEX, fragment_shader=FRAGMENT)
        self._texture = context.texture((SHEET, SHEET), components=4, filter=(context.NEAREST, context.NEAREST))
        self._buffer = context.buffer(reserve=4 * FLOATS, usage="stream")
        layout = BufferDescription(self._buffer, "4f 4f 4f", ["place", "source", "tint"], instanced=True)
        self._geometry = context.geometry([layout], mode=context.TRIANGLE_STRIP)
        self._clear_sheet()

    def _clear_sheet(self) -> None:
        self._sources: dict[Bitmap, tuple[int, int, int, int]] = {}
        self._next = 0, 0, 0  # x, y, and the height of the shelf that is being filled

    def draw(self, stamps: list[Stamp | Crowd], width: int, height: int) -> None:
        if count := self.upload(stamps):
            self._program["screen"] = width, height
            self._texture.use(0)
            with self._context.enabled(self._context.BLEND):
                self._geometry.render(self._program, vertices=4, instances=count)

    def upload(self, stamps: list[Stamp | Crowd]) -> int:
        try:
            data = self._pack(stamps)
        except OverflowError:  # the sheet is full of what earlier screens showed
            self._clear_sheet()
            try:
                data = self._pack(stamps)
            except OverflowError:
                raise PlayfieldError(f"The sprites in sight do not fit a sheet of {SHEET} x {SHEET} pixels.") from None
        if data:
            self._buffer.orphan(4 * len(data))
            self._buffer.write(data)
        return len(data) // FLOATS

    def _pack(self, stamps: list[Stamp | Crowd]) -> "array[float]":
        data = array("f")
        for stamp in stamps:
            if isinstance(stamp, Crowd):
                data.frombytes(stamp.instances([self._source(bitmap) for bitmap in stamp.bitmaps]))
            else:
                data.extend((*stamp.rect, *self._source(stamp.bitmap), *stamp.tint))
        return data

    def _source(self, bitmap: Bitmap) -> tuple[int, int, int, int]:
        if (source := self._sources.get(bitmap)) is None:
            x, y, shelf = self._next
            if x + bitmap.width > SHEET:
                x, y, shelf = 0, y + shelf, 0
            if bitmap.width > SHEET or y + bitmap.height > SHEET:
                raise OverflowError
            source = self._sources[bitmap] = x, y, bitmap.width, bitmap.height
            self._texture.write(bitmap.rgba, viewport=source)
            self._next = x + bitmap.width, y, max(shelf, bitmap.height)
        return source
