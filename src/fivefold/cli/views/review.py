"""A review, and the saved games' trend, in a terminal."""

import math
import textwrap
from collections.abc import Sequence

from rich.text import Text

from fivefold.cli.terminal import can_show, console, draw, table
from fivefold.cli.views.boards import show_columns
from fivefold.cli.views.tiles import tiles
from fivefold.coach.report import SOLVED, SQUARES, UNSOLVED, Review, ReviewedRow, WordLeft
from fivefold.coach.spoilers import is_withheld
from fivefold.coach.trend import Period, Trend
from fivefold.coach.yardstick import DAILY
from fivefold.games.boards.rows import columns_of
from fivefold.games.playthrough import Playthrough
from fivefold.notes import counted, printable
from fivefold.rules.feedback import GREEN, GREY, Row, is_win
from fivefold.rules.words import shout

MOST_COUNTS_LISTED, FEW_WORDS = 8, 6
MONTHS_SHOWN, GAMES_CHARTED, BAR = 12, 60, 30
STEPS, PLAIN_STEPS = "▁▂▃▄▅▆▇█", "_.-~=+*#"
NARROWEST_TEXT, WIDEST_TEXT = 12, 100


@draw.register
def show_review(review: Review, *, all_words: bool = False, sharing: bool = True) -> None:
    out = console()
    boards, dated = len(review.rows[0].words_before), review.date and review.date_source != "today"
    out.print(Text(f"Your game of {review.date}" if dated else "Your game", "bold underline"))
    memory = "remembers past answers" if review.past_answers else "does not remember past answers"
    yardstick = "Judged in your position, against a perfect player who knows familiar words"
    out.print(f"{yardstick} and {memory}." if review.model.name == DAILY else f"{yardstick}.", style="dim")
    if boards > 1:
        out.print()
        show_columns([one for one in columns_of([Row(row.word, row.feedback) for row in review.rows], boards) if one])
    for turn, row in enumerate(review.rows, 1):
        if boards == 1 or turn > 1:
            out.print()
        guess = tiles(row.word, row.feedback) if boards == 1 else Text(shout(row.word), "bold")
        out.print(Text.assemble(f"{turn:<2} ", guess))
        _show_details(row, review, all_words=all_words)
    out.print(Text(f"\nSkill {review.skill}, opener {review.opener_skill}, luck {review.luck}", "bold"))
    for line in filter(None, (review.summary, review.par_text)):
        show_wrapped(line)
    if review.wordlebot:
        out.print(
            f"WordleBot, on scales of its own, gave skill {review.wordlebot.skill} and luck {review.wordlebot.luck}."
        )
    if not review.won and review.score and review.answers and not is_withheld(review.answers[0]):
        found = ", ".join(map(review.model.display, review.answers))
        out.print(f"The answer was {found}." if boards == 1 else f"The answers were {found}.")
    if review.solver:
        _show_solver(review, review.solver)
    if sharing:
        out.print(Text("\nTo share", "bold underline"))
        show_share_text(review, "plain")
    if sharing and review.link:
        out.out(f"\nIts link, to put after the page's address or to give to `fivefold review`:\n{review.link}")
    model = "" if review.model.name == DAILY else f"Model: {review.model}. "
    out.print(printable(f"\n{model}{review.rules}."), style="dim")


def show_reviews(reviews: Sequence[Review]) -> None:
    lines = [
        [
            str(one.date or ""),
            shout(" ".join(row.word for row in one.rows)),
            str(one.score) if one.won else "X" if one.score else "-",
            f"{one.par.mean:.1f}" if one.par else "",
            str(one.skill),
            str(one.luck),
        ]
        for one in reviews
    ]
    console().print(table(["Day", "Guesses", "Score", "Par", "Skill", "Luck"], lines, words=2))


def show_share_text(review: Review, style: str) -> None:
    """A code page with no squares gets the symbols that rows are typed in."""
    text = review.share_text(style)
    if not can_show("".join(SQUARES.values())):
        text = text.translate({ord(square): symbol for symbol, square in SQUARES.items()})
        text = text.replace(UNSOLVED, GREY).replace(SOLVED, GREEN)
    console().out(text)


def _show_details(row: ReviewedRow, review: Review, *, all_words: bool) -> None:
    show_wrapped(row.reason, "   ")
    words = f"{_counts(row.plausible_before)} before"
    if any(row.plausible_after):
        words += f", {_counts(row.plausible_after)} after"
    if len(row.left) == 1 and 0 < row.plausible_after[0] <= FEW_WORDS:
        words += f": {_words([one for one in row.left[0] if one.plausible], review)}"
    details = {
        f"Skill {row.skill:>2}": f"{_signed(row.skill_cost)}  {row.skill_text}",
        f"Luck  {row.luck:>2}": f"{_signed(row.luck_cost)}  {row.luck_text}",
        "Plausible": words,
    }
    if all_words:
        details["Bits"] = f"{row.bits_expected:.2f} expected, {row.bits_gained:.2f} gained"
        for board, left in enumerate(row.left, 1):
            if left:
                details[f"Board {board}" if row.left[1:] else "All"] = f"{len(left):,}: {_words(left, review)}"
    for label, text in details.items():
        show_wrapped(text, f"   {label:<10}")


def _words(left: Sequence[WordLeft], review: Review) -> str:
    show = review.model.display
    return ", ".join(f"{show(one.word)} (used {one.last_used})" if one.last_used else show(one.word) for one in left)


def show_wrapped(text: str, label: str = "") -> None:
    out = console()
    lines = textwrap.wrap(printable(text), max(NARROWEST_TEXT, min(out.width, WIDEST_TEXT) - len(label)))
    out.print(Text.assemble((label, "bold"), f"\n{' ' * len(label)}".join(lines)), soft_wrap=True)


def _show_solver(review: Review, game: Playthrough) -> None:
    out = console()
    out.print(Text("\nThe solver's own game", "bold underline"))
    out.print("From the first row, knowing none of your guesses:", style="dim")
    lines = []
    for turn, (row, left) in enumerate(zip(game.rows, game.remaining, strict=True), 1):
        word = review.model.display(row.guess)
        if len(left) == 1:
            lines.append((str(turn), tiles(word, row.feedback), "" if is_win(row.feedback) else _counts(left)))
        else:
            cells = enumerate(row.feedback.split(","), 1)
            solved = [f"board {board}" for board, cell in cells if any(map(is_win, cell.split("/")))]
            lines.append((str(turn), Text(word, "bold"), ", ".join(solved)))
    out.print(table(["", "Guess", "Plausible words" if len(game.answers) == 1 else "Solves"], lines, words=3))
    out.print(f"The solver {'took' if game.won else 'did not solve it in'} {len(game.rows)}.")


def _counts(counts: Sequence[int]) -> str:
    if len(counts) > MOST_COUNTS_LISTED or (len(counts) > 1 and len(set(counts)) == 1):
        return f"{counts[0]:,} a board" if len(set(counts)) == 1 else f"{sum(counts):,} in all"
    return "/".join(f"{count:,}" if count else "-" for count in counts)


def _signed(cost: float) -> str:
    return f"{cost:+.2f}" if abs(cost) >= 0.005 else " 0.00"


@draw.register
def show_trend(trend: Trend) -> None:
    out, overall = console(), trend.overall
    if overall is None:
        out.print(f"No game of {trend.game.title()} is saved yet. Keep one with: fivefold review GUESS... --save")
        return
    games, steps = trend.games, STEPS if can_show(STEPS) else PLAIN_STEPS
    span = " to ".join(dict.fromkeys([str(games[0].date), str(games[-1].date)]))
    out.print(Text(f"{trend.game.title()}: {counted(len(games), 'saved game')}, {span}\n", "bold"))
    change = (trend.change.earlier, trend.change.latest) if trend.change else ()
    periods = [*trend.months[-MONTHS_SHOWN:], *change, overall]
    out.print(table(["", "Games", "Lost", "Score", "Skill", "Luck"], map(_cells, periods)))
    fortune = "added" if overall.luck_cost > 0 else "saved"
    out.print(
        f"\nIn an average game your choices added {overall.skill_cost:.2f} guesses, "
        f"and luck {fortune} {abs(overall.luck_cost):.2f}."
    )
    if len(games) > 1:
        latest = games[-max(1, min(GAMES_CHARTED, out.width - 20)) :]
        out.print(Text(f"\nThe last {len(latest)}, oldest first", "bold"))
        for name in ("score", "skill", "luck"):
            values = [getattr(game, name) for game in latest]
            out.print(f"{name.title():<6} {_chart(values, steps)}  {min(values)} to {max(values)}")
    out.print(Text("\nGuesses", "bold"))
    most, longest = max(trend.distribution.values()), max(1, min(BAR, out.width - 12))
    for score, count in trend.distribution.items():
        bar = steps[-1] * math.ceil(count * longest / most)
        out.print(f"{score:>2}  " + f"{bar} {count:,}".lstrip())


def _cells(period: Period) -> list[str]:
    means = [f"{period.score:.2f}", f"{period.skill:.0f}", f"{period.luck:.0f}"]
    return [period.label, f"{period.games:,}", f"{period.losses:,}", *means]


def _chart(values: Sequence[int], steps: str) -> str:
    low, spread = min(values), max(values) - min(values)
    return "".join(steps[(value - low) * (len(steps) - 1) // spread if spread else len(steps) // 2] for value in values)
