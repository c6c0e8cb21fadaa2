import pytest

import engine
from engine import PlayfieldError

LEVEL = '''game = "centipede"
mode = "classic"
seed = 4
map = """
>>.W
..m.
A...
"""
[settings]
mushroom_hits = 2
[legend]
W = "spider"
'''


@pytest.fixture
def load(tmp_path):
    def start(content, game="centipede", **options):
        (tmp_path / "mine.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return engine.start(game, level=tmp_path / "mine.toml", **options)

    return start


def hits(sim):
    return sim.world[sim.setup.mode.settings].mushroom_hits


def test_a_file_gives_the_map_the_mode_the_seed_and_the_settings(load):
    sim = load(LEVEL)
    assert (sim.text(), sim.setup.mode.name, sim.seed, hits(sim)) == (">>.*\n..m.\nA...", "classic", 4, 2)


def test_what_the_player_passes_wins_over_the_file(load):
    sim = load(LEVEL, seed=0, settings={"mushroom_hits": 5})
    assert (sim.seed, hits(sim)) == (0, 5)


def test_clearing_a_file_wins_even_in_an_endless_mode(load):
    sim = load('game = "centipede"\nmap = """>..\n...\nA.."""')
    sim.step("fire", ticks=10)
    assert sim.status == "won"


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + LEVEL,
        LEVEL.replace("\n", "\r\n"),
        LEVEL.replace("\n", "\r"),
        LEVEL.replace("\n", " \t\n    "),
        LEVEL.replace('"""\n>', '"""\n\n  \n>').replace("A...", "A...\n\n"),
        LEVEL.replace('"centipede"', '" Centipede "').replace("classic", "CLASSIC").replace("spider", "Spider"),
        LEVEL.replace("game", "Game").replace("map", "MAP").replace("[s", "[S").replace("mushroom_h", "Mushroom_H"),
        LEVEL.replace("= 4", '= "4"').replace("= 2", '= "2"'),
        "format = 1\nname = 'Café'\n" + LEVEL,
        'format = "1"\n' + LEVEL,
    ],
)
def test_a_file_as_people_save_it_gives_the_same_game(load, saved):
    assert load(saved).checksum() == load(LEVEL).checksum()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("..m.", "..M.", "row 2, column 3: Unknown character 'M'"),
        ("..m.", ". m.", "row 2, column 2: Unknown character ' '"),
        ("..m.", "..m", "row 2, column 4: This row has 3 characters where others have 4"),
        (">>.W", ">>.", "row 1, column 4: This row has 3"),
        ("seed = 4", "speed = 4", r"go under \[settings]"),
        ("..m.", "\n..m.", "row 2, column 1: This row has 0"),
        ("A...", "....", "no player. Add one with 'A'"),
        ("A...", "A..A", "row 3, column 4: This is a second player"),
        ("seed", "sead", "Unknown key 'sead'. Did you mean 'seed'"),
        ("seed = 4", "seed = 4\nSeed = 5", "'seed' is given twice"),
        ("hits = 2", "hits = 2\nMushroom_hits = 3", "'mushroom_hits' is given twice"),
        ("seed = 4", "seed = 'x'", "seed"),
        ("seed = 4", "solution = 'left*2 fyre'", "Did you mean 'fire'"),
        ("seed = 4", "solution = 'left*999999'", "over 100,000 steps"),
        ("= 2", "= 99", "'mushroom_hits' must be a whole number from 1 to 9, not 99"),
        ("mushroom_hits", "mushroom_hit", "Did you mean 'mushroom_hits'"),
        ("spider", "spyder", "Did you mean 'spider'"),
        ("W =", "WW =", "'WW' cannot be a map character"),
        ("classic", "clasic", "Did you mean 'classic'"),
        ("centipede", "snake", "a level for 'snake', not for 'centipede'"),
        ('game = "centipede"', "", "'game' is missing"),
        ("seed = 4", "novelty = 1\nformat = 2", "format 2, and this Playfield reads format 1"),
        ('"classic"', "classic", "not valid TOML.*line 2"),
        ("seed = 4", "seed =\xa04", r"line 3.*'seed =\\xa04'"),
        (">>.W", "." * 257, "257 x 3, and the limit is 256 x 256"),
        (">>.W", "....\n" * 256, "4 x 259, and the limit is 256 x 256"),
        pytest.param("seed = 4", "#" * 1_000_000, "over 1 MB", id="too big"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(load, old, new, message):
    with pytest.raises(PlayfieldError, match=f"mine.toml: .*{message}"):
        load(LEVEL.replace(old, new))


def test_a_file_in_another_encoding_says_how_to_save_it(load):
    with pytest.raises(PlayfieldError, match="Save it as UTF-8"):
        load(LEVEL.encode("utf-16"))


def test_the_largest_map_loads(load):
    board = "A" + "." * 255 + ("\n" + "." * 256) * 255
    assert load(f'game = "centipede"\nmap = """{board}"""').size == (2048, 2048)


def test_a_files_name_cannot_steer_the_terminal(playfield):
    assert "a\\x1b[2J.toml: Cannot read" in playfield("run", "centipede", "--level", "a\x1b[2J.toml").stderr
