"""All that a report draws on: the rows, the gold, the random sample and the models."""

import hashlib
from functools import cache, cached_property, partial

import numpy as np
from scipy.sparse import csr_array

from analysis.arrays import Bools, Floats
from analysis.design import Design
from analysis.prevalence import Evidence, Shares, shares
from annotation.codebooks.queries import codebook_of
from annotation.codebooks.quotations import without_wording
from annotation.errors import Refused
from annotation.folding import fold
from annotation.loop import results, training
from annotation.models import Project
from annotation.progress import Report
from annotation.reports.catalogue import Options
from annotation.reports.cross_fitting import FOLDS, cross_fit
from annotation.reports.document import named
from annotation.reports.outcomes import possibilities, read_outcomes, with_conditions
from annotation.reports.queries import folder_of, stamp_of
from annotation.reports.rows import Rows
from annotation.reports.sample import Sample
from annotation.wording import count
from learning.arrays import load_arrays, save_arrays
from learning.codebook import Question
from learning.decision import decide
from learning.errors import LearningError
from learning.gold import Gold

NOT_ACCOUNTED_FOR = "Classifier error is not accounted for"


class Material:
    def __init__(self, project: Project, report: Report) -> None:
        self.project, self.report = project, report
        self.failure: LearningError | None = None
        try:
            self.learner = training.refresh(project, report, without_gold=True)
        except LearningError as error:
            self.failure = error  # gold and the random sample are still worth a report
        report("Reading the corpus", 0, 0)
        self.stamp = stamp_of(project)
        self.codebook = codebook_of(project)
        self.questions = {question.id: question for question in self.codebook.asked}
        self.model = None if self.failure else results.predictions(project)
        self.rows = Rows(project)
        self.sample = Sample(self.rows)
        self.outcomes = read_outcomes(project, self.rows.sizes == 0)
        self._design, self._evidence = cache(self._find_design), cache(self._find_evidence)
        self._overall, self._held_out = cache(self._find_overall), cache(self._find_held_out)

    def question(self, options: Options, option: str = "question") -> Question:
        """The one chosen, or else the first that has the chosen label, or else the first."""
        if option in options:
            return self.questions[self.codebook.question_named(options[option]).id]
        label = next((options[name] for name in ("label", "positive", "negative") if name in options), "")
        having = (each for each in self.codebook.asked if self.codebook.find_label(each, label))
        return next(having, self.codebook.asked[0])

    def column(self, question: Question, name: str) -> int:
        (label,) = self.codebook.label_ids(question, [name])
        ids = [each.id for each in question.labels]
        if label not in ids:
            raise Refused(f"The label {named(name)} is retired.")
        return ids.index(label)

    def is_all_gold(self, question: Question) -> bool:
        return bool(self.outcomes[question.id].is_settled.all())

    def probabilities(self, question: Question) -> Floats:
        """Of each label if the question is asked: the gold, or else by the project's model."""
        outcomes = self.outcomes[question.id]
        if self.is_all_gold(question):
            return outcomes.labels.astype(np.float64)
        if self.model is None:
            raise self.failure or Refused("There is no model yet.")
        run = self.model.run
        if (run.codebook_version, run.group_count) != (self.project.codebook_version, len(self.rows.leads)):
            raise Refused("The project changed while the report was being made. Make it again.")
        return np.where(outcomes.has_gold[:, None], outcomes.labels, self.model.probabilities[question.id])

    def _lineage(self, question: Question) -> list[Question]:
        above = (each for parent in question.when for each in self._lineage(self.questions[parent]))
        return [*above, question]

    def counted(self, question: Question) -> Floats:
        """Every text's gold or predicted labels, in the columns of `Evidence`."""
        given = {
            each.id: decide(each, self.probabilities(each)).astype(np.float64)
            for each in self._lineage(question)
        }
        for each in given:
            outcomes = self.outcomes[each]
            given[each][outcomes.has_gold] = outcomes.labels[outcomes.has_gold]
        return with_conditions(self.questions, given, question)

    def _find_design(self, question: int) -> tuple[Design, Bools]:
        outcomes = self.outcomes[question]
        observed, waves = (outcomes.is_settled | outcomes.is_open) & ~outcomes.predates, []
        for wave in self.sample.waves:
            kept = ~outcomes.predates[wave.drawn] & (self.rows.sizes[wave.drawn] > 0)
            drawn = wave.drawn[kept]
            is_blank = ~observed[drawn] & ~self.sample.is_stuck[drawn]
            # A sample that was not labelled for this question is none. In one that was, a gap is like a skip.
            if outcomes.has_gold[drawn].any() or not is_blank.any():
                waves.append(wave._replace(drawn=drawn, probabilities=wave.probabilities[kept]))
        is_random = np.zeros(len(observed), bool)
        for wave in waves:
            observed[wave.drawn] = True
        for wave in self.sample.waves:
            is_random[wave.drawn] = True
        # Later draws pass over an earlier sample. Where that lacks this question, they still speak for it.
        waves = [wave._replace(certain=wave.certain[(observed | ~is_random)[wave.certain]]) for wave in waves]
        observed |= outcomes.is_settled & ~(outcomes.predates & bool(waves))
        return self.sample.design(waves, observed), observed

    def design(self, question: Question) -> Design:
        return self._design(question.id)[0]

    def _is_estimated(self, question: Question) -> bool:
        return bool((self.design(question).weights > 1 + 1e-9).any())

    def evidence(self, question: Question) -> Evidence:
        return self._evidence(question.id)

    def _find_evidence(self, question_id: int) -> Evidence:
        question, (design, observed) = self.questions[question_id], self._design(question_id)
        given = {}
        for each in self._lineage(question):
            if self.model is None:
                given[each.id] = np.full((len(observed), len(each.labels)), 1 / len(each.labels))
            else:
                given[each.id] = (
                    self._held_out(each.id) if self._is_estimated(question) else self.probabilities(each)
                )
        predicted = with_conditions(self.questions, given, question)
        gold = possibilities(question, self.outcomes[question_id], observed, predicted)
        return Evidence(design, predicted, np.flatnonzero(observed), *gold).tuned(self.rows.sizes)

    def _find_held_out(self, question_id: int) -> Floats:
        outcomes = self.outcomes[question_id]
        state = hashlib.sha256(self.stamp.encode()).hexdigest()[:16]
        path = folder_of(self.project) / f"held-out-{question_id}-{state}.npz"
        if path.exists():
            return load_arrays(path)["probabilities"].astype(np.float64)
        question = self._without_gold_texts(question_id)
        rows = np.flatnonzero(outcomes.has_gold & (outcomes.labels.any(axis=1) | (question.kind == "multi")))
        learner, progress = self.learner, partial(self.report, "Predicting each sampled item unseen")
        weak = learner.stored_weak.get(question_id) or learner.weak_labels(question)
        gold, folds = Gold(rows, outcomes.labels[rows]), self.rows.hashes % FOLDS
        found = cross_fit(question, learner.corpus, learner.encoder, gold, weak, folds, progress)
        for old in path.parent.glob(f"held-out-{question_id}-*.npz"):
            old.unlink(missing_ok=True)
        save_arrays(path, probabilities=found)
        return found.astype(np.float64)

    def _without_gold_texts(self, question: int) -> Question:
        """A labelled item that was pasted into the codebook would reach every model that way."""
        texts = self.learner.corpus.texts
        labelled = {fold(texts[text]) for text in np.flatnonzero(self.sample.is_touched).tolist()}
        return next(each for each in without_wording(self.codebook, labelled).asked if each.id == question)

    @cached_property
    def whole(self) -> csr_array:
        return csr_array(self.rows.sizes[None] * 1.0)

    def overall(self, question: Question) -> Shares:
        return self._overall(question.id)

    def _find_overall(self, question: int) -> Shares:
        return shares(self._evidence(question), self.whole)

    def is_corrected(self, question: Question) -> bool:
        """Whether its shares and tests are free of the classifier's bias."""
        is_usable = self._is_estimated(question) or not self.design(question).unreached.any()
        return is_usable and bool(self.overall(question).is_defined[0])

    def for_tests(self, question: Question) -> Evidence:
        if self.is_corrected(question):
            return self.evidence(question)
        return Evidence.at_face_value(self.counted(question))

    def counted_shares(self, question: Question, parts: csr_array) -> Floats:
        totals = parts @ self.counted(question)
        return np.asarray(totals[:, :-1] / np.where(totals[:, -1:] > 0, totals[:, -1:], np.nan))

    def basis(self, question: Question, with_estimates: bool = True) -> list[str]:
        """Which labels and which model a report on this question rests on."""
        outcomes, design = self.outcomes[question.id], self.design(question)
        exists, name = self.rows.sizes > 0, named(question.name)
        if self.is_all_gold(question):
            return [f"{name}: all {count(len(self.rows), 'item')} have gold, so no model plays a part."]
        is_open = design.sampled & ~outcomes.is_settled
        disputed = int((is_open & outcomes.is_disputed).sum())
        sample = "There is no labelled random sample."
        if design.sampled.any():
            sample = (
                f"The random sample holds {int(design.sampled.sum()):,}, of which {disputed:,} disputed and"
                f" {int(is_open.sum()) - disputed:,} skipped or set aside."
            )
        said = [
            f"{name}: {outcomes.is_settled[exists].sum():,} of {count(int(exists.sum()), 'distinct text')}"
            f" have gold, in {count(len(self.rows), 'item')}. {sample}"
        ]
        if self.model is None:
            return [*said, f"No model was used. {self.failure}"]
        run = self.model.run
        learned = (
            f"trained on {count(run.trained_on, 'item')}" if run.trained_on else "from the codebook alone"
        )
        said.append(f"Counted predictions are those of {run}, {learned}, with gold wherever there is some.")
        if with_estimates and self._is_estimated(question):
            said.append(
                f"Estimates use {FOLDS} fast models on the encoder {self.project.encoder}. Each learns from"
                " the gold outside one fifth of the texts, and predicts that fifth."
            )
        return said

    def error_note(self, question: Question) -> str:
        if self.is_all_gold(question):
            return "The gold is taken to be right."
        if self.is_corrected(question):
            return (
                "Estimates and tests are corrected for classifier error by the random sample, whose gold is"
                " taken to be right. Figures marked as counting predictions are not."
            )
        return f"{NOT_ACCOUNTED_FOR}: that takes a labelled random sample. The Prevalence report offers one."
