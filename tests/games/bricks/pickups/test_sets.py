import codecs
import re

import pytest

import engine
from engine import PlayfieldError, damage
from engine.media.sound import parse
from engine.testing import check_determinism
from games.bricks import Breakable, game
from games.bricks.pickups import WALLS, Pickup
from games.bricks.pickups.sets import BRICKS, PICKUPS
from tests.games.bricks.pickups.arena import seen


def grid(*rows):
    return [row.ljust(14, ".") for row in (*rows, *[""] * (18 - len(rows)))]


def lines_of(name="Gate", author="Zoë", bricks=("", "dE"), pickups=("", "5")):
    return ["Level:", author, name, "Bricks:", *grid(*bricks), "Bonus:", *grid(*pickups)]


def text_of(*lines):
    return "\n".join(lines) + "\n"


@pytest.fixture
def start(tmp_path):
    def start(content, name="Gates"):
        (tmp_path / name).write_bytes(content.encode("latin-1") if isinstance(content, str) else content)
        return engine.start("bricks", level=tmp_path / name, seed=1)

    return start


def break_all(sim):
    for brick, _ in sim.world.query(Breakable):
        damage(sim.world, brick)


def test_a_set_is_known_by_its_content_and_its_walls_play_in_order_until_the_last_wins(start):
    sim = start(text_of("Version: 1.02", *lines_of(), *lines_of("Yard", "", ["..k"])))
    assert (sim.setup.mode.name, sim.frame().title) == ("pickups", "Gate, by Zoë")
    break_all(sim)
    assert [kind.key for _, (kind,) in sim.world.query(Pickup)] == ["5"]
    sim.step(ticks=80)
    assert (sim.level, sim.frame().title, sim.text()[:4]) == (2, "Yard", "..k.")
    break_all(sim)
    sim.step()
    assert sim.status == "won"


def test_the_text_begins_with_the_walls_18_rows(start):
    rows = [(BRICKS * 2)[shift : shift + 14] for shift in range(18)]
    sim = start(text_of(*lines_of(bricks=rows)))
    sim.step(ticks=10)
    assert sim.text().splitlines()[:18] == rows


SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "rows of 15": lambda text: text.replace(".\n", ".d\n"),
    "stray spaces": lambda text: text.replace("\n", " \t\n"),
    "blank lines": lambda text: "\n" + text.replace("Level:", "\nLevel:").replace("Bonus:", "\nBonus:\n") + "\n\n",
    "no last newline": str.rstrip,
    "capitals": lambda text: text.replace("Level:", "LEVEL:").replace("Bricks:", "bricks:"),
    "UTF-8": lambda text: text.encode("utf-8"),
    "a byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode("utf-8"),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_set_as_people_save_it(start, save):
    text = text_of(*lines_of(), *lines_of("", ""))
    clean, saved = start(text), start(save(text))
    assert (saved.checksum(), saved.frame().title, saved.setup.last_level) == (clean.checksum(), "Gate, by Zoë", 2)


@pytest.mark.parametrize("encodings", [("latin-1", "utf-8"), ("utf-8", "latin-1")])
def test_a_set_that_was_pasted_together_from_two_encodings(start, encodings):
    sim = start(b"".join(text_of(*lines_of("Café Åre à")).encode(each) for each in encodings))
    first = sim.frame().title
    break_all(sim)
    sim.step(ticks=80)
    assert (first, sim.level, sim.frame().title) == ("Café Åre à, by Zoë", 2, "Café Åre à, by Zoë")


def test_walls_with_nothing_to_break_are_passed_over(start):
    sim = start(text_of(*lines_of("Title", bricks=["E#@"]), *lines_of(), *lines_of("The end", bricks=[])))
    assert (sim.frame().title, sim.setup.last_level) == ("Gate, by Zoë", 1)
    with pytest.raises(PlayfieldError, match="no wall with a brick to break"):
        start(text_of(*lines_of(bricks=["E"])))


@pytest.mark.parametrize(
    ("line", "written", "message"),
    [
        (1, "Levle:", "Wall 1, line 1: This line should be 'Level:'"),
        (42, "dd", "Wall 2, line 42: This line should be 'Level:', and it is 'dd'"),
        (45, "Brick", "Wall 2, line 45: This line should be 'Bricks:'"),
        (47, "dddd", "Wall 2, line 47: Row 2 of the 18 rows of bricks needs 14 characters"),
        (47, "ddddQddddddddd", "Wall 2, line 47: Unknown character 'Q' among the bricks"),
        (47, "", "Wall 2, line 64: Row 18 of the 18 rows of bricks needs 14 characters, and is 'Bonus:'"),
        (70, "E.............", "Wall 2, line 70: Unknown character 'E' among the pickups"),
        (82, "", "Wall 2, line 82: The file ends where row 18 of the pickups should be"),
    ],
)
def test_a_damaged_set_names_the_wall_and_the_line(start, line, written, message):
    lines = lines_of() * 2
    lines[line - 1] = written
    with pytest.raises(PlayfieldError, match=f"Gates.*{re.escape(message)}"):
        start(text_of(*lines))


def toml_of(extras):
    rows = "\n".join(grid("", "dE"))
    return f'game = "bricks"\nmode = "pickups"\nname = "Gate"\nauthor = "Zoë"\nmap = """\n{rows}"""\n[extras]\n{extras}'


def test_a_toml_level_can_say_all_that_a_set_can(start):
    ours, theirs = start(toml_of('pickups = """\n..\n5."""').encode(), "gate.toml"), start(text_of(*lines_of()))
    for sim in (ours, theirs):
        break_all(sim)
    assert ours.frame().title == theirs.frame().title
    assert ours.text() == theirs.text()
    assert [kind.key for _, (kind,) in ours.world.query(Pickup)] == ["5"]


@pytest.mark.parametrize(
    ("extras", "message"),
    [
        ('pickups = ".Q"', "Pickups row 1, column 2: Unknown character 'Q'"),
        ('pickups = "..............5"', "column 15: This is outside the map"),
        ("pickups = 5", "must be text"),
        ('bonus = "5"', "Unknown key 'bonus'"),
        ('backdrop = "moon"', "Unknown backdrop 'moon'. Choose from: hills"),
    ],
)
def test_a_mistake_in_a_toml_levels_extras_is_named(start, extras, message):
    with pytest.raises(PlayfieldError, match=message):
        start(toml_of(extras).encode(), "gate.toml")


def test_our_twenty_walls_use_every_brick_and_pickup_and_end_with_the_mason():
    assert len({wall.rows for wall in WALLS}) == len({wall.name for wall in WALLS}) == 20
    assert {each for wall in WALLS for each in "".join(wall.rows)} == {*BRICKS, "M"}
    assert {each for wall in WALLS for each in wall.extras["pickups"]} == {*PICKUPS, "\n"}
    assert engine.start("bricks", "pickups", level=20).find("mason")


@pytest.mark.parametrize("number", range(1, 21))
def test_each_wall_shows_its_backdrop_and_has_a_brick_under_every_pickup(number):
    wall = WALLS[number - 1]
    assert wall.extras["backdrop"] in seen(engine.start("bricks", "pickups", level=number))
    pairs = zip("".join(wall.rows), "".join(wall.extras["pickups"].split()), strict=True)
    assert not [pickup for brick, pickup in pairs if brick in ".E" and pickup != "."]


def test_the_bot_beats_the_mason_and_a_game_rolls_back_exactly():
    sim = engine.start("bricks", "pickups", level=20, seed=1)
    sim.autoplay(20_000)
    assert sim.status == "won"
    check_determinism("bricks", "pickups", level=11, ticks=600)


def test_the_tune_is_long_and_plays_in_the_menu_and_in_this_mode_alone():
    lengths = {sum(note.milliseconds for note in voice) for voice in parse(game.tune.recipe, loops=True)}
    assert len(lengths) == 1
    assert lengths.pop() > 100_000
    tunes = {mode.name: engine.start("bricks", mode.name).frame().music for mode in game.modes}
    assert tunes == {"arcade": "", "classic": "", "pickups": game.music}
