"""Tuning the settings of one stage, resumably."""
