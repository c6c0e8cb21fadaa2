"""What the options page offers."""

import pytest

import engine


def offered(mode, **settings):
    sim = engine.start("centipede", mode, settings=settings)
    chosen = sim.world[sim.setup.mode.settings]
    return {name for name, option in sim.setup.mode.options.items() if option.has_effect(chosen)}


@pytest.mark.parametrize(
    ("mode", "hidden"),
    [
        ("arcade", {"fast_spider_from", "spider_reversal"}),
        ("classic", {"fast_spider_from", "spider_reversal"}),
        ("turns", {"spiders", "scorpions", "flea_below"}),
        ("rush", {"power_up_wait", "spider_reversal"}),
    ],
)
def test_options_about_creatures_are_hidden_while_there_are_none(mode, hidden):
    assert offered(mode, creatures=True) - offered(mode, creatures=False) == hidden
