import pytest

import engine
from engine import Input
from engine.sim.recording import Recording


@pytest.mark.parametrize("kept", [0, 1, 4095, 4096, 4097, 8192, 8999, 9500])
def test_a_long_recording_gives_back_every_input_wherever_it_is_cut(kept):
    sim = engine.start("maze", seed=1)
    inputs = [(Input((), ("left",) * (tick % 2), (tick / 7, -tick) if tick % 3 else None),) for tick in range(9000)]
    recording = Recording(sim)
    for given in inputs:
        recording.play(given)
    recording.cut(kept)
    for given in inputs[:5]:
        recording.play(given)
    assert list(recording) == inputs[:kept] + inputs[:5]
