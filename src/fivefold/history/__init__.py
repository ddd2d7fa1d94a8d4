"""The NYT's past answers: the stored history, sync and import."""
