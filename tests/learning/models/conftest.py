import pytest

from tests.learning.models.tasks import write_tiny_bert


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    return write_tiny_bert(tmp_path_factory.mktemp("tiny-bert"))


@pytest.fixture
def run(tmp_path, tiny_bert, fake_encoder):
    """Trains a model with settings that suit the tiny encoder and the made-up texts."""
    from learning.models import Settings, train
    from learning.models.names import NEURAL

    def run(name, task, watch=None, warm_start=None, **settings):
        if name in NEURAL:
            settings = {"epochs": 5, "batch_size": 16} | settings
        if name in ("transformer", "multitask"):
            settings = {"base": str(tiny_bert), "learning_rate": 1e-2} | settings
        return train(name, task, Settings(**settings), tmp_path / "run", watch, warm_start)

    return run
