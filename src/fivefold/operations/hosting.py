"""Games that fivefold hosts: choosing the answers, colouring guesses, and words that friends set each other."""

import datetime as dt
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from fivefold.coach.hosting import FriendsWord, Hosted, Step, steps_of
from fivefold.errors import InputError
from fivefold.games.game import Position, Rules, Situated
from fivefold.models.catalog import MODEL_NAMES
from fivefold.notes import Note, quoted
from fivefold.operations.declaring import operation
from fivefold.operations.fields import Flag
from fivefold.operations.groups import Hidden, ModelChoice, ModeName, Searcher
from fivefold.operations.positions import Standing, standing
from fivefold.results import Result
from fivefold.rules.words import parse_word

PICKS = {"random": Hosted.at_random, "past": Hosted.on_some_past_day, "tough": Hosted.tough}
USUAL_LENGTH = 5


@dataclass(frozen=True, kw_only=True)
class Puzzle(Situated):
    answers: tuple[str, ...]
    date: dt.date | None  # If it is the real game's puzzle of that day.


@operation(stored=lambda given: given.get("pick") == "past" or "date" in given)
def deal(
    *,
    pick: Annotated[
        Literal["random", "past", "tough"], Flag("A word from the model, some past day, or a hard word by par.")
    ] = "random",
    link: Annotated[str | None, Flag("Play the word that a friend's link holds.", "LINK", most=2000)] = None,
    seed: Annotated[int | None, Flag("The same seed gives the same game.", "N", least=0)] = None,
    rules: Rules,
    choice: ModelChoice,
    hidden: Hidden,
) -> Puzzle:
    """Choose the answers of a game to be played here. A past date gives that day's."""
    dated = hidden.daily or (choice.date != "today" and seed is None and not hidden.answers)
    if hidden.daily and (hidden.answers or seed is not None):
        raise InputError("--daily sets the answers, so it takes neither --hidden nor --seed.")
    if sum(map(bool, (link, hidden.answers, dated, pick != "random"))) > 1:
        raise InputError("Choose the answers in one way: by a link, a day, a pick, or by naming them.")
    if link:
        word, mode, model = FriendsWord.read(link)
        rules, choice, hidden = Rules(mode=mode), replace(choice, model=model), Hidden((word,))
    start = Position(choice.load(rules.game), rules)
    if hidden.answers:
        game = Hosted(start, hidden.words(start) or ())
    else:
        game = Hosted.on_day(start, choice.day) if dated else PICKS[pick](start, seed)
    return Puzzle(position=start, answers=game.answers, date=game.day, notes=start.model.notes)


@operation(stored=False)
def host_guess(position: Position, guess: Annotated[str, Flag("The next guess.", most=40)], hidden: Hidden) -> Standing:
    """The rows after a guess, as the host colours it. A guess that the game would not take is refused."""
    answers = hidden.words(position) or position.game.read_answers(position.model, ())
    return standing(Hosted(position, answers).guess(guess).position)


@dataclass(frozen=True)
class Invitation(Result):
    link: str  # A URL's fragment, from `#` on.


@operation(stored=False)
def set_word(
    word: Annotated[str, Flag("The word that your friend must find.", most=40)],
    *,
    mode: ModeName = "normal",
    choice: ModelChoice,
) -> Invitation:
    """A link that sets a friend a word, without showing it. Its length chooses the list."""
    length = len(parse_word(word))
    name = choice.model or ("daily" if length == USUAL_LENGTH else f"english-{length}")
    if choice.has_own_lists or (choice.model and name not in MODEL_NAMES):
        raise InputError("A link can hold only a word of a built-in list, since your friend has no other.")
    if name not in MODEL_NAMES:
        raise InputError(Note("link_length", word=quoted(word), length=length))
    lexicon = replace(choice, model=name).load().lexicon
    return Invitation(FriendsWord(lexicon.parse(word), mode, name).link)


@dataclass(frozen=True)
class Steps(Result):
    steps: tuple[Step, ...]


@operation(stored=False, searches=True)
def steps(position: Position, *, player: Searcher) -> Steps:
    """What each guess of a game of Absurdle cost, against the shortest game."""
    return Steps(steps_of(position, player))
