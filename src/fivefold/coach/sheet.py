"""A page of second guesses for one opener, to print."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from fivefold.coach.hints import WORTH_A_MENTION
from fivefold.coach.report import SQUARES
from fivefold.errors import CancelledError, RefusedError
from fivefold.formats.tables import as_text_cell
from fivefold.games.candidates import Bucket, buckets_of
from fivefold.games.game import Player, Position, Situated
from fivefold.notes import Note, percent
from fivefold.results import reported
from fivefold.rules.feedback import COLOUR_NAMES, Row, is_win
from fivefold.rules.words import shout
from fivefold.runtime import Progress, silent

SHORT_ROWS = 20
LIKELIEST = 3
# A player with no line to follow is taken to play one of this many likeliest words, in proportion to its chance.
THOUGHT_OF = 4
OTHERWISE = "For any other colours, play a likely word that fits them."


@dataclass(frozen=True)
class Line:
    feedback: str
    probability: float
    guess: str  # The best familiar word.
    expected_guesses: float
    rarer: str | None  # A better word, if one saves enough to mention.
    saves: float
    plausible: int
    likeliest: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Sheet(Situated):
    opener: str
    title: str
    lines: tuple[str, ...]  # What is said above the rows.
    rows: tuple[Line, ...]  # Commonest first.
    expected_guesses: float  # With the whole sheet, and best play after it.
    short_cost: float | None  # What the lines that a short sheet leaves out are worth.

    @reported
    def otherwise(self) -> str | None:
        return None if self.short_cost is None else OTHERWISE

    @reported
    def files(self) -> dict[str, str]:
        return {name: write(self) for name, write in WRITERS.items()}

    def rarer(self, row: Line) -> str:
        return f"{self.model.display(row.rarer)} saves {row.saves:.2f}" if row.rarer else ""


class _Valued(NamedTuple):
    line: Line
    worth: float  # What the line saves over thinking of a word, for each time that its colours come up.


def make_sheet(start: Position, opener: str, player: Player, *, short: bool, progress: Progress = silent) -> Sheet:
    start.game.check_tree("A sheet")
    if start.rules.limit < 2:
        raise RefusedError(Note("sheet_game"))
    model = start.model
    opener = model.lexicon.parse(opener)
    buckets = [bucket for bucket in buckets_of(start, opener) if not is_win(bucket.feedback)]
    kept, valued = SHORT_ROWS if short else len(buckets), []
    total = sum(len(bucket.words) for bucket in buckets)
    for index, bucket in enumerate(buckets):
        progress("Choosing second guesses", sum(len(one.words) for one in buckets[:index]), total)
        valued.append(_valued(start.play(Row(opener, bucket.feedback)), bucket, player, left_out=index >= kept))
    rows = tuple(one.line for one in valued[:kept])
    expected = model.probability(opener) + sum(line.probability * line.expected_guesses for line, _ in valued)
    lines = [
        f"Play {shout(opener)}, find its colours below (the commonest come first), and play the word beside them.",
        f"With best play after that, a game takes {expected:.2f} guesses on average.",
    ]
    cost = sum(line.probability * worth for line, worth in valued[kept:]) if valued[kept:] else None
    if cost is not None:
        lines[1] = (
            f"These {len(rows)} lines cover {percent(sum(row.probability for row in rows))} of games. {OTHERWISE} That "
            f"costs {cost:.2f} guesses a game against the full {len(buckets)} lines: {expected + cost:.2f} on average, "
            f"not {expected:.2f}."
        )
    if model.date:
        lines.append(f"Made for {model.date}. It ages slowly, as answers are used up.")
    mode = "" if start.rules.mode == "normal" else f", in {start.rules.mode} mode"
    return Sheet(
        position=start,
        opener=opener,
        title=f"Second guesses after {shout(opener)}{mode}",
        lines=tuple(lines),
        rows=rows,
        expected_guesses=expected,
        short_cost=cost,
        notes=model.notes,
    )


def _valued(position: Position, bucket: Bucket, player: Player, *, left_out: bool) -> _Valued:
    (board,), valuer = position.boards, position.game.valuer(position, player)
    best, familiar = valuer.best(), valuer.familiar()
    if player.budget.cancelled:
        raise CancelledError("The sheet was cancelled.")
    saves = max(0.0, familiar.guesses - best.guesses)
    shown = [word for word in board.words[: board.plausible] if word not in position.model.offensive]
    line = Line(
        feedback=bucket.feedback,
        probability=bucket.probability,
        guess=familiar.word,
        expected_guesses=familiar.guesses,
        rarer=best.word if saves >= WORTH_A_MENTION else None,
        saves=saves,
        plausible=board.plausible,
        likeliest=tuple(shown[:LIKELIEST]),
    )
    if not left_out:
        return _Valued(line, 0.0)
    likely = board.candidates[: min(board.plausible, THOUGHT_OF)]
    unaided = sum(chance * valuer.value(word).guesses for word, chance in likely)
    return _Valued(line, max(0.0, unaided / sum(chance for _, chance in likely) - familiar.guesses))


def as_csv(sheet: Sheet) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["opener", "colours", "probability", "guess", "plausible", "rarer", "saves"])
    for row in sheet.rows:
        rarer = [row.rarer, f"{row.saves:.3f}"] if row.rarer else ["", ""]
        cells = [sheet.opener, row.feedback, f"{row.probability:.6f}", row.guess, str(row.plausible), *rarer]
        writer.writerow(map(as_text_cell, cells))
    return out.getvalue()


def as_markdown(sheet: Sheet) -> str:
    def cells() -> Iterator[list[str]]:
        yield ["Colours", "How often", "Play", "Plausible words", "Rarer"]
        yield ["---", "--:", "---", "--:", "---"]
        for row in sheet.rows:
            words = [text.replace("*", "\\*") for text in (sheet.model.display(row.guess), sheet.rarer(row))]
            colours = f"{row.feedback.translate(SQUARES)} `{row.feedback}`"
            yield [colours, percent(row.probability), f"**{words[0]}**", f"{row.plausible:,}", words[1]]

    table = "\n".join(f"| {' | '.join(line)} |" for line in cells())
    return "\n\n".join([f"# {sheet.title}".replace("*", "\\*"), *sheet.lines, table]) + "\n"


# A printer may drop the colours, so a green tile is also solid and a yellow one round.
STYLE = """
@page { margin: 10mm }
body { font: 10pt/1.3 system-ui, sans-serif; color: #111; background: #fff;
       margin: 1em auto; padding: 0 1em; max-width: 60em }
h1 { font-size: 16pt; margin: 0 0 .3em }
p { margin: .2em 0 }
ol { columns: 16.5em; column-gap: 1em; column-rule: 1px solid #ddd; list-style: none; margin: 1em 0 0; padding: 0 }
li { display: flex; align-items: center; gap: .3em; break-inside: avoid; padding: .08em 0 }
li b { min-width: 4.7em; letter-spacing: .03em }
small { color: #555; font-size: 7.5pt; white-space: nowrap }
.tiles { display: inline-flex; gap: 1px; flex: none }
i { font: 700 8pt/1.5em system-ui, sans-serif; width: 1.5em; height: 1.5em; text-align: center; display: inline-block;
    box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact }
.grey { color: #777; background: #eee }
.yellow { background: #f2d04b; border-radius: 50%; box-shadow: inset 0 0 0 1px #8a6d00 }
.green { background: #2e7031; color: #fff }
@media print { body { margin: 0; padding: 0; max-width: none; font-size: 9pt } ol { columns: 3 } }
"""


def as_html(sheet: Sheet) -> str:
    def tile(letter: str, colour: str) -> str:
        return f'<i class="{COLOUR_NAMES[colour]}">{escape(shout(letter))}</i>'

    def item(row: Line) -> str:
        label, tiles = ", ".join(map(COLOUR_NAMES.__getitem__, row.feedback)), map(tile, sheet.opener, row.feedback)
        rarer = f" · {sheet.model.display(row.rarer)}" if row.rarer else ""
        return (
            f'<li><span class="tiles" role="img" aria-label="{label}">{"".join(tiles)}</span>'
            f"<b>{escape(sheet.model.display(row.guess))}</b>"
            f"<small>{escape(percent(row.probability) + rarer)}</small></li>"
        )

    key = f"{tile('a', 'g')} is green, {tile('a', 'y')} yellow and {tile('a', '.')} grey. In small print: how often"
    key += " the colours come up"
    if any(row.rarer for row in sheet.rows):
        key += ", and any rarer word that does a little better"
    paragraphs = "".join(f"<p>{line}</p>\n" for line in (*map(escape, sheet.lines), f"{key}."))
    items = "\n".join(map(item, sheet.rows))
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(sheet.title)}</title>\n<style>{STYLE}</style>\n"
        f"<main>\n<h1>{escape(sheet.title)}</h1>\n{paragraphs}<ol>\n{items}\n</ol>\n</main>\n</html>\n"
    )


WRITERS = {"html": as_html, "md": as_markdown, "csv": as_csv}
