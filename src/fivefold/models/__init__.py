"""Word lists and priors, which make a `Model`."""
