from datetime import timedelta

from django.apps import apps
from django.utils import timezone

from annotation.jobs.housekeeping import tidy
from annotation.models import Project
from tests.study import messages_in


def worked_on(study):
    study.start_round(10, overlap=2)
    study.label_all("ann")
    study.label_all("bob", "pro")
    study.call("cora", "post", "api-bulk")
    study.decide("p0", "anti")
    study.post("cora", "undo")
    study.call("rita", "post", "api-releases", name="v1")
    study.run_jobs()
    study.start_round(5, selection="uncertain")
    return study


def row_counts():
    return {model.__name__: model.objects.count() for model in apps.get_app_config("annotation").get_models()}


def test_deleting_asks_first_ends_access_and_can_be_undone(study):
    gold, (turn, *_) = worked_on(study).export(), study.next("ann")
    assert "give its name" in messages_in(study.post("cora", "delete-project", confirm="other"))
    assert "Deleted in the last 30 days" in study.post("cora", "delete-project", confirm="Study").text
    assert study.get("rita", "home").status_code == study.put("ann", turn, "pro").status_code == 404
    assert study.client("ann").get("/api/v1/projects").json()["results"] == []
    tidy()
    study.client("cora").post("/restore", {"deleted": study.project.pk})
    assert study.export() == gold
    study.answer("ann", turn, "pro")


def test_its_name_is_free_and_it_comes_back_under_another(make_study):
    study = make_study()
    study.call("cora", "delete", "api-project", confirm="study")
    make_study()
    restored = study.client("cora").post(f"/api/v1/deleted-projects/{study.project.pk}/restore")
    assert restored.json()["name"] == "study-restored"


def test_after_a_month_nothing_of_it_is_left_and_all_of_the_others(make_study):
    other = worked_on(make_study(items=60, name="other"))
    before, study = row_counts(), worked_on(make_study(items=60))
    folder = study.project.folder
    study.call("cora", "delete", "api-project", confirm="study")
    Project.objects.filter(pk=study.project.pk).update(deleted_at=timezone.now() - timedelta(days=31))
    tidy()
    assert row_counts() == before
    assert not folder.exists()
    assert len(other.call("rita", "get", "api-items", search="poison")["results"]) == 20
