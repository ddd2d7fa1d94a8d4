"""Wordle and its family: advise, host, review, evaluate."""
