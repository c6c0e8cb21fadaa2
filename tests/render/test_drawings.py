"""Text and shapes, in every place where a game is shown."""

from dataclasses import replace
from itertools import product

import pytest

from engine import (
    Box,
    Camera,
    ChildOf,
    Clickable,
    Clock,
    Collider,
    Disc,
    Game,
    Grid,
    GridCell,
    Input,
    Layer,
    LifeStarted,
    Line,
    Mode,
    OnScreen,
    Phase,
    Player,
    PlayfieldError,
    Plugin,
    Polygon,
    Position,
    Sprite,
    Text,
    Velocity,
    found_at,
    start,
)
from engine.render.view import View
from engine.replay import Replay, Writer, store
from engine.replay.verifier import verify
from engine.sim.recording import Recording
from engine.terminal.canvas import Style
from engine.terminal.compose import compose as compose_text
from tests.pictures import render_field

RED, BLACK = (255, 0, 0), (0, 0, 0)
ELL = [(0, 0), (5, 0), (5, 4), (10, 4), (10, 6), (20, 6), (20, 10), (0, 10)]


def pixels(frame):
    image = render_field(frame, *frame.size)
    return {
        (x, y): colour
        for x in range(image.width)
        for y in range(image.height)
        if (colour := image.getpixel((x, y))) != BLACK
    }


def box_around(places):
    xs, ys = zip(*places, strict=True)
    return min(xs), min(ys), max(xs) + 1, max(ys) + 1


@pytest.mark.parametrize(
    ("drawing", "box", "area"),
    [
        (Box(10, 4, "red"), (45, 48, 55, 52), 40),
        (Box(10, 4, "red", angle=90), (48, 45, 52, 55), 40),
        (Disc(10, "red"), (40, 40, 60, 60), pytest.approx(314, abs=12)),
        (Polygon(ELL, "red"), (50, 50, 70, 60), 120),
        (Polygon(ELL, "red", angle=90), (40, 50, 50, 70), 120),
        (Polygon([[-20, 0], [20, 0], [0, -10]], "red"), (31, 40, 69, 50), 200),
        (Line(20, 0, "red", thickness=2), (50, 49, 70, 51), 40),
        (Line(0, -20, "red", thickness=2), (49, 30, 51, 50), 40),
        (Text("HH", "red"), (45, 46, 56, 53), 34),
        (Text("HH", "red", align="left"), (50, 46, 61, 53), 34),
        (Text("HH", "red", size=2, align="right"), (28, 42, 50, 56), 136),
        (Text("H\nHH", "red", align="left"), (50, 41, 61, 59), 51),
    ],
)
def test_where_each_is_drawn(sandbox, drawing, box, area):
    sim = sandbox()
    sim.world.spawn(Position(50, 50), drawing)
    drawn = pixels(sim.frame())
    assert (box_around(drawn), len(drawn), set(drawn.values())) == (box, area, {RED})


def test_what_has_no_size_is_unseen_and_text_lies_over_its_own_box(sandbox):
    sim = sandbox()
    sim.world.spawn(Position(50, 50), Box(-3, 4), Disc(0), Line(0, 0), Text(""), Polygon([(0, 0), (4, 0), (9, 0)]))
    assert pixels(sim.frame()) == {}
    sim.world.spawn(Position(50, 50), Text(7, "red"), Box(20, 20, "blue", layer=Layer.TOP, alpha=0.5))
    assert set(pixels(sim.frame()).values()) == {RED, (0, 0, 128)}


@pytest.mark.parametrize("crowd", [0, 1000])
def test_what_is_on_screen_does_not_scroll_and_is_in_no_cell(sandbox, crowd):
    sim = sandbox(grid=Grid(100, 100, 10, 10), view=(10, 10))
    sim.world.spawn(Position(10, 10), Box(4, 4, "red"), OnScreen())
    for _ in range(crowd):
        sim.world.spawn(Position(500, 500), Box(1, 1, "black"))
    sim.world.set(Camera(500.4, 510.7))
    assert box_around(pixels(sim.frame())) == (8, 8, 12, 12)
    assert found_at(sim.world, GridCell(1, 1), Box) == []


@pytest.mark.parametrize("style", [Style(), Style(colour=False), Style(unicode=False)])
@pytest.mark.parametrize("smooth", [False, True])
def test_a_terminal_shows_text_as_text_and_an_unbroken_line(sandbox, style, smooth):
    sim = sandbox()
    sim.world.spawn(Position(50, 15), Text("NEXT\x1b[2J"))
    without = compose_text(View(replace(sim.frame(), smooth=smooth)), style, 80, 24)
    sim.world.spawn(Position(0, 40), Line(100, 40, "red"))
    canvas = compose_text(View(replace(sim.frame(), smooth=smooth)), style, 80, 24)
    assert "NEXT?[2J" in canvas.text()
    field = canvas.board[0]
    changed = {x for y in range(24) for x in range(80) if canvas.cells[y][x] != without.cells[y][x]}
    assert changed == set(range(field.x, field.x + field.width))


def test_a_terminal_turns_scales_tints_and_fades_a_sprite(sandbox):
    (plugin := Plugin("art")).sprite("rod", pixels="\n".join(["#" * 20] * 4))
    sim = sandbox(plugin)
    sprite = sim.world.get(sim.world.spawn(Position(50, 50), Sprite("rod", tint="red", scale=3, angle=89)), Sprite)

    def red_cells():
        cells = compose_text(View(replace(sim.frame(), smooth=True)), Style(), 80, 24).cells
        return [(x, y) for y in range(24) for x in range(80) if cells[y][x].paper == RED]

    left, top, right, bottom = box_around(red_cells())
    assert (right - left, bottom - top) == (pytest.approx(7, abs=1), pytest.approx(14, abs=1))
    sprite.alpha = 0
    assert red_cells() == []


@pytest.mark.parametrize("angle", [0, 30, 200])
def test_a_polygon_takes_clicks_where_it_shows(sandbox, angle):
    sim = sandbox()
    thing = sim.world.spawn(
        Position(50, 50), Polygon([(2 * x, 2 * y) for x, y in ELL], "red", angle=angle), Clickable()
    )
    drawn, hits = pixels(sim.frame()), 0
    for x, y in product(range(4, 100, 5), repeat=2):
        if len(around := {(x + dx, y + dy) in drawn for dx, dy in product((-1, 0, 1), repeat=2)}) == 1:
            sim.step(pointer=(x + 0.5, y + 0.5))
            assert {sim.world.get(thing, Clickable).hovered} == around
            hits += True in around
    assert hits > 5


def test_a_polygon_turns_and_mirrors_with_its_parent(sandbox):
    (plugin := Plugin("art")).sprite("dot", pixels="#")
    sim = sandbox(plugin)
    parent = sim.world.spawn(Position(50, 50), Sprite("dot", alpha=0))
    sim.world.spawn(ChildOf(parent), Polygon(ELL, "red"))
    sim.world.add(parent, Sprite("dot", alpha=0, mirrored=True, angle=90))
    sim.step()
    assert box_around(pixels(sim.frame())) == (40, 30, 50, 50)


def test_a_huge_polygon_is_drawn_from_a_bitmap_of_limited_size(sandbox):
    sim = sandbox()
    sim.world.spawn(Position(50, 50), Polygon([(-90_000, -90_000), (90_000, -90_000), (0, 90_000)], "red"))
    assert (len(pixels(sim.frame())), sim.frame().figures[0].bitmap.width) == (100 * 100, 512)


@pytest.mark.parametrize("smooth", [False, True])
def test_a_terminal_shows_a_polygons_shape(sandbox, smooth):
    sim = sandbox()
    without = compose_text(View(replace(sim.frame(), smooth=smooth)), Style(), 80, 24).cells
    sim.world.spawn(Position(10, 10), Polygon([(0, 0), (80, 80), (0, 80)], "red"))
    cells = compose_text(View(replace(sim.frame(), smooth=smooth)), Style(), 80, 24).cells
    widths = [width for y in range(24) if (width := sum(cells[y][x] != without[y][x] for x in range(80)))]
    assert widths == sorted(widths)
    assert widths[-1] > 3 * widths[0]


def test_a_replay_shows_and_plays_what_was_played(tmp_path):
    plugin = Plugin("show")
    plugin.music("theme", "C4 E4 G4 - 100ms", volume=0.5)

    @plugin.on(LifeStarted)
    def begin(world, _):
        world.spawn(Player(), Position(50, 50), Velocity(1.25, 0), Disc(5, "red"), Line(9, 0), Box(3, 3, "blue"))
        world.spawn(Position(200, 20), Polygon(ELL, "gold", angle=20, alpha=0.5))
        world.spawn(Position(4, 10), Text("", align="left"), OnScreen())

    @plugin.system(Phase.ANIMATE)
    def count(world):
        world.single(Text, Text).text = f"Tick {world[Clock].tick}"

    mode = Mode("only", plugins=[plugin], grid=Grid(50, 10, 10, 10), view=(10, 10), music="theme")
    sim = start(game := Game("show", modes=[mode]), seed=0)
    recording = Recording(sim)
    for _ in range(130):
        recording.play((Input(),))
    list((writer := Writer(recording)).steps())
    store(writer.content, tmp_path / "show.replay")
    replay = Replay(tmp_path / "show.replay")
    assert pixels(replay.frame(130)) == pixels(sim.frame())
    assert replay.tune(130) == sim.tune() == plugin.tunes["theme"]
    assert list(verify(replay, game=game))[-1] == 1


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ([Text("x", align="middle")], '"left", "centre" or "right"'),
        ([Text("x" * 20_001)], "200 characters"),
        ([Box(1, 1, "redd")], "Did you mean 'red'"),
        ([Polygon([(0, 0), (1, 1)])], r"Polygon\.points.*3 to 1,000 points"),
        ([Disc("big")], r"Disc\.radius"),
        ([OnScreen(), Collider(1, 1)], "cannot be both"),
    ],
)
def test_a_mistake_is_named(sandbox, parts, words):
    with pytest.raises(PlayfieldError, match=words):
        sandbox().world.spawn(Position(), *parts)


def test_a_crowd_turns_as_a_few_do(sandbox):
    (plugin := Plugin("art")).sprite("rod", pixels="\n".join(["#" * 20] * 4))
    sim = sandbox(plugin)
    sim.world.spawn(Position(50, 50), Sprite("rod", angle=390))
    few = pixels(sim.frame())
    for _ in range(1000):
        sim.world.spawn(Position(-50, 0), Sprite("rod"))
    assert (pixels(sim.frame()), sim.frame().figures[0].look.angle) == (few, 30)
    assert {(57, 54), (43, 46)} < few.keys()
