"""How users' attitudes moved over a period, and whether what they were shown predicts it."""

from typing import Any, NamedTuple

import numpy as np
from scipy import stats
from scipy.sparse import csr_array

from analysis.arrays import Bools, Floats, Ints, divide, sum_by
from analysis.contrasts import holm
from analysis.estimate import Estimate
from analysis.proportion import proportion

FEWEST_POSTS = 3
LEAST_MOVE = 0.05
POPULAR_SHARE = 0.25
FOLDS = 5
FEWEST_USERS = 30
MOST_USERS = 5000
BASELINE = "Majority baseline"


class Posts(NamedTuple):
    """One entry for each post or share."""

    users: Ints
    days: Ints
    signs: Ints
    """1 for positive, -1 for negative, 0 for neither."""
    user_count: int

    def scores(self, first_day: int, days: int) -> Floats:
        """(positive - negative) / (positive + negative) for each user, or NaN with too few posts."""
        within = (self.days >= first_day) & (self.days < first_day + days)
        users, signs = self.users[within], self.signs[within]
        taken = sum_by(users, np.abs(signs), self.user_count)
        return np.where(taken >= FEWEST_POSTS, divide(sum_by(users, signs, self.user_count), taken), np.nan)

    def around(self, start: int, end: int, window: int) -> tuple[Ints, Floats, Floats]:
        """The users who have a score both before and after the period, and those scores."""
        before, after = self.scores(start - window, window), self.scores(end + 1, window)
        users = np.flatnonzero(~np.isnan(before + after))
        return users, before[users], after[users]

    def best_start(self, length: int, window: int) -> int:
        """Of a period of this length, so that most users can be scored. It looks at no one's attitude."""
        near = np.quantile(self.days, np.linspace(0, 1, 41)).astype(np.int64)
        starts = np.unique([near, near - length, near + window])
        return int(max(starts, key=lambda start: len(self.around(start, start + length - 1, window)[0])))


def moves(before: Floats, after: Floats) -> Ints:
    """0: more negative, 1: no change, 2: more positive."""
    change = np.round(after - before, 9)
    return np.asarray(1 + np.sign(change) * (np.abs(change) >= LEAST_MOVE), np.int64)


def mean_change(before: Floats, after: Floats) -> tuple[Estimate, float | None]:
    """With the p-value of a paired t-test."""
    mean = float((after - before).mean())
    if np.ptp(after - before) < 1e-12:
        return Estimate(mean, None, None, "Every user moved by the same amount."), None
    test = stats.ttest_rel(after, before)
    low, high = test.confidence_interval()
    return Estimate(mean, float(low), float(high)), float(test.pvalue)


def exposure(neighbours: csr_array, passed_on: csr_array, times_shared: Floats, themes: Bools) -> Floats:
    """(users, themes): how many of a theme's most shared posts a direct neighbour wrote or shared.

    `passed_on` is (everyone, posts), for the period alone, and `themes` is (posts, themes).
    """
    is_about = themes & (passed_on.sum(axis=0) > 0)[:, None]
    popular = np.zeros(themes.shape)
    for theme, posts in enumerate(map(np.flatnonzero, is_about.T)):
        ranked = posts[np.argsort(-times_shared[posts], kind="stable")]
        popular[ranked[: int(np.ceil(len(posts) * POPULAR_SHARE))], theme] = 1
    kept = np.flatnonzero(popular.any(axis=1))
    return np.asarray((neighbours @ passed_on[:, kept] > 0).astype(np.float64) @ popular[kept])


class Score(NamedTuple):
    model: str
    accuracy: Estimate
    macro_f1: float
    adjusted_p: float | None
    """That it is right more often than the baseline, by McNemar's exact test and Holm's correction."""


def _models() -> dict[str, Any]:
    from sklearn.dummy import DummyClassifier
    from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
    from sklearn.naive_bayes import GaussianNB
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC
    from xgboost import XGBClassifier

    return {
        BASELINE: DummyClassifier(),
        "SVM": make_pipeline(StandardScaler(), SVC(C=1, gamma=0.1)),
        "Naive Bayes": GaussianNB(),
        "Random forest": RandomForestClassifier(100, max_depth=5, random_state=0),
        "XGBoost": XGBClassifier(n_estimators=100, max_depth=4, n_jobs=1),
        "Gradient boosting": GradientBoostingClassifier(n_estimators=100, max_depth=5, random_state=0),
    }


def compare_models(features: Floats, classes: Ints) -> list[Score]:
    """Cross-validated. A class with too few users for the folds is left out. Empty if too little is left."""
    from sklearn.metrics import f1_score
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    kept = np.bincount(classes)[classes] >= FOLDS
    features, classes = features[kept], np.unique(classes[kept], return_inverse=True)[1]
    if len(classes) < FEWEST_USERS or not classes.any() or not np.ptp(features, axis=0).any():
        return []
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
    guesses = {
        name: cross_val_predict(model, features, classes, cv=folds) for name, model in _models().items()
    }
    right = {name: guessed == classes for name, guessed in guesses.items()}
    # On a tie between classes, the cross-validated baseline picks the wrong one in every fold.
    right[BASELINE] = classes == np.bincount(classes).argmax()
    p_values = [_mcnemar(each, right[BASELINE]) for name, each in right.items() if name != BASELINE]
    return [
        Score(
            name,
            proportion(int(right[name].sum()), len(classes)),
            float(f1_score(classes, guesses[name], average="macro")),
            p,
        )
        for name, p in zip(guesses, [None, *holm(p_values)], strict=True)
    ]


def _mcnemar(right: Bools, baseline: Bools) -> float:
    wins, losses = int((right & ~baseline).sum()), int((~right & baseline).sum())
    return float(stats.binom.sf(wins - 1, wins + losses, 0.5))
