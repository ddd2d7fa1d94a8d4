"""Dordle, Quordle and the other games that score each guess on many boards."""
