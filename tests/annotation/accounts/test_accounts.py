from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from annotation.accounts import actions
from annotation.models import ApiToken, Link
from tests.study import messages_in

PASSWORD = "a quiet river 42"


def invite(study, name, role="annotator"):
    link = study.post("cora", "people", name=name, role=role).context["link"]
    return link and link["url"]


def signs_in(name, password):
    return Client().post("/login", {"username": name, "password": password}).status_code == 302


def test_the_set_up_link_makes_one_administrator(db, client):
    link = actions.issue_link(Link.Purpose.SETUP, None)
    assert "at least 8 characters" in client.post(link, {"username": "ada", "password": "short"}).text
    client.post(link, {"username": "ada", "password": PASSWORD})
    assert Client().post(link, {"username": "eve", "password": PASSWORD}).status_code == 410
    assert list(User.objects.values_list("username", "is_superuser")) == [("ada", True)]


def test_an_invitation_survives_a_preview_and_works_once(study):
    link = invite(study, "Noor")
    assert link.rsplit("/", 1)[1] not in str(list(Link.objects.values()))
    assert Client().get(link).status_code == 200
    assert (
        "Nothing to label now"
        in Client().post(link, {"username": "other", "password": PASSWORD}, follow=True).text
    )
    assert Client().get(link).status_code == 410
    assert signs_in("noor", PASSWORD)
    assert not signs_in("other", PASSWORD)


def test_links_expire(study):
    link = invite(study, "noor")
    Link.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Client().get(link).status_code == 410


def test_a_reset_link_replaces_the_password_and_ends_other_sessions(study):
    old = Client()
    old.post(invite(study, "noor"), {"password": PASSWORD})
    link = study.post("cora", "person", study.project.members.get(name="noor").pk, link="").context["link"][
        "url"
    ]
    Client().post(link, {"password": "another long one"})
    assert (signs_in("noor", PASSWORD), signs_in("noor", "another long one")) == (False, True)
    assert old.get(study.url("home")).status_code == 302


def test_changing_ones_own_password(study, client):
    client.post(invite(study, "noor"), {"password": PASSWORD})
    change = {"new_password1": "another long one", "new_password2": "another long one"}
    client.post("/account", {"old_password": "a wrong guess", **change})
    assert signs_in("noor", PASSWORD)
    client.post("/account", {"old_password": PASSWORD, **change})
    assert signs_in("noor", "another long one")


@pytest.mark.parametrize("name", ["otto", "admin"])
def test_a_coordinator_cannot_take_over_an_account_that_reaches_further(study, make_study, name):
    other = make_study(name="other")
    other.project.members.filter(name="cora").update(role="")
    other.invite("otto")
    User.objects.create(username="admin", is_superuser=True, password="!")
    assert invite(study, name) is None
    response = study.post("cora", "person", study.project.members.get(name=name).pk, link="")
    assert "Ask an administrator" in messages_in(response)
    assert not Link.objects.exists()


def test_a_link_lapses_when_its_account_gains_a_role_beyond_its_issuer(study, make_study):
    link = invite(study, "noor")
    other = make_study(name="other")
    other.project.members.filter(name="cora").update(role="")
    other.invite("noor", "coordinator")
    assert Client().get(link).status_code == 410


def test_tokens_are_hashed_and_can_be_revoked(study):
    secret = study.client("rita").post("/account/tokens", follow=True).context["secret"]
    assert secret not in str(list(ApiToken.objects.values()))
    script = Client(headers={"Authorization": f"Token {secret}"})
    assert script.get(study.url("api-project")).json()["items"] == 60
    study.client("ann").post("/account/tokens", {"revoke": ApiToken.objects.get().pk})
    assert script.get(study.url("api-project")).status_code == 200
    study.client("rita").post("/account/tokens", {"revoke": ApiToken.objects.get().pk})
    assert script.get(study.url("api-project")).status_code == 401


def test_guessing_is_throttled_and_a_new_link_lifts_it(study):
    Client().post(invite(study, "noor"), {"password": PASSWORD})
    for attempt in range(10):
        signs_in("noor" if attempt % 2 else "NOOR", "guess")
    assert not signs_in("noor", PASSWORD)
    link = study.post("cora", "person", study.project.members.get(name="noor").pk, link="").context["link"][
        "url"
    ]
    Client().post(link, {"password": "another long one"})
    assert signs_in("noor", "another long one")


def test_the_last_coordinator_stays(study):
    response = study.post("cora", "person", study.project.members.get(name="cora").pk, remove="")
    assert "needs a coordinator" in messages_in(response)


def test_an_administrator_joins_on_the_record(study):
    User.objects.create(username="admin", is_superuser=True)
    study.client("admin").post("/join", {"project": "study"})
    assert "Joined as an administrator" in study.get("admin", "activity").text


def test_links_use_the_public_address(study, settings):
    settings.PUBLIC_URL = "https://labels.example.org"
    assert invite(study, "noor").startswith("https://labels.example.org/link/")
