"""Gets reports through the API, as a script would."""

import pytest


def ask(study, name="prevalence", person="rita", **options):
    response = study.get(person, "api-report", name, **options)
    if response.json().get("status") == "pending":
        study.run_jobs()
        response = study.client(person).get(response.json()["url"])
    return response.json()


def download(study, report, file, person="rita"):
    response = study.client(person).get(f"{report['url']}/{file}")
    assert response.status_code == 200
    return b"".join(response.streaming_content)


def section(report, key):
    return next(each for each in report["sections"] if each["key"] == key)


def covers(estimate, truth, width=1):
    return estimate["low"] - 1e-9 <= truth <= estimate["high"] + 1e-9 <= estimate["low"] + width + 2e-9


def exactly(share):
    return dict.fromkeys(("value", "low", "high"), pytest.approx(share))
