"""A review with its answers withheld."""

from dataclasses import replace

from fivefold.games.review.report import Review
from fivefold.games.spoilers import MARK, masked_notes, playthrough_without_spoilers
from fivefold.rules.feedback import score


def review_without_spoilers(review: Review) -> Review:
    """Question marks replace the answers, the solver's own words, and each best guess that could have won.

    Withholding a best guess only when it was right would point at it. The player's other guesses stay.
    """
    mask = MARK * review.model.lexicon.length
    answers = {*(review.answers or ()), *(row.word for row in review.rows if row.solved)}
    harmless = {row.word for row in review.rows} - answers

    def could_win(word: str, turn: int) -> bool:
        earlier = review.rows[:turn]
        boards = zip(*(row.feedback.split(",") for row in earlier), strict=True)
        fits = (
            all(score(row.word, word) == cell for row, cell in zip(earlier, cells, strict=True)) for cells in boards
        )
        return word in answers or not earlier or review.rules.sequence or any(fits)

    rows = [
        replace(
            row,
            word=row.word if row.word in harmless else mask,
            best=mask if row.best not in harmless and could_win(row.best, turn) else row.best,
            ignored=("not shown",) if row.ignored else (),  # Spelt out, they could add up to an answer.
        )
        for turn, row in enumerate(review.rows)
    ]
    return replace(
        review,
        rows=tuple(rows),
        answers=review.answers and (mask,) * len(review.answers),
        solver=review.solver and playthrough_without_spoilers(review.solver),
        notes=tuple(masked_notes(review.notes, answers)),
    )
