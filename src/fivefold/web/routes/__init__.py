"""The JSON routes, a module for each part of the page. Their models are the public contract."""
