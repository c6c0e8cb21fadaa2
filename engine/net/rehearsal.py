"""Plays a whole match in simulated time, and checks that every client ends with the same game."""

from collections.abc import Callable
from functools import partial

from engine.ecs.random_stream import RandomStream
from engine.errors import PlayfieldError
from engine.game.setup import Setup
from engine.input.inputs import Inputs
from engine.net.client import Client
from engine.net.headless import Source, bots_input, is_done, play_frame
from engine.net.online_driver import OnlineDriver
from engine.net.simulated import FRAME, Network
from engine.sim.determinism import ADVICE, stray_input

PATIENCE = 60  # simulated seconds beyond the length of the game

Mischief = Callable[[Network, list[Client]], None]


def rehearse(
    setup: Setup, network: Network, ticks: int, mischief: Mischief = lambda *_: None, source: Source | None = None
) -> list[Client]:
    """`mischief` is called on every frame. It may stall or cut any wire but the host's, and add clients."""
    clients = [network.client("player 1", setup, hosts=True)]
    source = source or partial(_lively_input, RandomStream(setup.seed or 0, "players"))
    host, limit = clients[0], PATIENCE + ticks * (1 if setup.mode.turn_based else 1 / setup.mode.tick_rate)
    while not all(each.driver and is_done(each.driver) for each in clients):
        network.advance()
        if host.members and len(clients) == 1:
            clients += [network.client(f"player {seat}", setup) for seat in range(2, max(setup.mode.players, 2) + 1)]
        if len(host.members) == len(clients) > 1 and not host.driver:
            host.start()
        if host.driver:
            mischief(network, clients)
        for client in clients:
            play_frame(client, FRAME, ticks, source)
            _check_is_well(client)
        if network.now > limit:
            raise PlayfieldError("The match has stalled.")
    _compare(clients)
    return clients


def _lively_input(dice: RandomStream, driver: OnlineDriver) -> Inputs:
    """The bot gets far, and stray keys make the others guess wrong."""
    mode = driver.sim.setup.mode
    is_stray = dice.chance(0.03 if mode.bot else 1 if mode.turn_based else 0.3)
    return (stray_input(driver.sim, dice),) if is_stray else bots_input(driver)


def _check_is_well(client: Client) -> None:
    if client.diverged_at is not None:
        raise PlayfieldError(f"The players' games differ at tick {client.diverged_at}. {ADVICE}")
    if client.trouble:
        raise PlayfieldError(client.trouble)


def _compare(clients: list[Client]) -> None:
    """With a plain local run of the inputs that the host has recorded."""
    drivers = [client.driver for client in clients if client.driver]
    local = drivers[0].recording.at_its_start()
    for inputs in drivers[0].recording:
        local.play(inputs)
    # One who has joined after the last tick holds a later state, which cannot be compared.
    if any(it.confirmed.checksum() != local.checksum() for it in drivers if it.recording.first_tick <= local.tick):
        raise PlayfieldError(f"At tick {local.tick} a player's game differs from a local run of its inputs. {ADVICE}")
