from blessed import Terminal

from engine.terminal.events import KeyEvent, Reader


def test_escape_waits_only_an_instant_for_the_rest_of_an_arrow_key():
    terminal, waits = Terminal(force_styling=None), []
    arriving = ["\x1b", None, None, "\x1b", None, "[", "A"]  # None is a gap in the stream

    def kbhit(timeout):
        waits.append(timeout)
        return bool(arriving) and (arriving[0] is not None or arriving.pop(0))

    terminal.kbhit, terminal.getch = kbhit, lambda decode_latin1: arriving.pop(0)
    reader = Reader(terminal)
    assert (reader.read(0), reader.read(0)) == ([KeyEvent("escape", "press")], [KeyEvent("up", "press")])
    assert 0 < max(waits) <= 0.05
