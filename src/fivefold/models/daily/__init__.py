"""`daily`: a model of the editor, fitted to the days before the puzzle.

The editor picks a kind of word and then a word of that kind (`features`, `fitting`).
`forecast` joins the two, and allows for the days that the history lacks.
"""
