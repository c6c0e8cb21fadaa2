import wave
from io import BytesIO

import pytest

from engine import (
    Binding,
    Controls,
    Game,
    Grid,
    Input,
    Mode,
    Phase,
    PlayfieldError,
    Plugin,
    Score,
    award,
    end_game,
    play_music,
    start,
)
from engine.loader.choices import choose
from engine.media.synth import wav_of

plugin = Plugin("duet")
plugin.music("calm", "triangle C4 E4 G4 - | . G4 E4 - 100ms + saw C2 200ms", volume=0.5)
plugin.sound("win", "C5 50ms")
plugin.sound("lose", "C3 50ms")
plugin.music("wild", "square C5 D5 50ms")


@plugin.system(Phase.INPUT)
def count_presses(world):
    for player in (1, 2, 3):
        award(world, len(world[Controls].of(player).pressed), player=player)
    if world[Score].of(2) >= 200:
        end_game(world, "The second player wins", winner=2)
    if world[Score].points:
        play_music(world, "wild")


KEYS = [Binding("left", "a", "Move"), Binding("2:left", "left", "Move"), Binding("go", "space", "Go")]
MODE = Mode(
    "only",
    plugins=[plugin],
    grid=Grid(20, 10, 8, 8),
    players=3,
    bindings=KEYS,
    bot=lambda w, p: Input(("go",)),
    music="calm",
)
DUET = Game("duet", modes=[MODE], music="wild")


@pytest.fixture
def shell(player):
    return player(choose(DUET))


def test_the_bot_has_each_other_seat_until_a_person_presses_its_key(shell):
    assert [shell.values[f"Player {each}"] for each in (2, 3)] == ["Bot", "Bot"]
    assert {("P1 Move", "A"), ("P2 Move", "Left")} <= set(shell.page.keys)
    assert shell.tap("enter").wait(0.5).sim.scores == (0, 30, 30)
    assert shell.tap("left a").wait(0.5).sim.scores == (1, 31, 60)
    shell.tap("p").select("Player 2").tap("right escape")
    assert shell.wait(0.5).sim.scores == (1, 61, 90)


@pytest.mark.parametrize(("keys", "closing"), [("", "lose"), ("left", "win")])
def test_nobody_cheers_when_the_bot_wins(shell, keys, closing):
    award(shell.tap(f"enter {keys}").sim.world, 200, player=2)
    assert shell.wait(0.1).take_sounds()[0][-1].name == closing


def test_each_gamepad_is_one_players_even_where_that_player_has_no_keys(shell):
    shell.tap("enter")
    for pad, button in [(0, "left"), (1, "left"), (2, "left"), (2, "a")]:
        shell.press_button(button, pad)
    shell.release_button("left", 1)
    shell.wait(0.5)
    assert [list(shell.sim.world[Controls].of(each).held) for each in (1, 2, 3)] == [["left"], [], ["go", "left"]]
    assert shell.sim.scores == (1, 1, 2)


def test_music_follows_the_menu_the_game_a_pause_and_a_rewind(player):
    def music():
        tune, volume = shell.music()
        return tune and tune.name, round(volume, 3)

    shell = player([DUET])
    assert music() == ("wild", 0.49)
    shell.tap("enter enter enter").wait(1)
    assert music() == ("calm", 0.245)
    shell.tap("a").wait(0.1)
    assert music() == ("wild", 0.49)
    shell.tap("p")
    assert music() == ("wild", 0)
    shell.press("backspace")
    shell.wait(0.3)
    assert music() == ("calm", 0.245)
    shell.tap("m")
    assert music() == ("calm", 0)
    end_game(shell.sim.world, "Over")
    assert music() == (None, 0)


def test_a_tune_is_as_long_as_its_longest_voice_and_a_short_voice_repeats():
    with wave.open(BytesIO(wav_of(plugin.tunes["calm"]))) as file:
        assert file.getnframes() == 0.8 * file.getframerate()
        file.setpos(round(0.45 * file.getframerate()))  # where the first voice rests
        assert any(file.readframes(100))


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: play_music(start(DUET).world, "clam"), "Did you mean 'calm'"),
        (lambda: Game("duet", modes=[MODE], music="wlid"), "Did you mean 'wild'"),
        (lambda: plugin.music("bad", "square C4 H4 E4 100ms"), "'H4' is not a note"),
        (lambda: plugin.music("bad", "C4 " * 200 + "1000ms"), "A tune has up to 4 voices and 180000 ms"),
        (lambda: plugin.music("bad", "C4 100ms", volume=70), "from 0 to 1"),
    ],
)
def test_a_mistake_in_music_is_named(mistake, words):
    with pytest.raises(PlayfieldError, match=words):
        mistake()


def test_the_options_choose_how_many_play_and_the_fourth_gamepad_takes_the_fourth_seat(menu, home):
    home.mkdir()
    (home / "settings.toml").write_text('[keys.snake.duel]\nhurry = "h"', "utf-8")
    shell = menu("snake").choose("Snake", "Duel", "Options").select("Snakes").tap("right right enter enter")
    assert [shell.values[f"Player {each}"] for each in (2, 3, 4)] == ["Bot"] * 3
    assert ("P1 Hurry (hold)", "H") in shell.page.keys
    shell.tap("enter").press_button("up", pad=3)
    assert shell.wait(0.2).sim.cells("head")[3] == (16, 10)
    shell.tap("p")
    assert [shell.values[f"Player {each}"] for each in (2, 3, 4)] == ["Bot", "Bot", "Person"]
