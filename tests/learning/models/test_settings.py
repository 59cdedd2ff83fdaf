import subprocess
import sys

import pytest

from learning.errors import LearningError
from learning.models import Settings, check
from learning.models.names import NAMES
from learning.models.settings import resolve


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("bert", {}, "no model 'bert'. Choose from fast, transformer"),
        ("svm", {"epochs": 3}, "epochs setting is not for 'svm'"),
        ("fast", {"study": True}, "study setting is not for 'fast'"),
        ("cnn", {"base": "some/encoder"}, "only for transformer, multitask"),
        ("transformer", {"layer": "gat"}, "only for graph"),
        ("graph", {"history": "lstm"}, "no history 'lstm'"),
        ("cnn", {"regime": "weak"}, "no regime 'weak'"),
        ("cnn", {"epochs": 0}, "from 1 to 1000"),
        ("cnn", {"batch_size": 2.5}, "batch size must be a whole number"),
        ("svm", {"seed": -1}, "seed must be a whole number"),
        ("cnn", {"learning_rate": 0.0}, "above 0"),
        ("cnn", {"learning_rate": float("nan")}, "above 0"),
        ("transformer", {"base": " "}, "hub name or the folder"),
    ],
)
def test_a_bad_setting_is_named(name, settings, message):
    with pytest.raises(LearningError, match=message):
        check(name, Settings(**settings))


def test_a_choice_beats_the_study_which_beats_the_default():
    for name in NAMES:
        check(name, Settings(seed=7))
    study = resolve("transformer", Settings(study=True, epochs=2), "the/encoder")
    assert (study.learning_rate, study.epochs, study.base) == (2e-5, 2, "the/encoder")
    assert resolve("cnn", Settings(study=True), "").other_rates
    assert not resolve("cnn", Settings(study=True, learning_rate=0.01), "").other_rates


def test_describing_and_comparing_models_imports_nothing_heavy():
    script = """
import sys
import learning.models.names
assert "numpy" not in sys.modules
import learning.diagnostics, learning.models.comparison, learning.models.network, learning.models.saved
assert not {"torch", "django", "sklearn"} & sys.modules.keys()
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
