"""The local web page: JSON routes over the library, and the static files that use them."""
