"""The upload page with its preview, and the same by API."""

import os

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.corpus import uploads
from annotation.models import Item, Job

POSTS = "Posts of April\n\nTweet ID;User;Tweet;likes\n1;ada;Un café, merci;3\n2;bo;No thanks, not today;0\n"


@pytest.fixture
def study(make_study):
    return make_study()


def file(content, name="posts.csv"):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


class Preview:
    """Sends the page's form as it is shown, with changes."""

    def __init__(self, study, content, kind="items"):
        self.client = study.client("cora")
        self.page = study.post("cora", "import", file=file(content), kind=kind, preview="")
        self.url = self.page.redirect_chain[-1][0]

    def press(self, button="update", **changes):
        forms = [self.page.context["layout"], self.page.context.get("form") or []]
        shown = {field.name: field.value() for form in forms for field in form if field.value()}
        self.page = self.client.post(self.url, shown | changes | {button: ""}, follow=True)
        return self.page

    @property
    def found(self):
        return self.page.context["preview"]


def waiting(study):
    return list(study.project.folder.glob("upload-*"))


def test_the_preview_proposes_how_to_read_a_file(study, django_capture_on_commit_callbacks):
    preview = Preview(study, POSTS.encode("cp1252"))
    assert "Windows-1252, semicolons between cells, header on row 3" in preview.page.text
    assert preview.found.rows[0] == ["1", "ada", "Un café, merci", "3"]
    assert not Job.objects.exists()
    preview.press("import")
    assert "That upload is gone" in preview.client.post(preview.url, {"import": ""}, follow=True).text
    with django_capture_on_commit_callbacks(execute=True):
        study.run_jobs()
    item = study.item("1")
    assert (item.author, item.text, item.metadata) == ("ada", "Un café, merci", {"likes": "3"})
    assert "Added 2 items." in study.get("cora", "import").text
    assert not waiting(study)


def test_proposals_can_be_overridden(study):
    preview = Preview(study, "7,a first text\n7,a second text\n")
    preview.press(header_row=0)
    assert preview.found.proposed["text"] == "column 2"
    preview.press("import", column_2="column 1", keywords="second")
    study.run_jobs()
    assert list(Item.objects.values_list("author", "text")) == [("7", "a second text")]


def test_columns_that_changed_are_shown_before_anything_is_imported(study):
    preview = Preview(study, POSTS)
    preview.press("import", header_row=0)
    assert preview.found.columns[0] == "column 1"
    assert not Job.objects.exists()


def test_wide_answers_are_proposed_by_the_labels_that_they_hold(study):
    preview = Preview(study, "item,text,outlet,Ana,Ben\n1,hello,BBC,pro,anti\n", "answers")
    assert preview.found.annotators == ["Ana", "Ben"]
    preview.press("import")
    study.run_jobs()
    assert [(row["item_id"], row["annotator"]) for row in study.export("answers")] == [
        ("1", "Ana"),
        ("1", "Ben"),
    ]


def test_faults_show_in_the_preview_and_after_the_import(study):
    preview = Preview(study, "id,text\n1,a\n2,b,c\n")
    assert "Line 3: more cells" in preview.page.text
    assert "Choose the column with the text" in preview.press("import", column_0="").text
    preview.press("import", column_0="text")
    study.run_jobs()
    assert "Line 3: more cells" in study.get("cora", "import").text


def test_a_file_that_cannot_be_read_can_be_given_an_encoding(study):
    preview = Preview(study, "text\nnaïve\n".encode("cp1252"))
    assert "too few accents" in preview.page.text
    preview.press(encoding="cp1252")
    assert preview.found.rows == [["naïve"]]
    preview.press("discard")
    assert not waiting(study)


def test_a_preview_that_is_left_is_removed_but_not_what_a_job_needs(study):
    Preview(study, POSTS).press("import")
    Preview(study, POSTS)
    for path in waiting(study):
        os.utime(path, (0, 0))
    uploads.remove_stale()
    assert [path.name for path in waiting(study)] == [Job.objects.get().arguments["file"]]


def test_the_api_previews_and_imports(study):
    found = study.post("cora", "api-import-preview", file=file(POSTS)).json()
    assert found["proposed"] == {"text": "Tweet", "id": "Tweet ID", "author": "User"} | dict.fromkeys(
        ("created_at", "context")
    )
    assert not waiting(study)
    options = {"column": ["text=Tweet", "id=Tweet ID"], "separator": "semicolon", "keywords": "thanks, hello"}
    response = study.post("cora", "api-imports", file=file(POSTS), **options)
    assert (response.status_code, response.json()["id"]) == (202, Job.objects.get().pk)
    study.run_jobs()
    assert list(Item.objects.values_list("key", flat=True)) == ["2"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"column": "text"}, "OURS=THEIRS"),
        ({"kind": "gold", "keywords": "a"}, "Only items can be filtered"),
        ({"header_row": -1}, "header_row"),
        ({"file": b"a" * 200}, "at most 1 GB"),
    ],
)
def test_the_api_refuses_at_once_what_it_can(study, monkeypatch, options, cause):
    monkeypatch.setattr(uploads, "LARGEST_UPLOAD", 199)
    response = study.post("cora", "api-imports", **options | {"file": file(options.get("file", POSTS))})
    assert (response.status_code, cause in response.json()["detail"]) == (400, True)
    assert not waiting(study)


@pytest.mark.parametrize(("person", "status"), [("ann", 403), ("rita", 403), ("outsider", 404)])
def test_only_coordinators_upload(study, person, status):
    url = Preview(study, POSTS).url
    assert study.client(person).get(url).status_code == status
    for name in ("import", "api-imports", "api-import-preview"):
        assert study.post(person, name, file=file(POSTS), kind="items").status_code == status
    assert not Job.objects.exists()
