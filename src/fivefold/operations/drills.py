"""Practice: trying a position again, and a few drills a day."""

import datetime as dt
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from fivefold.coach import drill_log
from fivefold.coach.attempts import Attempt, attempt
from fivefold.coach.drill_log import Answer, DrillProgress, progress_of, return_days, spot_of
from fivefold.coach.drills import Drill, Trainer, mistakes_in
from fivefold.coach.kinds import kind_of
from fivefold.coach.preferences import load_preferences
from fivefold.coach.yardstick import Yardstick, yardstick_model
from fivefold.games.game import Player, Position, Rules
from fivefold.operations.declaring import UNWATCHED, Job, operation
from fivefold.operations.fields import Flag
from fivefold.operations.groups import Day, ModeName, Rows, Searcher
from fivefold.operations.hints import yardstick_for
from fivefold.operations.occasions import PastAnswers, Practice
from fivefold.operations.player import judged_games
from fivefold.results import Result
from fivefold.rules.calendar import parse_day
from fivefold.runtime import Budget

Try = Annotated[str | None, Flag("The word to try. With none, the best is shown.", "WORD", most=40)]


@operation(stored=False, searches=True)
def retry(
    position: Position, word: Try = None, *, practice: Practice = False, past_answers: PastAnswers, player: Searcher
) -> Attempt:
    """Try a position again. A word is right if it is within a few hundredths of the best familiar one."""
    return attempt(yardstick_for(position.accepting([word] if word else []), practice, past_answers, player), word)


@dataclass(frozen=True)
class Drills(Result):
    drills: tuple[Drill, ...]  # Those that are left of today's.
    done: int  # How many have been answered today.
    progress: DrillProgress


@operation(searches=True)
def drills(
    *,
    count: Annotated[int, Flag("How many to do today, with those already done.", "N", least=1, most=100)] = 5,
    seed: Annotated[int | None, Flag("Chooses the fresh ones. Default: the day does.", "N", least=0)] = None,
    mode: ModeName = "normal",
    date: Day = "today",
    job: Job = UNWATCHED,
) -> Drills:
    """Positions to practise: your own mistakes until you play them well, then fresh ones of the same kinds.

    Fresh ones follow the player's usual opener and mode, unless `mode` is a harder one.
    """
    today, answers, preferences = parse_day(date), drill_log.load_answers(), load_preferences()
    trainer = Trainer(judged_games(Rules().game, job), answers, today, _coach(job))
    harder = next((one for one in (mode, preferences.mode) if one != "normal"), None)
    done = sum(answer.date == today for answer in answers)
    left = islice(trainer.drills(harder, preferences.opener, seed), max(0, count - done))
    return Drills(tuple(left), done, progress_of(answers, today))


@dataclass(frozen=True, kw_only=True)
class DrillAttempt(Attempt):
    returns: dt.date | None  # When the position comes back, if it does.
    progress: DrillProgress


@operation(searches=True)
def practise(
    rows: Rows, word: Try = None, *, mode: ModeName = "normal", date: Day = "today", job: Job = UNWATCHED
) -> DrillAttempt:
    """Answer a drill. Only the day's first try at a position counts."""
    today, position = parse_day(date), Position(yardstick_model(), Rules(mode=mode), rows)
    yardstick, spot = Yardstick.at(position, _coach(job)), spot_of(position)
    tried = attempt(yardstick, word)
    own = spot in mistakes_in(judged_games(Rules().game, job))
    drill_log.add([Answer(today, spot.mode, spot.rows, kind_of(yardstick), tried.right, own)])
    answers = drill_log.load_answers()
    return DrillAttempt(**vars(tried), returns=return_days(answers).get(spot), progress=progress_of(answers, today))


def _coach(job: Job) -> Player:
    """Drills do not follow the settings, so that a position has the same right words on every device."""
    return Player(budget=Budget(cancel=job.cancel))
