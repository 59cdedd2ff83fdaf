"""Invents what the reports need around the sample's posts: shares, follows, ad delivery and a series.

None of it is real, and its patterns are planted so that each report has something to find.
"""

import csv
import json
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np

Row = dict[str, str]
POSTS = Path(__file__).with_name("posts.csv")
ORIGIN = "model-written post, invented metadata"
LABEL_COLUMNS = ("stance", "theme", "stance_alt", "theme_alt")
SERIES = "cases (invented)"
# Name -> its group, and the stance that it mostly pays for.
FUNDERS = {
    f"{name} (invented)": (group, stance)
    for group, stance, names in (
        (
            "Health bodies",
            "positive",
            (
                "Larch County Health",
                "Nurses Together",
                "Open Clinics",
                "Shot Squad",
                "Well Town",
                "Care Net",
                "Vale Doctors",
            ),
        ),
        (
            "Campaigns",
            "negative",
            (
                "Choice First",
                "Ask Why Trust",
                "Plain Living",
                "Parents Alert",
                "Free Arms",
                "Slow Down",
                "Own Path",
            ),
        ),
    )
    for name in names
}
AD_SHARE = 0.55
AGES = ("18-34", "35-54", "55+")
REGIONS = ("North", "East", "South", "West")
SHARERS, FOLLOWED = 72, 4
PERIOD_START = datetime(2021, 9, 1)
FORTNIGHT = 14
# More model-written posts, each of which says that one thing causes another.
CLAIMS = Path(__file__).with_name("claims.csv")


def read_posts() -> list[Row]:
    rows: list[Row] = []
    for path in (POSTS, CLAIMS):
        with path.open(encoding="utf-8", newline="") as file:
            rows += csv.DictReader(file, restval="")
    return rows


def _time(post: Row) -> datetime:
    return datetime.fromisoformat(post["created_at"].removesuffix("Z"))


def _delivery(post: Row, rng: np.random.Generator) -> Row:
    odds = np.array([5.0 if post["stance"] == stance else 1.0 for _, stance in FUNDERS.values()])
    spend = 100 * int(rng.lognormal(1, 0.5))
    impressions = 1000 * (1 + int((spend + 50) * rng.uniform(0.02, 0.04)))
    is_negative = post["stance"] == "negative"
    people = rng.dirichlet(
        np.outer([2, 5] if is_negative else [5, 3], [2, 3, 5] if is_negative else [4, 3, 3]).ravel()
    )
    audiences = ({"gender": gender, "age": age} for gender in ("female", "male") for age in AGES)
    regions = ({"region": region} for region in REGIONS)

    def distribution(parts: Iterator[dict[str, str]], shares: list[float]) -> str:
        return json.dumps(
            [{"percentage": f"{share:.3f}", **part} for part, share in zip(parts, shares, strict=True)]
        )

    return {
        "funding_entity": str(rng.choice(list(FUNDERS), p=odds / odds.sum())),
        **{"spend_lower": str(spend), "spend_upper": str(spend + 99)},
        **{"impressions_lower": str(impressions), "impressions_upper": str(impressions + 999)},
        "demographic_distribution": distribution(audiences, people.tolist()),
        "region_distribution": distribution(regions, rng.dirichlet([4] * len(REGIONS)).tolist()),
    }


def _shares(posts: list[Row], rng: np.random.Generator) -> tuple[list[Row], list[Row]]:
    """Sharers who follow the spreaders of one side in September lean that way afterwards."""
    shares: list[Row] = []
    follows: list[Row] = []

    def share(user: str, stance: str, fortnight: int, recent: int | None = None) -> None:
        start = PERIOD_START + timedelta(FORTNIGHT * fortnight)
        earlier = [post for post in by_stance[stance] if _time(post) < start][-(recent or len(posts)) :]
        post, at = (
            earlier[rng.integers(len(earlier))],
            start + timedelta(minutes=int(rng.integers(FORTNIGHT * 1440))),
        )
        own = {
            "id": f"s{len(shares) + 1:03}",
            "author": user,
            "created_at": f"{at.isoformat()}Z",
            "retweet_of": post["id"],
        }
        shares.append({name: post[name] for name in ("text", "context", "stance", "theme")} | own)

    sides = ("positive", "negative")
    by_stance = {
        stance: sorted((post for post in posts if post["stance"] == stance), key=_time) for stance in sides
    }
    spreaders = {stance: [f"{stance[:3]}_spreader_{number}" for number in range(6)] for stance in sides}
    for stance in sides:
        for user in spreaders[stance] * 5:
            share(user, stance, 0, recent=20)
    for number in range(SHARERS):
        user, heard = f"sharer_{number:02}", sides[number % 2]
        follows += [
            {"follower": user, "followed": str(each)}
            for each in rng.choice(spreaders[heard], FOLLOWED, replace=False)
        ]
        for fortnight, leaning in ((-1, 0.45), (1, 0.9)):
            for _ in range(4):
                share(user, heard if rng.random() < leaning else sides[1 - number % 2], fortnight)
    return shares, follows


def _series(items: list[Row], rng: np.random.Generator) -> list[Row]:
    """It follows the impressions of positive ads, two days later."""
    reach: Counter[str] = Counter()
    for item in items:
        if item["stance"] == "positive":
            reach[str((_time(item) + timedelta(2)).date())] += int(item.get("impressions_lower", 0))
    level, rows = 0.0, []
    for day in np.arange("2021-01-01", "2022-01-01", dtype="datetime64[D]").astype(str).tolist():
        level = 0.8 * level - reach[day] / 400 + rng.normal(0, 25)
        rows.append({"date": day, SERIES: str(round(900 + level))})
    return rows


def tables() -> dict[str, list[Row]]:
    """Items, with their model-labelled stance and theme, and then follows, a series and groups."""
    rng, posts = np.random.default_rng(0), read_posts()
    posts = [post | (_delivery(post, rng) if rng.random() < AD_SHARE else {}) for post in posts]
    shares, follows = _shares(posts, rng)
    items = [item | {"origin": ORIGIN} for item in posts + shares]
    groups = [{"name": name, "group": group} for name, (group, _) in FUNDERS.items()]
    return {"items": items, "follows": follows, "series": _series(items, rng), "groups": groups}


def random_sample(items: list[Row], size: int) -> list[Row]:
    drawn = np.random.default_rng(0).choice(len(items), size, replace=False)
    return [{name: items[row][name] for name in ("id", "stance", "theme")} for row in sorted(drawn)]


def write(path: Path, rows: list[Row], without: tuple[str, ...] = ()) -> Path:
    columns = [name for name in dict.fromkeys(name for row in rows for name in row) if name not in without]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    return path
