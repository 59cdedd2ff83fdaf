import csv
import io
import re
from xml.etree import ElementTree

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.erasure.actions import erase
from annotation.models import Job
from annotation.reports.catalogue import REPORTS
from tests.annotation.reports.asking import ask, download, exactly, section
from tests.study import messages_in

HOSTILE = "=<script>alert(1)</script> $x^$"
CLAIMS = ["The jab causes blood clots", "That jab led to fever", "Flu causes fever", "Clots due to the jab"]


def upload(text):
    return SimpleUploadedFile("list.csv", text.encode())


@pytest.fixture
def claims(make_study):
    study = make_study()
    study.load(
        [{"id": f"c{n}", "text": f"{CLAIMS[n % 4]}. I refuse that poison, case {n}"} for n in range(12)]
    )
    return study


@pytest.fixture
def ads(make_study):
    study = make_study()
    women = '[{"percentage": "%s", "gender": "female"}, {"percentage": "%s", "gender": "male"}]'
    rows = [
        {
            "id": f"a{n}",
            "text": f"ad {n}",
            "stance": "pro" if n % 2 else "anti",
            "funding_entity": f"Funder {n % 10}",
        }
        | {"spend_lower": 100 * (n % 2), "spend_upper": "" if n == 1 else 100 * (n % 2) + 100}
        | {"demographic_distribution": women % ((0.9, 0.1) if n % 2 else (0.3, 0.7))}
        for n in range(100)
    ]
    study.load(rows, "gold")
    return study


def test_only_readers_reach_reports_and_only_coordinators_draw(study):
    report = ask(study)
    pages = [("reports",), ("report", "prevalence"), ("report-groups",), ("report-script",), ("api-reports",)]
    pages += [("api-report", "prevalence"), ("api-report-result", "prevalence", report["id"])]
    pages += [("api-report-file", "prevalence", report["id"], "shares-1.csv")]
    for person, status in (("rita", 200), ("ann", 403), ("outsider", 404)):
        assert {study.get(person, *page).status_code for page in pages} == {status}
    assert study.post("ann", "report-lexicon", remove="").status_code == 403
    assert study.post("rita", "report-sample", size=5).status_code == 403


def test_another_projects_report_is_out_of_reach(make_study):
    report, other = ask(make_study(items=9)), make_study(items=9, name="other")
    assert other.get("rita", "api-report-result", "prevalence", report["id"]).status_code == 404


def test_a_report_is_made_once_until_the_project_changes(study):
    waiting = [study.get("rita", "report", "prevalence")["Location"] for _ in range(2)]
    assert waiting[0] == waiting[1]
    assert "data-live" in study.client("rita").get(waiting[0]).text
    study.run_jobs()
    shown = study.client("rita").get(waiting[0])["Location"]
    assert "cannot be estimated yet" in study.get("cora", "report", "prevalence").text
    assert Job.objects.filter(kind="report").count() == 1
    study.add_gold(["p0"])
    assert "has changed since" in study.client("rita").get(shown).text
    assert ask(study)["is_current"]
    assert Job.objects.filter(kind="report").count() == 2


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("trends", "created_at"),
        ("granger", "created_at"),
        ("attitude-change", "author"),
        ("causes", "causes another"),
    ],
)
def test_a_report_without_its_input_says_what_to_import(study, name, advice):
    assert advice in ask(study, name)["detail"]
    assert advice in study.get("rita", "report", name).text


def test_an_empty_project_and_wrong_options_are_explained(make_study):
    study = make_study()
    assert all("nothing to report on" in study.get("rita", "report", name).text for name in REPORTS)
    assert "no items" in ask(study)["detail"]
    assert "Choose from: pro, anti, neutral" in ask(study, "trends", label="hesitant")["detail"]
    assert study.get("rita", "report", "horoscope").status_code == 404


def test_breakdown_weighs_by_midpoints_and_audiences(ads):
    report = ask(ads, "breakdown")
    assert report["measures"]["spend"]["pro"] == exactly(7450 / 9950)
    assert section(report, "labels")["table"]["rows"][3][3:] == pytest.approx([7450, 5000, 9900])
    (test,) = (each for each in report["differences"] if each["label"] == "pro")
    assert (test["part"], test["share"], test["other_share"]) == (
        "female",
        pytest.approx(0.75),
        pytest.approx(0.125),
    )


def test_the_names_of_a_large_corpus_are_counted_in_a_sample(ads, monkeypatch):
    def counted():
        page = ads.get("rita", "report-groups")
        return sum(size for _, size, _ in page.context["names"]), b"Items, about" in page.content

    whole, is_marked = counted()
    assert (whole, is_marked) == (ads.project.item_count, False)
    monkeypatch.setattr("annotation.reports.rows.TEXTS_SAMPLED", 50)
    assert counted() == (pytest.approx(whole, rel=0.1), True)


def test_groups_come_from_the_page_or_a_file_and_a_researchers_are_her_own(ads):
    def groups(person):
        found = [each for each in ask(ads, "breakdown", person)["sections"] if each["key"] == "group"]
        return found and found[0]["charts"][0]["x"]

    ads.post("rita", "report-groups", name=["Funder 1", "Funder 2"], group=["Odd", ""])
    assert (groups("rita"), groups("cora")) == (["Odd"], [])
    ads.post("cora", "report-groups", upload="", file=upload("Funder;Group\nFUNDER 1;One\nfunder 2;Two\n"))
    assert groups("rita") == ["One", "Two"]
    refused = ads.post("cora", "report-groups", upload="", file=upload("name,group\nx,One\nX,Two\n"))
    assert 'Line 3: "X" is already under "One"' in messages_in(refused)


def test_causes_are_matched_against_a_lexicon(claims):
    claims.post(
        "rita", "report-lexicon", file=upload("effect,category\nblood clot,Blood\nhigh fever,General\n")
    )
    report = ask(claims, "causes", label="anti")
    assert report["options"]["query"] == "jab"
    assert [each["effect"] for each in report["effects"]] == ["blood clots", "fever"]
    assert report["matches"] == {
        "exact": 1,
        "more specific": 0,
        "more general": 1,
        "partial": 0,
        "no match": 0,
    }
    assert list(report["categories"]) == ["Blood", "General"]


def test_a_text_still_to_be_labelled_blind_is_not_quoted(claims):
    report = ask(claims, "causes")
    quoted = section(report, "examples")["examples"][0]["text"]
    claims.start_round(12)
    assert quoted in claims.client("rita").get(report["url"]).text
    assert quoted not in claims.client("cora").get(report["url"]).text
    assert quoted not in claims.get("cora", "report", "causes", result=report["id"]).text
    assert quoted not in download(claims, report, "report.html", "cora").decode()


def test_an_erased_post_leaves_every_report(ads):
    report = ask(ads, "breakdown")
    erase(ads.operator, ids=["a0", "a2"])
    assert ads.client("rita").get(report["url"]).status_code == 404
    assert ask(ads)["questions"]["stance"]["pro"] == exactly(50 / 98)


def test_a_label_stays_text_in_every_download(make_study):
    study = make_study(f"questions: [{{name: stance, labels: ['{HOSTILE}', _plain]}}]")
    study.load([{"text": f"post {n}", "stance": HOSTILE if n else "_plain"} for n in range(4)], "gold")
    report = ask(study)
    assert report["files"] == ["report.html", "shares-1.csv", "shares-1-1.svg", "shares-1-1.png"]
    page, table, vector, picture = (download(study, report, file) for file in report["files"])
    assert b"<script" not in page
    assert not re.search(rb'(src|href)="(?!data:)', page)
    assert list(csv.reader(io.StringIO(table.decode("utf-8-sig"))))[1] == [
        f"'{HOSTILE}",
        "0.75",
        "0.75",
        "0.75",
    ]
    assert HOSTILE in ElementTree.fromstring(vector).itertext()
    assert picture.startswith(b"\x89PNG")
    assert "<script>alert" not in study.get("rita", "report", "prevalence").text
