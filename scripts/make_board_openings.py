"""Make `games/boards/openings.json` again. It takes about five minutes on one core."""

import json
from dataclasses import asdict, replace

from fivefold import Budget, Position, Rules, load_model
from fivefold.games.boards.game import GAMES
from fivefold.games.boards.optimal import LISTED, OPENINGS, PATH, Ranker, opening_key
from fivefold.games.game import Player
from fivefold.host.files import write_atomically

EFFORT = 50  # Times the default budget.


def main() -> None:
    player = Player(budget=Budget(nodes=EFFORT * Player().node_limit))
    starts = [
        Position(load_model(model), Rules(game.name, sequence=sequence))
        for game in GAMES.values()
        for sequence in (False, True)[: 2 if game.sequence_limit else 1]
        for model in dict.fromkeys([game.default_model, "original"][: 1 if sequence else 2])
    ]
    openings = {}
    for start in starts:
        ranking = replace(Ranker(start, player).rank(LISTED, LISTED), source="book", nodes=0)
        openings[opening_key(start, player)] = asdict(ranking)
        print(start.rules, start.model.name, *(f"{one.word} {one.expected_guesses:.4f}" for one in ranking.best))
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(ranking)}" for key, ranking in openings.items())
    write_atomically(PATH, json.dumps(OPENINGS.stamp({"openings": {}})).replace("{}", f"{{\n{lines}\n}}") + "\n")


if __name__ == "__main__":
    main()
