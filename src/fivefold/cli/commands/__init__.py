"""One module for each command, named as the command is.

A module offers either a function `command` or, for a group, a `typer.Typer` called `app`. `cli.app.COMMANDS`
lists them.
"""
