"""The check of a certificate. It shares no game logic with the solver, and compares sets word by word."""
