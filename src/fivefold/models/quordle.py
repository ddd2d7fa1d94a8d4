"""Quordle's word bank."""

from functools import cache

from fivefold.models.bundled import word_list


@cache
def quordle_bank() -> tuple[str, ...]:
    """The original answers with KAPUT in CAPUT's place. The daily generator depends on this order."""
    return tuple("kaput" if word == "caput" else word for word in word_list("original-answers"))
