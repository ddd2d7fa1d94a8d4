"""Skill and luck in a played game: `entry.played_game` reads one, and `reviewing.review` judges it."""
