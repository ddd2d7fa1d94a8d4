from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from fivefold.cli.groups import with_groups
from fivefold.cli.hidden import HiddenOptions
from fivefold.cli.options import Json, ModelOptions, PlayerOptions, RuleOptions, Workers, split_words
from fivefold.cli.terminal import note, notes, print_json, progress_bar
from fivefold.errors import InputError
from fivefold.notes import counted
from fivefold.runtime import current

if TYPE_CHECKING:
    from fivefold.coach.played import Played
    from fivefold.formats.shares import Share
    from fivefold.games.game import Position


@dataclass(frozen=True)
class GameOptions:
    words: Annotated[
        list[str] | None,
        Argument(metavar="[GUESS]...", help="The guesses, or a pasted share; - reads standard input."),
    ] = None
    answer: Annotated[
        list[str] | None,
        Option(metavar="WORD", help="The answer, if the last guess is not it. For several, join them with commas."),
    ] = None
    pick: Annotated[int | None, Option(min=1, metavar="N", help="Which game, if the paste holds several.")] = None


@with_groups
def command(
    given: GameOptions,
    rules: RuleOptions,
    models: ModelOptions,
    known: HiddenOptions,
    seconds: Annotated[
        float | None, Option(metavar="S", help="Search for this long a value, in place of the node budget.")
    ] = None,
    workers: Workers = None,
    no_book: Annotated[bool, Option("--no-book", help="Ignore the books that `book build` made.")] = False,
    no_spoilers: Annotated[
        bool, Option("--no-spoilers", help="Withhold the answers, and every word that points at one.")
    ] = False,
    share: Annotated[
        Literal["plain", "reddit", "discord"] | None,
        Option(help="Print only text to post: with no words, or with them in spoiler tags."),
    ] = None,
    save: Annotated[bool, Option("--save", help="Keep the game, for --stats.")] = False,
    stats: Annotated[bool, Option("--stats", help="Show the trend of the saved games.")] = False,
    json: Json = False,
) -> None:
    """Skill and luck in a played game.

    Give the guesses, or paste a share from Wordle, Scoredle, Quordle, Dordle or Octordle.

    Example: fivefold review crane moist ghost
    """
    from fivefold.coach.saved import STORED, save_game

    if stats:
        if given.words or given.answer or save or share:
            raise InputError("--stats shows the saved games, and takes no game. Review and --save that first.")
        _show_stats(rules.rules().game, json=json)
        return
    from fivefold.cli.views.review import show_review, show_share_text
    from fivefold.coach.report import review_without_spoilers
    from fivefold.coach.review import review

    player = PlayerOptions(seconds=seconds, workers=workers, no_book=no_book).player(models.settings)
    played = _played(given, rules, models, known)
    with progress_bar() as progress:
        reviewed = review(played, player, progress)
    shown = review_without_spoilers(reviewed) if no_spoilers else reviewed
    if json:
        print_json(shown.to_dict())
    elif share:
        show_share_text(shown, share)
    else:
        show_review(shown)
    notes(shown.notes)
    if save:
        note(f"Saved. {current().place(STORED)} now holds {counted(len(save_game(reviewed)), 'game')}.")


def _played(given: GameOptions, rules: RuleOptions, models: ModelOptions, known: HiddenOptions) -> "Played":
    from fivefold.cli.pasting import Source
    from fivefold.coach.played import check_reviewable, played_game, rules_for
    from fivefold.games.game import Position

    asked, dated = rules.rules(), models.date != ModelOptions.date
    check_reviewable(asked)
    typed = [word for text in given.answer or () for word in split_words(text)]
    if given.answer and (known.daily or known.hidden is not None):
        raise InputError("Give the answers in one way only: --answer, --hidden or --daily.")

    def on_its_day(share: "Share") -> ModelOptions:
        return models if dated or not share.day else replace(models, date=share.day.isoformat())

    def start_of(share: "Share") -> "Position":
        its_rules = rules_for(share, asked)
        return Position(on_its_day(share).load(its_rules.game), its_rules)

    source = Source(given.words or ())
    share = source.share(given.pick, lambda share, rows: played_game(start_of(share), rows, typed, share))
    if dated and share.day not in (None, models.day):
        notes([f"{share.title} is the puzzle of {share.day}, but --date says {models.day}, which is used."])
    start, day = start_of(share), on_its_day(share).day
    played = source.played(start, share, known.answers(start, day) or typed)
    return replace(played, day=day) if dated or known.daily else played


def _show_stats(game: str, *, json: bool) -> None:
    from fivefold.cli.views.trend import show_trend
    from fivefold.coach.saved import Trend, load_games

    trend = Trend.of(load_games(), game)
    if json:
        print_json(trend.to_dict())
    else:
        show_trend(trend)
    notes(f"There are saved games of {other.title()} too: add --game {other}." for other in trend.other_games)
