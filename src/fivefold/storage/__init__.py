"""Where files live, settings, atomic writes, and decoding of users' text files."""
