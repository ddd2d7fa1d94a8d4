"""Kernels for fixed sequences of guesses."""
