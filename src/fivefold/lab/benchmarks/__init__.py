"""The suites of `fivefold bench`: each module here that has `run(bench) -> Iterator[Figure]`."""
