"""One way of playing, as the lab tries it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from fivefold.games.game import Player, Rules
from fivefold.rules.objective import Objective
from fivefold.settings import Settings, walk


@dataclass(frozen=True)
class Profile:
    """The model is `settings.model`. A profile that does not `play` is judged by its forecasts alone."""

    name: str = ""
    settings: Settings = field(default_factory=Settings)
    rules: Rules = field(default_factory=Rules)
    strategy: str = "optimal"
    objective: Objective = field(default_factory=Objective)
    openers: tuple[str, ...] = ()
    play: bool = True

    @property
    def player(self) -> Player:
        """As `solve --no-book` makes it. It has one thread, because the days are what is shared out."""
        return Player(self.strategy, self.objective, self.openers, settings=self.settings, workers=1, use_books=False)

    @property
    def label(self) -> str:
        """The name, or else whatever sets the profile apart."""
        parts = [self.settings.model, self.rules.mode, self.strategy, str(self.objective), " ".join(self.openers)]
        return self.name or ", ".join(part for part in parts if part not in ("", "normal", "optimal", "mean"))

    def changed(self, changes: Mapping[str, Any]) -> "Profile":
        return replace(self, settings=self.settings.overlaid(changes))

    def frozen(self) -> dict[str, Any]:
        """All that a result depends on, with every setting spelt out."""
        return {
            "mode": self.rules.mode,
            "max_guesses": self.rules.limit,
            "strategy": self.strategy,
            "objective": str(self.objective),
            "openers": list(self.openers),
            "play": self.play,
            "settings": asdict(self.settings),
        }

    def to_dict(self) -> dict[str, Any]:
        """With only the settings that differ from the defaults."""
        defaults = {name: value for name, _, value, _ in walk(Settings(model=self.settings.model))}
        changes = {name: value for name, _, value, _ in walk(self.settings) if value != defaults[name]}
        return {"name": self.label, "model": self.settings.model, **self.frozen(), "settings": changes}
