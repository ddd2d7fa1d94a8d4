"""Reading lists of words as people save them."""
