"""Finds and imports games and mods, and makes a Setup of what a user chose."""
