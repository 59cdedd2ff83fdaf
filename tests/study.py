"""A project with a fixed cast, driven through HTTP as people and scripts drive it."""

import csv
import json
from functools import cache

from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from annotation.access import Actor
from annotation.codebooks import yaml_format
from annotation.codebooks.queries import codebook_of
from annotation.corpus.actions import import_file
from annotation.corpus.importers import Options
from annotation.jobs import runner
from annotation.models import Assignment, Item, Job
from annotation.projects.actions import Setup, create_project, invite

STANCE = """
questions:
  - name: stance
    labels:
      - {name: pro, keywords: [grateful, protected]}
      - {name: anti, keywords: [refuse, poison]}
      - {name: neutral, keywords: [clinic, opens]}
"""
CAST = {"cora": "coordinator", "ann": "annotator", "bob": "annotator", "rita": "researcher"}
WORDS = {"pro": "grateful and protected", "anti": "I refuse that poison", "neutral": "the clinic opens"}


def true_label(key):
    """Of the items that `add_items` makes."""
    return list(WORDS)[int(key.removeprefix("p")) % 3]


def truth(item):
    return {"stance": [true_label(item["id"])]}


class Study:
    def __init__(self, folder, codebook=STANCE, items=0, name="study", **setup):
        self.folder = folder
        self.project = create_project(Setup(name, yaml_format.parse(codebook), **setup))
        self.client = cache(self._client)
        for person, role in CAST.items():
            self.invite(person, role)
        if items:
            self.add_items(items)

    @property
    def operator(self):
        self.project.refresh_from_db()
        return Actor.operator(self.project)

    @property
    def codebook(self):
        return codebook_of(self.operator.project)

    def label_id(self, name):
        return next(label.id for label in self.codebook.labels.values() if label.name == name)

    def invite(self, person, role="annotator"):
        return invite(self.operator, person, role)

    def _client(self, person):
        client = Client()
        user, _ = User.objects.get_or_create(username=person)
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client

    def url(self, name, *arguments):
        return reverse(name, args=[self.project.slug, *arguments])

    def get(self, person, name, /, *arguments, **query):
        return self.client(person).get(self.url(name, *arguments), query)

    def post(self, person, name, /, *arguments, **form):
        """Follows the redirect, so that the response shows any message."""
        return self.client(person).post(self.url(name, *arguments), form, follow=True)

    def call(self, person, method, name, /, *arguments, status=None, **given):
        """An API call that must succeed, or have this status. `given` is its query or its JSON body."""
        client, url = self.client(person), self.url(name, *arguments)
        if method in ("get", "delete"):
            response = getattr(client, method)(url, query_params=given)
        else:
            response = getattr(client, method)(url, given, "application/json")
        assert response.status_code == status if status else response.status_code < 300, response.content
        if response.streaming:
            return b"".join(response.streaming_content)
        return response.json() if response.content else None

    def item(self, key):
        return Item.objects.get(project=self.project, key=key)

    def load(self, content, kind="items", name="file.csv", **options):
        """Imports bytes, text, or a list of rows as dictionaries."""
        path = self.folder / name
        if isinstance(content, list):
            with path.open("w", encoding="utf-8", newline="") as file:
                writer = csv.DictWriter(file, list(dict.fromkeys(key for row in content for key in row)))
                writer.writeheader()
                writer.writerows(content)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return import_file(self.operator, path, Options(kind, **options))

    def add_items(self, number):
        start = self.operator.project.item_count
        keys = [f"p{index}" for index in range(start, start + number)]
        self.load([{"id": key, "text": f"{WORDS[true_label(key)]} about {key}"} for key in keys])
        return keys

    def add_gold(self, keys, **columns):
        return self.load([{"id": key, "stance": true_label(key), **columns} for key in keys], "gold")

    def run_jobs(self):
        """Does what the worker would."""
        while job := Job.objects.filter(status=Job.Status.QUEUED).order_by("id").first():
            runner.run(job.pk)

    def start_round(self, size, **plan):
        plan = {"size": size, "selection": "random", **plan}
        response = self.client("cora").post(self.url("api-rounds"), plan, "application/json")
        assert response.status_code == 201, response.json()
        if response.json()["status"] == "drawing":
            self.run_jobs()
        return self.project.rounds.get(number=response.json()["number"])

    def next(self, person):
        response = self.client(person).post(self.url("api-next"))
        assert response.status_code == 200, response.content
        return response.json()["assignments"]

    def put(self, person, assignment, labels=None, **body):
        """`labels` may be one stance's name."""
        labels = {"stance": [labels]} if isinstance(labels, str) else labels
        url = reverse("api-answer", args=[assignment["id"]])
        return self.client(person).put(url, {"labels": labels, **body}, "application/json")

    def answer(self, person, assignment, labels=None, **body):
        response = self.put(person, assignment, labels, **body)
        assert response.status_code == 200, response.content
        return response.json()

    def label_all(self, person, choose=truth, **body):
        """Answers until nothing is offered. `choose` is labels, or gives them for an item."""
        done = []
        while held := self.next(person):
            for assignment in held:
                labels = choose(assignment["item"]) if callable(choose) else choose
                self.answer(person, assignment, labels, **body)
            done += held
        return done

    def lapse_leases(self):
        Assignment.objects.update(leased_until=0)

    def export(self, what="gold", person="rita"):
        response = self.get(person, "api-export", what=what, pseudonymise="false")
        return [json.loads(line) for line in b"".join(response.streaming_content).splitlines()]

    def gold(self, question="stance"):
        """Item id -> (label, source)."""
        rows = (row for row in self.export() if row[question] is not None)
        return {row["id"]: (row[question], row[f"{question}_source"]) for row in rows}

    def counts(self):
        return self.get("rita", "api-project").json()

    def agreement(self, question="stance", **query):
        return self.get("rita", "api-agreement", **query).json()["questions"][question]

    def decide(self, key, labels, person="cora", **form):
        labels = {"stance": [labels]} if isinstance(labels, str) else labels
        fields = {f"labels.{question}": ["", *names] for question, names in labels.items()}
        return self.post(person, "review", item=key, **fields, **form)


def messages_in(response):
    return " ".join(str(message) for message in response.context["messages"])
