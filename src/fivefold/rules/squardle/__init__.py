"""Squardle in plain Python: the grid, the hints, and how a game moves on."""
