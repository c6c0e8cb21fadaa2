"""A player with no screen, whose input comes from the mode's bot."""

from collections.abc import Callable

from engine.input.inputs import IDLE, Inputs
from engine.net.client import Client
from engine.net.online_driver import OnlineDriver
from engine.sim.scripted_input import ask_bot

Source = Callable[[OnlineDriver], Inputs]  # gives a player's input for the next tick


def bots_input(driver: OnlineDriver) -> Inputs:
    """What the bot would do in this player's seat, in the game as it is guessed to stand."""
    sim, seat = driver.sim, driver.seat
    if not (seat and sim.setup.mode.bot and sim.status == "playing"):
        return (IDLE,)
    with driver.recording.leading_to_faults():
        return (ask_bot(sim.setup.mode, sim.world, [seat])[seat - 1],)


def play_frame(client: Client, seconds: float, last_tick: int | None, source: Source) -> None:
    client.poll()
    if driver := client.driver:
        driver.last_tick = last_tick
        with driver.recording.leading_to_faults():
            driver.catch_up()
            for _ in range(0 if is_done(driver) else driver.due(seconds)):
                driver.play(source(driver))
        driver.take_cues()
        driver.displaced.clear()


def is_done(driver: OnlineDriver) -> bool:
    sim = driver.confirmed
    return sim.status != "playing" or (driver.last_tick is not None and sim.tick >= driver.last_tick)
