import json

from annotation.access import Actor
from annotation.demo import actions as demo
from annotation.progress import silent
from annotation.reports.actions import make_report
from annotation.reports.catalogue import REPORTS


def test_every_report_finds_what_the_demo_plants(db, fake_encoder, monkeypatch):
    monkeypatch.setattr(demo, "FIRST_ROUND", 20)
    monkeypatch.setattr(demo, "SAMPLE", 400)
    assert demo.build(silent) == ""
    actor = Actor.operator_of("vaccine-attitudes")
    found = {name: json.loads(make_report(actor, name, {}, silent).content) for name in REPORTS}
    assert found["prevalence"]["questions"]["stance"]["negative"]["low"] > 0.3
    assert found["trends"]["options"]["date"] == "created_at"
    real = {
        (each["part"], each["label"])
        for each in found["breakdown"]["differences"]
        if each["adjusted_p"] < 0.05
    }
    assert ("female", "negative") in real
    assert not any(part in ("North", "East", "South", "West") for part, _ in real)
    assert found["granger"]["forward"][1]["adjusted_p"] < 0.05 < found["granger"]["forward"][0]["adjusted_p"]
    baseline, *models = found["attitude-change"]["models"]
    assert len(models) == 5
    assert min(each["adjusted_p"] for each in models) < 0.05
    assert baseline["accuracy"]["value"] < 0.55
    assert {"blood clots", "infertility"} < {each["effect"] for each in found["causes"]["effects"]}
