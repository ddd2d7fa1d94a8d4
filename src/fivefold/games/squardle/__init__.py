"""Squardle: six crossing words on one grid."""
