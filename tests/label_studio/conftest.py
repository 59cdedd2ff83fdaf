import os
import secrets
from pathlib import Path

import pytest

from benchmarks.labelling.client import Client
from benchmarks.labelling.products import LabelStudio

# `python -m tests.label_studio` names the server. The default run has none.
collect_ignore_glob = [] if "LABEL_STUDIO_VENV" in os.environ else ["test_*.py"]


class Studio:
    """The server, as its coordinator and its annotators use it."""

    def __init__(self, product):
        self.address, self.token, self.port = product.address, product.token, product.port
        self.call = Client(product.port, product.token).call

    def sign_up(self, name):
        person, email = Client(self.port), f"{name}-{secrets.token_hex(3)}@example.org"
        person.submit("/user/signup/", {"email": email, "password": secrets.token_hex(12)})
        person.email = email
        return person

    def tasks(self, number):
        return self.call("GET", f"/api/tasks?project={number}&fields=all&page_size=1000")["tasks"]


@pytest.fixture(scope="session")
def studio():
    venv = Path(os.environ["LABEL_STUDIO_VENV"])
    # Its database stays beside the venv, since a first start spends a minute on migrations.
    product = LabelStudio(venv.with_name(f"{venv.name}-data"), venv)
    with product.serving():
        yield Studio(product)
