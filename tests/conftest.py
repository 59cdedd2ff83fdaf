import pytest

from learning import encoders
from tests.learning.fake_encoder import FakeEncoder


@pytest.fixture
def fake_encoder(monkeypatch):
    encoder = FakeEncoder()
    monkeypatch.setattr(encoders, "load_encoder", lambda name: encoder)
    return encoder


@pytest.fixture
def make_study(db, tmp_path, fake_encoder, monkeypatch):
    from tests.study import Study

    # A job's heartbeat thread could not write inside the test's transaction.
    monkeypatch.setattr("annotation.jobs.runner.LEASE_SECONDS", 3600)
    return lambda *arguments, **options: Study(tmp_path, *arguments, **options)


@pytest.fixture
def study(make_study):
    """Sixty items, one question (stance: pro, anti, neutral), and the cast of `tests.study`."""
    return make_study(items=60)
