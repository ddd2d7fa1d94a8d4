"""The command line. It parses, calls and renders; the games hold the logic."""
