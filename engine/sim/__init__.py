"""One running game: the Simulation, its history, and the checks that it repeats itself."""
