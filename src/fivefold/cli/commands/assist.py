from fivefold.cli.groups import with_groups
from fivefold.cli.hidden import HiddenOptions, NoSpoilers
from fivefold.cli.options import ModelOptions, PlayerOptions, RowOptions, RuleOptions, Top
from fivefold.cli.policy import PolicyFile, following


@with_groups
def command(
    played: RowOptions,
    rules: RuleOptions,
    models: ModelOptions,
    players: PlayerOptions,
    known: HiddenOptions,
    no_spoilers: NoSpoilers = False,
    policy: PolicyFile = None,
    top: Top = 5,
) -> None:
    """Advice turn by turn, as you play.

    At the prompt: undo, edit N ROW, refused [WORD], help, quit.

    Example: fivefold assist --hard
    """
    from fivefold.cli.assistant import Assistant
    from fivefold.coach.spoilers import without_spoilers
    from fivefold.games.advice import Advice
    from fivefold.games.game import Position, replay

    start = rules.start(models)
    player = following(policy, players.player(models.settings), start, models)
    answers = known.answers(start, models.day)

    def advise(position: Position) -> Advice:
        advice = position.game.advise(position, player, top)
        return without_spoilers(position, advice, answers or ()) if no_spoilers else advice

    Assistant(replay(start, played.typed(), answers), advise, answers).run()
