"""Ranking first words, and fixed sequences of them."""
