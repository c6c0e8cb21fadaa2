import pytest

import engine
from engine import Binding, Game, Grid, Mode


@pytest.fixture(scope="session")
def sandbox():
    """Starts an empty game of 10 x 10 cells of 10 pixels, so that only the engine's own systems run."""

    def start(*plugins, **fields):
        fields = {"grid": Grid(10, 10, 10, 10), "bindings": [Binding("go", "space", "Go")]} | fields
        return engine.start(Game("sandbox", modes=[Mode("only", plugins=plugins, **fields)]), seed=0)

    return start
