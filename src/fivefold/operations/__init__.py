"""Each thing that a front can ask: one typed function, which returns one dataclass."""
