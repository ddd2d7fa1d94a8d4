"""Budgets, progress, compiling, and the executors that run work."""
