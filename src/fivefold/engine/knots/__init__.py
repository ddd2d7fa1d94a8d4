"""Proving that some number of guesses is too few, by small sets of words that stay together."""
