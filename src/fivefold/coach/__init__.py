"""Reviews, hints and lessons: the solver in a player's words."""
