from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

ENDINGS = {
    "signing out": lambda browser: browser.post("/logout"),
    "a new password": lambda browser: User.objects.update(password="another"),
    "deactivation": lambda browser: User.objects.update(is_active=False),
    "expiry": lambda browser: Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1)),
}


@pytest.fixture
def remembered(study):
    """A copy of a browser's cookies, after the API has seen its session twice."""
    for _ in range(2):
        assert "Cookie" in study.client("ann").post(study.url("api-next"))["Vary"]
    return {name: cookie.value for name, cookie in study.client("ann").cookies.items()}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_remembered_session_ends_at_once(study, remembered, client, ending):
    client.cookies.load(remembered)
    ENDINGS[ending](study.client("ann"))
    assert client.post(study.url("api-next")).status_code == 401


def test_a_remembered_session_still_needs_the_csrf_token(study, remembered):
    client = Client(enforce_csrf_checks=True)
    client.cookies.load(remembered)
    assert client.post(study.url("api-next")).status_code == 403
