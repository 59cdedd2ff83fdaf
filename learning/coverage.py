"""Selection by share coverage, as in the Attitudes study."""

from collections import defaultdict
from collections.abc import Collection, Iterable


def covering_rows(
    posts: Iterable[tuple[int, str]], candidates: Collection[int], picked: Collection[int], size: int
) -> list[int]:
    """Most shared first, until every author has written or shared a picked row, or there are `size`.

    `posts` pairs a row with each author who wrote or shared it. The authors of rows already `picked` count
    as covered, and a row that would cover nobody new is passed over.
    """
    authors: dict[int, set[str]] = defaultdict(set)
    for row, author in posts:
        authors[row].add(author)
    covered = {author for row in picked for author in authors.get(row, ())}
    chosen: list[int] = []
    for row in sorted(authors, key=lambda row: (-len(authors[row]), row)):
        if len(chosen) == size:
            break
        if row in candidates and not authors[row] <= covered:
            chosen.append(row)
            covered |= authors[row]
    return chosen
