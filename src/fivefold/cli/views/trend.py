"""The saved games' trend in a terminal."""

from collections.abc import Sequence

from rich.text import Text

from fivefold.cli.terminal import can_show, console, table
from fivefold.coach.saved import Period, Trend
from fivefold.notes import counted

MONTHS_SHOWN, GAMES_CHARTED, BAR = 12, 60, 30
STEPS, PLAIN_STEPS = "▁▂▃▄▅▆▇█", "_.-~=+*#"


def show_trend(trend: Trend) -> None:
    out, overall = console(), trend.overall
    if overall is None:
        out.print(f"No game of {trend.game.title()} is saved yet. Keep one with: fivefold review GUESS... --save")
        return
    games, steps = trend.games, STEPS if can_show(STEPS) else PLAIN_STEPS
    span = " to ".join(dict.fromkeys([str(games[0].date), str(games[-1].date)]))
    out.print(Text(f"{trend.game.title()}: {counted(len(games), 'saved game')}, {span}\n", "bold"))
    periods = [*trend.months[-MONTHS_SHOWN:], *(trend.change or ()), overall]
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
        out.print(f"{score:>2}  {steps[-1] * -(-count * longest // most)}{' ' * bool(count)}{count:,}")


def _cells(period: Period) -> list[str]:
    means = [f"{period.score:.2f}", f"{period.skill:.0f}", f"{period.luck:.0f}"]
    return [period.label, f"{period.games:,}", f"{period.losses:,}", *means]


def _chart(values: Sequence[int], steps: str) -> str:
    low, spread = min(values), max(values) - min(values)
    return "".join(steps[(value - low) * (len(steps) - 1) // spread if spread else len(steps) // 2] for value in values)
