"""Numba kernels: arrays in and out, and no I/O. Importing `arrays` or `spelling` loads no Numba."""
