"""The games that ship with Playfield, one folder each."""
