"""What a user may choose for a run, and the defaults that fill in the rest."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from learning.errors import LearningError
from learning.models.names import GRAPH_LAYERS, HISTORIES, NAMES, NEURAL, REGIMES


@dataclass(frozen=True)
class Settings:
    """None stands for the model's default."""

    regime: str | None = None
    epochs: int | None = None
    """The most in each stage. Early stopping may end one sooner."""
    seed: int = 0
    base: str | None = None
    """The hub name or folder of the encoder to build on. By default the project's."""
    learning_rate: float | None = None
    batch_size: int | None = None
    layer: str | None = None
    history: str | None = None
    study: bool = False
    """Use the published study's settings where the defaults differ from them."""


@dataclass(frozen=True)
class Recipe:
    """Every setting of a neural model's run."""

    learning_rate: float
    epochs: int
    patience: int
    weight_decay: float
    batch_size: int = 32
    annealed: bool = False
    """The rate rises for a tenth of the steps, and then falls to nothing."""
    adversary: float = 0.0
    """How far word embeddings are moved against the model, in the second half of the steps."""
    other_rates: tuple[float, ...] = ()
    """Each is tried too, and the validation gold picks one."""
    regime: str = "gold"
    seed: int = 0
    base: str = ""
    layer: str | None = None
    history: str | None = None
    study: bool = False


_DEFAULTS = {
    "transformer": Recipe(2e-4, epochs=4, patience=3, weight_decay=0.01, annealed=True, adversary=0.3),
    "multitask": Recipe(1e-3, epochs=30, patience=4, weight_decay=0.01),
    "cnn": Recipe(1e-3, epochs=30, patience=3, weight_decay=0.01),
    "bilstm": Recipe(1e-3, epochs=30, patience=3, weight_decay=0.01),
    "graph": Recipe(2e-3, epochs=40, patience=5, weight_decay=0.01, layer="h2gat", history="position"),
}
_HPV = Recipe(1e-4, epochs=30, patience=5, weight_decay=0.01, other_rates=(3e-4, 1e-3))
_STUDIES = {
    "transformer": Recipe(2e-5, epochs=7, patience=7, weight_decay=0.01, annealed=True),
    "multitask": Recipe(1e-3, epochs=100, patience=10, weight_decay=0.01),
    "cnn": _HPV,
    "bilstm": _HPV,
    "graph": replace(_DEFAULTS["graph"], learning_rate=1e-5, epochs=400, patience=20, weight_decay=5e-4),
}
_ONLY_FOR = {"base": ("transformer", "multitask"), "layer": ("graph",), "history": ("graph",)}
_CHOICES = {"regime": REGIMES, "layer": GRAPH_LAYERS, "history": HISTORIES}
_WHOLE_NUMBERS = {"epochs": (1, 1000), "batch_size": (1, 4096), "seed": (0, 2**32 - 1)}


def check(name: str, settings: Settings) -> None:
    if name not in NAMES:
        raise LearningError(f"There is no model '{name}'. Choose from {', '.join(NAMES)}.")
    for setting, value in _chosen(settings).items():
        words, models = setting.replace("_", " "), _ONLY_FOR.get(setting, NEURAL)
        if setting != "seed" and name not in models:
            raise LearningError(f"The {words} setting is not for '{name}', only for {', '.join(models)}.")
        if setting in _CHOICES and value not in _CHOICES[setting]:
            raise LearningError(f"There is no {words} '{value}'. Choose from {', '.join(_CHOICES[setting])}.")
        if setting in _WHOLE_NUMBERS:
            least, most = _WHOLE_NUMBERS[setting]
            if type(value) is not int or not least <= value <= most:
                raise LearningError(f"The {words} must be a whole number from {least} to {most}.")
        if setting == "learning_rate" and not (isinstance(value, int | float) and 0 < value <= 1):
            raise LearningError("The learning rate must be above 0 and at most 1, such as 0.0001.")
        if setting == "base" and not (isinstance(value, str) and value.strip()):
            raise LearningError("The base must be the hub name or the folder of an encoder.")


def resolve(name: str, settings: Settings, default_base: str) -> Recipe:
    recipe = replace((_STUDIES if settings.study else _DEFAULTS)[name], base=default_base)
    if settings.learning_rate is not None:
        recipe = replace(recipe, other_rates=())
    return replace(recipe, **_chosen(settings))


def _chosen(settings: Settings) -> dict[str, Any]:
    return {
        name: value for name, value in asdict(settings).items() if value is not None and value is not False
    }
