"""Kernels for a host who keeps the largest bucket."""
