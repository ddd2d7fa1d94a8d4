"""Kernels for games of many boards."""
