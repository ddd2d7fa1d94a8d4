"""Absurdle: a host who never commits to a word."""
