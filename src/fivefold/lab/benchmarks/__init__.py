"""The suites of `fivefold bench`."""
