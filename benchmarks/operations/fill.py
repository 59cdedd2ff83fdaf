"""Gives the project in GOLDLOOP_HOME its answers, weak labels and model, with generated embeddings."""

import sys
import zlib
from collections.abc import Sequence

import numpy as np

from benchmarks.operations.site import CUES, PROJECT, label_of
from goldloop import home
from learning import encoders
from learning.arrays import Floats, unit_rows
from learning.progress import Progress

DIMENSIONS, TOPICS = 384, 2000


class GeneratedEncoder:
    """Has the real one's name, so that the project takes its embeddings for done."""

    name, device = encoders.ENGLISH_ENCODER, "cpu"

    def __init__(self) -> None:
        self.parts = np.random.default_rng(0).standard_normal((TOPICS, DIMENSIONS), np.float32)

    def encode(self, texts: Sequence[str], progress: Progress | None = None) -> Floats:
        first, second = np.divmod(np.array([zlib.crc32(text.encode()) for text in texts], np.int64), TOPICS)
        cues = [next((at for at, cue in enumerate(CUES.values()) if text.endswith(cue)), 3) for text in texts]
        return unit_rows(self.parts[first % TOPICS] + 0.7 * self.parts[second] + 0.3 * self.parts[cues])


def main(answers: int) -> None:
    home.start_django()
    from annotation.access import Actor
    from annotation.corpus import search
    from annotation.database import writing
    from annotation.loop import training
    from annotation.models import Job
    from annotation.progress import silent
    from annotation.projects.actions import invite
    from annotation.rounds import actions, answering, leases

    encoder, actor, rng = GeneratedEncoder(), Actor.operator_of(PROJECT), np.random.default_rng(0)
    encoders.load_encoder = lambda name: encoder
    people = [invite(actor, f"annotator{number}", "annotator") for number in range(5)]
    actions.draw_round(actor, actions.Plan(answers // 5, selection="random", overlap=5), rng=rng)
    for person in people:
        with writing():
            while held := leases.top_up(person):
                for turn in held:
                    label = "neutral" if rng.random() < 0.02 else label_of(turn.key)
                    answering.store(
                        person.user_id, turn.id, answering.Submission({"stance": [label]}, seconds=5)
                    )
    actions.draw_round(actor, actions.Plan(2000, selection="random", people={"annotator0": None}), rng=rng)
    training.refresh(actor.project, silent)
    search.catch_up(actor.project)
    Job.objects.update(status=Job.Status.DONE)


if __name__ == "__main__":
    main(int(sys.argv[1]))
