"""Builds the sample project through the same actions that people use."""

import numpy as np
from django.contrib.auth.models import User

from annotation.access import Actor
from annotation.accounts.actions import issue_link
from annotation.codebooks import yaml_format
from annotation.codebooks.queries import codebook_of
from annotation.corpus.actions import import_file
from annotation.corpus.importers import Options
from annotation.demo import invented
from annotation.loop import training
from annotation.loop.assessment import assess
from annotation.models import Link, Member, Role
from annotation.progress import Report
from annotation.projects.actions import Setup, create_project, invite
from annotation.reports.actions import save_list
from annotation.rounds import actions as rounds
from annotation.rounds.answering import Submission
from learning.errors import LearningError

POSTS = invented.POSTS
# Name -> how often they take a post's second reading, where it has one, and how often they slip.
SIMULATED = {"simulated-1": (0.2, 0.01), "simulated-2": (0.35, 0.02), "simulated-3": (0.45, 0.05)}
FIRST_ROUND, SAMPLE, SECOND_ROUND = 200, 220, 40
DOUBT_RATE = 0.06


def build(report: Report) -> str:
    """Returns what the visitor should be told, if the model could not be had."""
    rng = np.random.default_rng(0)
    project = create_project(Setup("Vaccine attitudes", yaml_format.load("vaccine-attitudes")))
    actor = Actor.operator(project)
    tables = invented.tables()
    posts = {post["id"]: post for post in tables["items"]}

    def load(name: str, rows: list[invented.Row], options: Options, without: tuple[str, ...] = ()) -> None:
        path = invented.write(project.folder / f"{name}.csv", rows, without)
        import_file(actor, path, options)
        path.unlink()

    # The project gets no label columns, or the corpus browser would give the answers away.
    load("model-written-posts", tables["items"], Options(), invented.LABEL_COLUMNS)
    for kind in ("follows", "series"):
        load(f"invented-{kind}", tables[kind], Options(kind))
    save_list(actor, "groups", ((row["name"], row["group"]) for row in tables["groups"]))

    for role in Role.values:
        invite(actor, role, role)
    annotators = [invite(actor, name, Role.ANNOTATOR) for name in SIMULATED]
    rounds.draw_round(
        actor, rounds.Plan(FIRST_ROUND, overlap=2, people=dict.fromkeys(SIMULATED)), report, rng
    )
    while sum(_answer_some(annotators[index], posts, rng) for index in rng.permutation(len(annotators))):
        report("Simulating annotators", 0, 0)
    sample = invented.random_sample(tables["items"], SAMPLE)
    load("model-labelled-sample", sample, Options("gold", random_sample=True))
    visitors = dict.fromkeys((Role.ANNOTATOR.value, Role.COORDINATOR.value))
    rounds.draw_round(actor, rounds.Plan(SECOND_ROUND, people=visitors), report, rng)
    try:
        assess(training.refresh(project, report))
    except LearningError as error:
        return f"The demo has no model, so its rounds were drawn at random. {error}"
    return ""


def _answer_some(member: Member, posts: dict[str, dict[str, str]], rng: np.random.Generator) -> int:
    second_reading, slip = SIMULATED[member.name]
    held = rounds.next_assignments(Actor.of_member(member))[: rng.integers(1, 5)]
    for assignment in held:
        post, labels, comment = posts[assignment.key], {}, ""
        for question in codebook_of(member.project).asked:
            label, other = post[question.name], post[f"{question.name}_alt"]
            if other and rng.random() < DOUBT_RATE:
                comment = f"Torn between {label} and {other}."
            if other and rng.random() < second_reading:
                label = other
            if rng.random() < slip:
                label = question.labels[rng.integers(len(question.labels))].name
            labels[question.name] = [label]
        seconds = round(float(rng.lognormal(2.2, 0.4)), 1)
        rounds.answer(
            member.user_id or 0,
            assignment.id,
            Submission(labels, doubt=bool(comment), comment=comment, seconds=seconds),
        )
    return len(held)


def sign_in_links() -> dict[str, str]:
    roles = (Role.COORDINATOR, Role.ANNOTATOR, Role.RESEARCHER)
    return {str(role.label): issue_link(Link.Purpose.DEMO, User.objects.get(username=role)) for role in roles}
