"""The one schema of settings. Validation, `lab parameters` and studies all derive from it."""

import difflib
import logging
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, dataclass, field, fields, is_dataclass, replace
from typing import Annotated, Any, Literal, TypeVar

from fivefold.errors import InputError, naming
from fivefold.formats.text import File, unfenced
from fivefold.formats.typed import Between, typed
from fivefold.notes import quoted
from fivefold.runtime import current

T = TypeVar("T")
Stage = Literal["prior", "search", "book", "recovery"]


@dataclass(frozen=True)
class Spec:
    help: str
    stage: Stage
    low: float | None = None
    high: float | None = None
    tunable: bool = False
    log: bool = False  # Whether tuning samples it on a logarithmic scale.


def setting(
    default: T,
    help: str,
    stage: Stage,
    low: float | None = None,
    high: float | None = None,
    *,
    tunable: bool = False,
    log: bool = False,
) -> T:
    return field(default=default, metadata={"spec": Spec(help, stage, low, high, tunable, log)})


def walk(section: Any, prefix: str = "") -> Iterator[tuple[str, Any, Any, Spec]]:
    """Each setting's dotted name, type, value and declaration."""
    for entry in fields(section):
        value = getattr(section, entry.name)
        if is_dataclass(value):
            yield from walk(value, f"{prefix}{entry.name}.")
        elif "spec" in entry.metadata:
            yield prefix + entry.name, entry.type, value, entry.metadata["spec"]


MAX_MULTIPLIER = 1e6


def check_multiplier(word: str, factor: float) -> None:
    if isinstance(factor, bool) or not 0 <= factor <= MAX_MULTIPLIER:
        raise InputError(f"The multiplier of {quoted(word)} is {factor}; it must be from 0 to {MAX_MULTIPLIER:,.0f}.")


def _tuned(default: float, help: str, low: float, high: float, *, log: bool = False) -> float:
    return setting(default, help, "prior", low, high, tunable=True, log=log)


@dataclass(frozen=True)
class CooldownSettings:
    original_weight: float = _tuned(0.75, "Base weight of the original answers and your additions", 0.001, 10, log=True)
    other_weight: float = _tuned(0.5, "Base weight of other past answers", 0.0, 10)
    days: int = setting(365, "Days after a use for which a word stays at the floor", "prior", 0, 5000, tunable=True)
    floor: float = _tuned(0.01, "Recency of a word that was just used", 0.0, 1)
    midpoint_days: float = _tuned(1680.0, "Days after a use at which recency has half recovered", 0.0, 10_000)
    steepness: float = _tuned(0.03054, "How quickly recency recovers, a day", 0.0001, 1, log=True)
    tail_share: float = _tuned(0.066, "The probability that all other accepted words share", 0.0, 0.9)


@dataclass(frozen=True)
class SurvivalSettings:
    """Base weights and the tail are `cooldown`'s."""

    band_days: int = setting(365, "The width of an age band with one hazard", "prior", 30, 3650, tunable=True, log=True)
    smoothing: float = _tuned(1.0, "Imagined reuses that draw each band to the overall hazard", 0.05, 100, log=True)


def _feature(help: str) -> bool:
    return setting(True, f"Whether daily uses {help}", "prior")


@dataclass(frozen=True)
class DailyFeatures:
    frequency: bool = _feature("word frequency")
    dictionary: bool = _feature("how large a dictionary a word needs")
    forms: bool = _feature("plurals, past tenses and other endings")
    repeated_letters: bool = _feature("repeated letters")
    letters: bool = _feature("which letters a word has")
    grammar: bool = _feature("inflection and part of speech")
    names: bool = _feature("likeness to a proper name")
    topics: bool = _feature("nearness to delicate subjects")
    meaning: bool = _feature("word embeddings")
    lists: bool = _feature("likeness to the words of the answer lists")
    recent: bool = _feature("likeness to the last few answers")
    rest: bool = _feature("the time since a word's last use")
    first_use: bool = _feature("how early a word's first use was")
    mood: bool = _feature("spells of commoner or rarer words")
    rhythm: bool = _feature("the spacing of each kind of word")


@dataclass(frozen=True)
class DailySettings:
    half_life_days: float = _tuned(1500.0, "How slowly the taste in words is forgotten", 30, 20_000, log=True)
    shrinkage: float = _tuned(1.0, "How firmly coefficients are held to their priors", 0.05, 100, log=True)
    floor: float = _tuned(0.02, "The part of each kind's share that its words get equally", 0.0, 1)
    share_half_life_days: float = _tuned(10.0, "The quickest forgetting of the mix of kinds", 2, 2000, log=True)
    share_rates: int = setting(4, "Rates of forgetting, each half as quick as the last", "prior", 1, 8, tunable=True)
    share_memory_days: float = _tuned(30.0, "How slowly each rate's record is forgotten", 5, 2000, log=True)
    share_prior_days: float = _tuned(4.0, "Imagined days that steady the mix of kinds", 0.5, 200, log=True)
    refit_days: int = setting(7, "Days between fits of the coefficients", "prior", 1, 365)
    shipped: bool = setting(True, "Whether the shipped fit stands in for missing history, after its days", "prior")
    features: DailyFeatures = field(default_factory=DailyFeatures)


@dataclass(frozen=True)
class PriorSettings:
    """The model to use, a TOML table for each dated model, and one of words."""

    model: str = setting("daily", "Wordle's model where none is named", "prior")
    daily: DailySettings = field(default_factory=DailySettings)
    cooldown: CooldownSettings = field(default_factory=CooldownSettings)
    survival: SurvivalSettings = field(default_factory=SurvivalSettings)
    multipliers: dict[str, float] = field(
        default_factory=dict, hash=False, metadata={"spec": Spec("A factor on the weight of each word named", "prior")}
    )


@dataclass(frozen=True)
class SearchSettings:
    loss_cost: int = setting(20, "What a lost game costs, in guesses", "search", 1, 500)
    caution: float = setting(
        0.25, "How far a loss is also weighed as if all everyday words were equally likely", "search", 0.0, 10.0
    )
    nodes: int = setting(
        150_000_000, "The default budget of one move", "search", 10_000, 10**12, tunable=True, log=True
    )
    coverage: float = setting(
        0.99, "The share of the probability that advice tries to cover", "search", 0.5, 1.0, tunable=True
    )
    table_megabytes: int = setting(64, "The most memory for one move's table", "search", 1, 65_536)


@dataclass(frozen=True)
class BookSettings:
    refresh_days: int = setting(14, "Days between fresh choices of the opener", "book", 1, 14, tunable=True)
    shortlist: int = setting(20, "Openers valued by search", "book", 1, 200, tunable=True)


@dataclass(frozen=True)
class RecoverySettings:
    mode: Literal["frequency", "uniform", "refuse"] = setting(
        "frequency", "How to weigh the accepted words when no answer of the model fits", "recovery", tunable=True
    )


NOTE = "%s is read as maybe-wordle's, for the cooldown model. Its search knobs are not needed and are ignored."
RENAMED = {
    "base_seed_weight": "cooldown.original_weight",
    "base_history_only_weight": "cooldown.other_weight",
    "cooldown_days": "cooldown.days",
    "cooldown_floor": "cooldown.floor",
    "midpoint_days": "cooldown.midpoint_days",
    "logistic_k": "cooldown.steepness",
    "fallback_prior_mass": "cooldown.tail_share",
    "manual_weights": "multipliers",
}
RECOVERY_MODES = {"strict": "refuse", "uniform_over_support": "uniform", "epsilon_repair": "frequency"}
OTHER_SIGNS = ("proxy_weights", "exact_threshold", "search_policy_mode")


def is_maybe_wordle(tables: Mapping[str, Any]) -> bool:
    recovery = tables.get("recovery")
    if isinstance(recovery, dict) and ("epsilon_scale" in recovery or str(recovery.get("mode")) in RECOVERY_MODES):
        return True
    return any(key in tables for key in (*RENAMED, *OTHER_SIGNS))


def translate(tables: Mapping[str, Any], ours: Collection[str], source: object) -> dict[str, Any]:
    """Changes to the settings, by our names. Keys that are `ours` already pass through."""
    changes: dict[str, Any] = {"model": "cooldown"}
    for key, value in tables.items():
        if key == "recovery" and isinstance(value, dict):
            if "mode" in value:
                changes["recovery.mode"] = RECOVERY_MODES.get(str(value["mode"]), value["mode"])
        elif key in RENAMED or key in ours:
            changes[RENAMED.get(key, key)] = value
        elif close := difflib.get_close_matches(key[:50], RENAMED, n=1, cutoff=0.88):
            raise InputError(f"{source}: there is no setting {key!r}. Did you mean {close[0]}?")
    return changes


def in_its_terms(message: str) -> str:
    """A complaint about our setting, naming the key that the file has."""
    for theirs, ours in RENAMED.items():
        message = message.replace(f": {ours} ", f": {theirs} ")
    return message


STORED = "settings.toml"
PLAYER = "player"  # The table of a player's preferences, which no model, search or study sees.
VERSION = 1
MAX_BYTES = 2**20
MAX_DEPTH = 16
MAX_KEY_PARTS = 100

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Settings(PriorSettings):
    search: SearchSettings = field(default_factory=SearchSettings)
    book: BookSettings = field(default_factory=BookSettings)
    recovery: RecoverySettings = field(default_factory=RecoverySettings)

    def overlaid(self, changes: Mapping[str, Any], source: object = "The settings") -> "Settings":
        """These settings with validated changes, given as nested tables or by dotted names."""
        known = {name: (kind, spec) for name, kind, _, spec in walk(self)}
        settings = self
        with naming(str(source)):
            for name, value in _flatten(changes, set(known)).items():
                if name not in known:
                    close = difflib.get_close_matches(name, known, n=1)
                    hint = f" Did you mean {close[0]}?" if close else " `fivefold lab parameters` lists them."
                    raise InputError(f"there is no setting {name!r}.{hint}")
                kind, spec = known[name]
                if spec.low is not None and spec.high is not None:
                    kind = Annotated[kind, Between(spec.low, spec.high)]
                settings = _with(settings, name, typed(kind, value, name))
        for word, factor in settings.multipliers.items():
            check_multiplier(word, factor)
        return settings

    def to_toml(self) -> str:
        import tomlkit

        return tomlkit.dumps({"version": VERSION, **asdict(self)})


def _with(section: Any, dotted_name: str, value: Any) -> Any:
    name, _, rest = dotted_name.partition(".")
    return replace(section, **{name: _with(getattr(section, name), rest, value) if rest else value})


def _flatten(tables: Mapping[str, Any], leaves: set[str], prefix: str = "") -> dict[str, Any]:
    if prefix.count(".") > MAX_DEPTH:
        raise InputError(f"The settings are nested more than {MAX_DEPTH} tables deep.")
    flat: dict[str, Any] = {}
    for key, value in tables.items():
        if isinstance(value, Mapping) and prefix + key not in leaves:
            flat |= _flatten(value, leaves, f"{prefix}{key}.")
        else:
            flat[prefix + key] = value
    return flat


def read_toml(file: File) -> dict[str, Any]:
    """A TOML file of ours, less its optional `version`."""
    if len(file.content) > MAX_BYTES:
        raise InputError(f"{file} is larger than the limit of {MAX_BYTES // 2**20} MB.")
    # Every command reads the settings, and the detector of encodings is slow to load.
    text = unfenced(file.content.decode()) if file.content.isascii() else file.text()
    # tomllib takes time and memory that grow as the square of a dotted key's length.
    if any(piece.count(".") > MAX_KEY_PARTS for piece in re.split(r"[\n=,]|\.\.", text)):
        raise InputError(f"{file} is nested more than {MAX_DEPTH} tables deep.")
    try:
        tables = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not valid TOML: {error}.") from error
    version = tables.pop("version", VERSION)
    if type(version) is not int or version < 1:
        raise InputError(f"{file}: version must be a whole number, such as {VERSION}, or be left out.")
    if version > VERSION:
        raise InputError(
            f"{file} has format version {version}, and this fivefold reads {VERSION}. Upgrade fivefold to open it."
        )
    return tables


def stored_settings() -> File | None:
    content = current().read(STORED)
    return None if content is None else File(current().place(STORED), content)


def load_settings(file: File | None = None) -> Settings:
    """The settings in `file`, or else in the user's `settings.toml`, over the defaults."""
    if not (file := file or stored_settings()):
        return Settings()
    tables = read_toml(file)
    tables.pop(PLAYER, None)
    if not tables:
        return Settings()
    if not is_maybe_wordle(tables):
        return Settings().overlaid(tables, file)
    try:
        settings = Settings().overlaid(translate(tables, asdict(Settings()), file), file)
    except InputError as error:
        raise InputError(in_its_terms(str(error))) from error
    log.info(NOTE, file)
    return settings
