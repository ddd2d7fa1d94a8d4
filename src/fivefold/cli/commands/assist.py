from fivefold.cli.groups import with_groups
from fivefold.cli.options import ModelOptions, PlayerOptions, RowOptions, RuleOptions, Top


@with_groups
def command(played: RowOptions, rules: RuleOptions, models: ModelOptions, players: PlayerOptions, top: Top = 5) -> None:
    """Advice turn by turn, as you play.

    At the prompt: undo, edit N ROW, refused [WORD], help, quit.

    Example: fivefold assist --hard
    """
    from fivefold.cli.assistant import Assistant

    player = players.player(models.settings)
    position = played.position(rules.start(models))
    Assistant(position, lambda now: now.game.advise(now, player, top)).run()
