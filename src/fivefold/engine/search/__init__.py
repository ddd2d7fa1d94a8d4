"""The one search: weighted branch and bound over a cost for each turn. `searcher` is its front."""
