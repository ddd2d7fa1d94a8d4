"""Squardle's kernels. Letters count from 0 to 25, and a set of squares is a mask as in `rules.squardle.grid`."""
