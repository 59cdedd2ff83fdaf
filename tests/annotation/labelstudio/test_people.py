import json

import pytest

from annotation.errors import Refused


def tasks(who):
    result = [{"from_name": "stance", "to_name": "text", "type": "choices", "value": {"choices": ["pro"]}}]
    return json.dumps(
        [{"id": 1, "data": {"text": "one"}, "annotations": [{"completed_by": who, "result": result}]}]
    )


def test_a_person_known_by_number_gets_their_email_and_stays_one_person(make_study):
    study = make_study()
    study.load(tasks(7), "answers", "export.json")
    study.load(tasks(7), "answers", "export.json", users={"7": "a@example.org"})
    assert [row["annotator"] for row in study.export("answers")] == ["a@example.org"]
    assert study.gold() == {"1": ("pro", "single")}


@pytest.mark.parametrize("order", [1, -1])
def test_numbers_and_emails_on_one_item_need_the_users(make_study, order):
    study = make_study()
    first, second = [7, {"id": 7, "email": "a@example.org"}][::order]
    study.load(tasks(first), "answers", "export.json")
    with pytest.raises(Refused, match="count twice"):
        study.load(tasks(second), "answers", "export.json")
