"""The product's settings, on a data folder that lasts for one test run."""

import atexit
import os
import shutil
import tempfile

os.environ["GOLDLOOP_HOME"] = tempfile.mkdtemp(prefix="goldloop-tests-")
atexit.register(shutil.rmtree, os.environ["GOLDLOOP_HOME"], ignore_errors=True)

from goldloop.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test client scans the static files
