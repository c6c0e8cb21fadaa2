import pytest
from blessed import Terminal

from engine.shell.input.keys import Key
from engine.terminal.events import Reader
from engine.terminal.keys import KeyEvent, read_key


def test_escape_waits_only_an_instant_for_the_rest_of_an_arrow_key():
    terminal, waits = Terminal(force_styling=None), []
    arriving = ["\x1b", None, None, "\x1b", None, "[", "A"]  # None is a gap in the stream

    def kbhit(timeout):
        waits.append(timeout)
        return bool(arriving) and (arriving[0] is not None or arriving.pop(0))

    terminal.kbhit, terminal.getch = kbhit, lambda decode_latin1: arriving.pop(0)
    reader = Reader(terminal)
    assert (reader.read(0), reader.read(0)) == tuple([KeyEvent(Key(name, name), "press")] for name in ("escape", "up"))
    assert 0 < max(waits) <= 0.05


@pytest.mark.parametrize(
    ("sent", "name", "modifiers"),
    [
        ("\x1b[97u", "a", ""),
        ("\x1b[97:65;2u", "a", "shift"),
        ("\x1b[55:47;2u", "/", "shift"),  # German
        ("\x1b[122::121u", "z", ""),
        ("\x1b[97::113u", "a", ""),  # French
        ("\x1b[38::49u", "1", ""),
        ("\x1b[233::50u", "2", ""),
        ("\x1b[1094::119u", "w", ""),  # Russian
        ("\x1b[1089::99;5u", "c", "ctrl"),
        ("\x1b[99::105;5u", "c", "ctrl"),  # Dvorak
        ("\x1b[39::113u", "'", ""),
        ("\x1b[112::114u", "p", ""),  # Colemak
        ("\x1b[57417u", "left", ""),  # the keypad
        ("\x1b[57403;129u", "left", ""),
        ("\x1b[57414u", "enter", ""),
        ("\x1b[57441;2u", "shift", "shift"),
        ("\x1b[1;9:3D", "left", "super"),
        ("\x1b[13~", "f3", ""),
        ("\x1bOA", "up", ""),  # without the kitty protocol
        ("\x1bOQ", "f2", ""),
        ("\x1br", "r", "alt"),
        ("\x12", "r", "ctrl"),
        ("Ц", "w", ""),
        ("\x7f", "backspace", ""),
    ],
)
def test_a_key_is_the_one_that_was_typed(sent, name, modifiers):
    key = read_key(sent).key
    assert (key.name(bound={"/"}), key.modifiers) == (name, set(modifiers.split()))


def keys_in(text):
    terminal, arriving = Terminal(force_styling=None), list(text.encode().decode("latin-1"))
    terminal.kbhit, terminal.getch = lambda timeout: bool(arriving), lambda decode_latin1: arriving.pop(0)
    return [(each.key.name(), *sorted(each.key.modifiers)) for each in Reader(terminal).read(0)]


@pytest.mark.parametrize(
    ("typed", "name"), [("r", "r"), ("R", "r"), ("к", "r"), ("1", "1"), ("\r", "enter"), ("\x7f", "backspace")]
)
def test_alt_with_any_key_is_one_chord_even_when_it_repeats(typed, name):
    assert keys_in(f"\x1b{typed}" * 2) == [(name, "alt")] * 2


def test_escape_just_before_ctrl_c_does_not_hide_it():
    assert keys_in("\x1b\x03") == [("c", "alt", "ctrl")]


@pytest.mark.parametrize("sent", ["ς", "\x1b[962u", "\x1b[1094u", "\x1b[39::119u"])
def test_greek_russian_and_hebrew_keyboards_have_a_w(sent):
    assert keys_in(sent) == [("w",)]
