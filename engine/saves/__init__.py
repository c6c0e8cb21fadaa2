"""Saved games, and the parts of their format that replays and online matches share. All of it is only data."""
