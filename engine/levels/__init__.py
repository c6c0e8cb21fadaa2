"""Levels: their files, their text maps, and the entities that a map spawns."""
