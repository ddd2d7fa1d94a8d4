"""Wordle: one hidden word."""
