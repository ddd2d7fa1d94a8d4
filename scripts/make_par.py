"""Make `crowd.json` again: the fit behind par, and the everyday answers that it finds hardest.

python scripts/make_par.py crowd_scores.csv crowd_openers.csv

The scores have the columns date, answer, mode, mean, in_1 to in_6 and lost; the openers have word and share. The
result holds no day's figures. The errors that it prints are on days left out of the fit.
"""

import csv
import json
import sys
from pathlib import Path

import numpy as np

from fivefold.coach.par import FIT_FILE, TURNS, Crowd, shares_from
from fivefold.models.lexicon import word_list

COUNTS = [*(f"in_{turn}" for turn in range(1, TURNS + 1)), "lost"]
RIDGE = 2.0
FOLDS = 5
HARDEST = 300


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8").splitlines()))


def fit(figures, counts):
    """A ridge regression of each turn's log odds of winning. The last figure is the constant, which is left free."""
    later = np.cumsum(counts[:, ::-1], axis=1)[:, ::-1][:, 1:]
    log_odds = np.log((counts[:, :TURNS] + 0.5) / (later + 0.5))
    penalty = np.diag([RIDGE] * (figures.shape[1] - 1) + [0])
    return np.linalg.solve(figures.T @ figures + penalty, figures.T @ log_odds).T.round(4)


def means(coefficients, figures):
    return np.array([shares_from(coefficients @ row) @ np.arange(1, TURNS + 2) for row in figures])


def held_out(figures, counts):
    """Each day's par, by a fit that leaves out its fifth of the days. The fifths are consecutive."""
    folds = np.array_split(np.arange(len(counts)), FOLDS)
    fits = (fit(np.delete(figures, fold, 0), np.delete(counts, fold, 0)) for fold in folds)
    return np.concatenate([means(fitted, figures[fold]) for fitted, fold in zip(fits, folds, strict=True)])


def fitted(crowd, days):
    """The coefficients for some days of one mode, and the mean error and the correlation on days left out."""
    figures = np.array([crowd.figures(day["answer"]) for day in days])
    counts = np.array([[float(day[name]) for name in COUNTS] for day in days])
    estimates, actual = held_out(figures, counts), np.array([float(day["mean"]) for day in days])
    return fit(figures, counts), np.abs(estimates - actual).mean(), np.corrcoef(estimates, actual)[0, 1]


def main(scores, openers):
    fields = {"openers": {row["word"]: float(row["share"]) for row in rows_of(openers)}}
    crowd = Crowd(fields["openers"])
    for mode in ("normal", "hard"):
        days = sorted((day for day in rows_of(scores) if day["mode"] == mode), key=lambda day: day["date"])
        coefficients, error, correlation = fitted(crowd, days)
        print(f"{mode}: {len(days)} days, mean error {error:.3f}, correlation {correlation:.3f}")
        fields[mode] = coefficients.tolist()
    answers = np.array(word_list("nyt2022-answers"))
    pars = means(np.array(fields["normal"]), [crowd.figures(str(answer)) for answer in answers])
    fields["hardest"] = " ".join(answers[np.argsort(-pars, kind="stable")[:HARDEST]])
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items())
    FIT_FILE.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
