import numpy as np
import pytest

from learning.arrays import load_arrays, load_vectors, save_arrays, save_vectors
from learning.errors import LearningError


def test_arrays_come_back_from_exactly_the_path_given(tmp_path):
    path = tmp_path / "new" / "model"
    save_arrays(path, chosen=np.eye(2, dtype=bool), ids=[7, 9])
    assert {name: array.tolist() for name, array in load_arrays(path).items()} == {
        "chosen": [[True, False], [False, True]],
        "ids": [7, 9],
    }


def test_a_refused_pickle_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "model.npz"
    save_arrays(path, ids=[1])
    with pytest.raises(ValueError, match="pickle"):
        save_arrays(path, ids=np.array([{}]))
    assert load_arrays(path)["ids"].tolist() == [1]
    assert list(tmp_path.iterdir()) == [path]


def test_vectors_are_mapped_and_serve_any_earlier_size(tmp_path):
    for size in (2, 4, 6, 8):
        save_vectors(tmp_path, np.ones((size, 3), np.float32))
    assert len(list(tmp_path.iterdir())) == 2
    vectors = load_vectors(tmp_path, 2)
    assert isinstance(vectors, np.memmap)
    assert vectors.shape == (2, 3)
    with pytest.raises(LearningError, match="not been encoded"):
        load_vectors(tmp_path, 9)
