"""Overlap stays exact when eight people work at once against the real server."""

import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial

import pytest

from tests.installation import Installation, wait_for

ITEMS, OVERLAP, PEOPLE = 50, 2, 8
MOST_ROUNDS = 3
SHORT_LEASE = 1


class Team:
    """One project and its annotators. Each test has a round and a server of its own."""

    def __init__(self, installation, clients):
        self.installation, self.clients = installation, clients
        self.number = 0

    @contextmanager
    def round(self, lease_seconds=600):
        self.installation.run("round", "study", "--size", ITEMS, "--overlap", OVERLAP, "--select", "random")
        self.installation.environment["GOLDLOOP_LEASE_SECONDS"] = str(lease_seconds)
        self.number += 1
        with self.installation.serving():
            yield

    def answers(self):
        return [row for row in self.installation.export("study", "answers") if row["round"] == self.number]


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("overlap"))
    codebook = installation.write("codebook.yaml", "questions: [{name: stance, labels: [pro, anti]}]")
    items = "".join(f"Post number {number}\n" for number in range(ITEMS * MOST_ROUNDS))
    # With no encoder to load, the worker leaves the processor to the server.
    installation.run("create", "study", "--codebook", codebook, "--encoder", installation.folder / "none")
    installation.run("import", "study", installation.write("items.csv", f"text\n{items}"))
    with ExitStack() as stack:
        clients = [stack.enter_context(installation.api("study", f"person{n}")) for n in range(PEOPLE)]
        yield Team(installation, clients)


def together(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def fetch(client):
    return client.post("projects/study/next").raise_for_status().json()["assignments"]


def answer(client, assignment):
    reply = client.put(f"assignments/{assignment['id']}/answer", json={"labels": {"stance": ["pro"]}})
    return reply.raise_for_status().json()


def answer_all(client, assignments):
    return [answer(client, assignment) for assignment in assignments]


def label_all(client, copies=1):
    """Sends the copies of each request at the same moment, as an impatient retry would."""
    while assignments := together(*[partial(fetch, client)] * copies)[0]:
        receipts = together(*[partial(answer, client, assignments[0])] * copies)
        assert all(receipt == receipts[0] and receipt["revision"] == 1 for receipt in receipts)


def assert_exact(answers):
    people = defaultdict(list)
    for row in answers:
        people[row["item_id"]].append(row["annotator"])
    assert len(people) == ITEMS
    assert all(len(names) == len(set(names)) == OVERLAP for names in people.values())


@pytest.mark.parametrize("copies", [1, 2], ids=["sent once", "sent twice"])
def test_eight_people_give_each_item_exactly_two_answers(team, copies):
    with team.round():
        together(*(partial(label_all, client, copies) for client in team.clients))
    answers = team.answers()
    assert_exact(answers)
    assert not any(row["extra"] for row in answers)


def test_lapsed_leases_are_offered_again_and_late_answers_never_overfill(team):
    steady, late, absent = team.clients[:4], team.clients[4:6], team.clients[6:]

    def finish(client):
        def is_done():
            label_all(client)
            return client.get("projects/study/work").json()["left"] == 0

        wait_for(is_done)

    with team.round(lease_seconds=SHORT_LEASE):
        held = {client: fetch(client) for client in (*absent, *late)}
        assert all(held.values())
        # These pass over the held items, so they must turn back for them.
        together(*(partial(answer_all, client, fetch(client)) for client in steady))
        time.sleep(SHORT_LEASE)
        together(
            *(partial(finish, client) for client in steady),
            *(partial(answer_all, client, held[client]) for client in late),
        )
        assert all(receipt["extra"] for client in absent for receipt in answer_all(client, held[client]))
    answers = team.answers()
    assert_exact([row for row in answers if not row["extra"]])
    for number, client in enumerate(team.clients):
        if client in held:
            assert sum(row["annotator"] == f"person{number}" for row in answers) == len(held[client])
