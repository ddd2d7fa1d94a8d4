"""The text that games and other tools make for sharing. `reading.read_shares` is the way in."""
