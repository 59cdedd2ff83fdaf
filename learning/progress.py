"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called with (done, total). It may raise to cancel the work."""


def report_part(progress: Progress | None, before: int, size: int, total: int) -> Progress:
    """Progress for one step that is worth `size` of `total`, and starts at `before`."""

    def report(done: int, step_total: int) -> None:
        if progress is not None:
            progress(before + size * done // max(step_total, 1), total)

    return report
