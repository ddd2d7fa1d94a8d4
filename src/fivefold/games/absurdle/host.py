"""The host's rule."""

from functools import cache

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.engine.spelling import Spelling


@cache
def liking(length: int) -> Ints:
    """How the host ranks the replies of equal buckets: fewest greens, fewest yellows, then weakest on the left."""
    codes = np.arange(3**length)
    colours = codes[:, None] // 3 ** np.arange(length) % 3
    order = np.lexsort((codes, (colours == 1).sum(axis=1), (colours == 2).sum(axis=1)))
    return np.argsort(order[::-1]).astype(np.int64)


def host_reply(spelling: Spelling, guess: int, pool: Ints) -> int:
    """The code of the reply that keeps the most words."""
    codes, sizes = np.unique(spelling.replies(guess, pool), return_counts=True)
    largest = codes[sizes == sizes.max()]
    return int(largest[liking(spelling.length)[largest].argmax()])
