"""Words, feedback, notations and hard mode, in plain Python."""
