"""Make `games/squardle/opening.json` again. It takes about 13 minutes on one core."""

from fivefold import Position, Rules, load_model, rank_openers
from fivefold.games.squardle.words import OPENING, OPENING_FILE, words_of
from fivefold.host.files import write_atomically

GAMES = 1500


def main() -> None:
    model = load_model("original")
    ranking = rank_openers(Position(model, Rules("squardle")), games=GAMES).to_dict()
    fields = {"answers_identity": words_of(model).answers_identity, "games": GAMES, "openers": ranking["openers"]}
    write_atomically(OPENING_FILE, OPENING.text(fields))


if __name__ == "__main__":
    main()
