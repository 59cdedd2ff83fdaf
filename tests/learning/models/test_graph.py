from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import shortest_path

from benchmarks.deep.networks import QUESTION, generate
from learning.errors import LearningError
from learning.models import load
from learning.models.names import GRAPH_LAYERS, HISTORIES
from learning.models.network import Network, interaction_edges
from learning.models.neural.graph.rings import Rings
from learning.models.neural.graph.timeline import Timeline
from tests.learning.models.tasks import TEXTS, task_of, unseen_accuracy
from tests.learning.samples import corpus_of

MADE = generate(users=600, edges=4000, posts=1200)
TASK = task_of(
    (QUESTION, MADE.chosen), rows=range(500, 700), corpus=corpus_of(MADE.texts), network=MADE.network
)


def later_accuracy(trained):
    return (trained.probabilities[QUESTION.id].argmax(axis=1) == MADE.chosen.argmax(axis=1))[700:].mean()


@pytest.mark.parametrize(("layer", "history"), list(zip(GRAPH_LAYERS, HISTORIES, strict=True)))
def test_neighbours_resolve_what_the_text_cannot(run, layer, history):
    with_graph = run("graph", TASK, layer=layer, history=history)
    assert later_accuracy(with_graph) > later_accuracy(run("fast", TASK)) + 0.15


def test_later_posts_cannot_leak_in(run):
    """From post 900 on, texts and authors are changed. Post 900 has the author and the instant of 899."""
    network, rng = MADE.network, np.random.default_rng(0)
    times = np.where(np.arange(1200) == 900, network.times[899], network.times)
    times[1100:] = np.nan
    authors = np.concatenate([network.authors[:899], np.full(2, 7), network.authors[901:]])
    task = replace(TASK, network=replace(network, times=times, authors=authors))
    other_corpus = corpus_of([*MADE.texts[:900], *TEXTS, *TEXTS[:60]])
    other_authors = np.concatenate([authors[:901], rng.permutation(authors[901:])])
    other = replace(task, corpus=other_corpus, network=replace(task.network, authors=other_authors))
    first, second = (run("graph", each, epochs=2).probabilities[QUESTION.id] for each in (task, other))
    np.testing.assert_allclose(first[:900], second[:900], atol=1e-6)

    changed_past = replace(task, corpus=corpus_of([*TEXTS, *MADE.texts[240:]]))
    third = run("graph", changed_past, epochs=2).probabilities[QUESTION.id]
    assert np.abs(first - third)[240:900].max() > 0.05


def test_a_timeline_that_can_be_checked_on_paper():
    posts = [
        (0, 50, 0),
        (0, 10, 1),
        (0, 20, 2),
        (0, 30, 3),
        (0, 40, 4),
        (1, 40, 5),
        (1, 45, 1),
        (1, np.nan, 6),
        (-1, 5, 7),
    ]
    authors, times, rows = np.array(posts).T
    timeline = Timeline(
        Network(authors.astype(int), times, rows.astype(int), np.empty((0, 2), np.int32), 2), 9
    )
    assert timeline.authors.tolist() == [0, 0, 0, 0, 0, 1, -1, -1, -1]
    earlier, ages = timeline.before(np.array([[0, 1, -1]] * 3), timeline.ranks[[0, 4, 1]])
    none = [-1, -1, -1]
    assert earlier.tolist() == [[[4, 3, 2], [1, 5, -1], none], [[3, 2, 1], none, none], [none] * 3]
    assert ages[0, :2].tolist() == [[10, 20, 30], [5, 10, 0]]


@pytest.mark.parametrize("count", [2, 16])
def test_rings_hold_distinct_users_at_exactly_their_distance(count):
    edges = np.random.default_rng(0).integers(58, size=(150, 2)).astype(np.int32)
    distances = shortest_path(
        coo_array((np.ones(150), tuple(edges.T)), (60, 60)), directed=False, unweighted=True
    )
    sample = Rings(replace(MADE.network, edges=edges, users=60)).sample(np.arange(-1, 60), 2, count, 3)
    assert (sample[0] == -1).all()
    assert (sample[:, 1] >= 0).sum() > 30 * count / 2
    for user, rings in enumerate(sample[1:]):
        near, far = (ring[ring >= 0].tolist() for ring in rings)
        assert len(set(near)) == len(near) == min(count, (distances[user] == 1).sum())
        assert len(set(far)) == len(far)
        assert distances[user, near + far].tolist() == [1] * len(near) + [2] * len(far)


def test_a_tuned_transformer_can_embed_the_posts_and_travels_with_the_model(run, tmp_path):
    run("transformer", task_of()).save(tmp_path / "tuned")
    trained = run("graph", task_of(base_model=tmp_path / "tuned"))
    assert unseen_accuracy(trained) > 0.85
    trained.save(tmp_path / "saved")
    (tmp_path / "tuned").rename(tmp_path / "moved")
    assert [answer["topic"] for answer in load(tmp_path / "saved").predict(TEXTS[:3])] == list("012")
    with pytest.raises(LearningError, match="not a saved transformer"):
        run("graph", task_of(base_model=tmp_path / "saved"))


def test_without_authors_and_times_it_says_what_is_missing(run):
    for network in (None, replace(MADE.network, times=np.full(1200, np.nan))):
        with pytest.raises(LearningError, match="an author and a time"):
            run("graph", replace(TASK, network=network))


def test_interactions_make_edges_when_repeated_and_in_the_largest_component():
    pairs = [(0, 1), (1, 0), (1, 2), (1, 2), (2, 3), (4, 5), (5, 4), (0, 0), (0, 0), (-1, 2), (-1, 2)]
    assert interaction_edges(pairs).tolist() == [[0, 1], [1, 2]]
    assert interaction_edges([]).shape == interaction_edges([(0, 1)]).shape == (0, 2)
