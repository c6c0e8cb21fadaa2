"""Lays out the pages of the menu, and the text under the board."""
