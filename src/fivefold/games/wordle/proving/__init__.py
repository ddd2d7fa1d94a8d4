"""Finding a best policy and proving it. `building.build_policy` is the way in."""
