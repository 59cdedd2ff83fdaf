"""Runs the tests against a real Label Studio server, with no network but loopback. Needs Linux.

Run as `python -m tests.label_studio VENV [PYTEST OPTIONS]`. VENV has label-studio installed.
"""

import os
import sys
from pathlib import Path

import pytest

from benchmarks.labelling.isolation import isolate

if len(sys.argv) < 2:
    sys.exit(__doc__)
isolate()
os.environ["LABEL_STUDIO_VENV"] = str(Path(sys.argv[1]).absolute())
sys.exit(pytest.main([str(Path(__file__).parent), *sys.argv[2:]]))
