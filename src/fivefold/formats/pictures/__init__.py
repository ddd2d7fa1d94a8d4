"""Reading a game from a screenshot, in plain NumPy.

`grid` finds the tiles, `tiles` looks at each, `boards` picks out the played rows, and `reading` decides on the words.
"""
