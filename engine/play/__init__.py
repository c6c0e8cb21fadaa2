"""From a game's declarations to a running Simulation, and from that to a Frame."""
