"""Fitting an estimate of a guess's cost, and judging it against the orders that the engine uses."""
