"""Calls to Label Studio, through its SDK. A failure becomes a refusal that cannot hold the token."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from annotation.corpus.readers.cells import cell_text
from annotation.corpus.readers.reading import Record
from annotation.errors import Refused
from annotation.progress import Report
from annotation.wording import quote

if TYPE_CHECKING:
    import httpx

PAGE_SIZE = 500
SECONDS_IN_A_JOB, SECONDS_ON_A_PAGE = 300, 20


class Remote(NamedTuple):
    """A project there."""

    number: int
    title: str
    description: str
    config: str
    instructions: str
    made_at: str
    tasks: int


def http_client() -> "httpx.Client":
    import httpx

    # A redirect would turn a POST into a GET that seems to succeed.
    return httpx.Client(follow_redirects=False)


@contextmanager
def connected(address: str, token: str, seconds: float = SECONDS_IN_A_JOB) -> Iterator["Server"]:
    import httpx
    import pydantic
    from label_studio_sdk import LabelStudio
    from label_studio_sdk.core.api_error import ApiError
    from label_studio_sdk.core.parse_error import ParsingError

    make: Any = LabelStudio  # whose constructor has no types
    try:
        with http_client() as client:
            # The SDK would repeat a POST that may have arrived, and so double the tasks.
            yield Server(
                make(base_url=address, api_key=token, httpx_client=client, timeout=seconds, max_retries=0)
            )
    # No cause is chained: the errors of the SDK and of httpx carry the request.
    except ApiError as error:
        raise Refused(_explain(error.status_code or 0, error.body, address).replace(token, "…")) from None
    except (ParsingError, pydantic.ValidationError):
        raise Refused(_explain(200, "", address)) from None
    except httpx.TimeoutException:
        raise Refused(f"Label Studio at {address} did not answer in time. It is safe to try again.") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Refused(f"Label Studio at {address} cannot be reached ({type(error).__name__}).") from None


def _explain(status: int, body: Any, address: str) -> str:
    if status in (401, 403):
        return (
            "Label Studio does not accept the token. An administrator can give a personal access token,"
            " from Account & Settings there."
        )
    if 300 <= status < 400:
        return f"{address} redirects elsewhere. An administrator can give the address that it leads to."
    if status >= 500:
        return f"Label Studio failed with error {status}. It is safe to try again."
    if not isinstance(body, dict | list):
        return f"{address} does not answer as Label Studio does. Give the address of its front page."
    if status == 404:
        return "Label Studio has no such project, or no longer has it."
    return f"Label Studio refused, with error {status}: {quote(cell_text(body), 400)}"


def _remote(project: Any) -> Remote:
    texts = (project.title, project.description, project.label_config, project.expert_instruction)
    title, description, config, instructions = map(cell_text, texts)
    made_at = cell_text(project.created_at)
    return Remote(project.id, title, description, config, instructions, made_at, project.task_number or 0)


class Server:
    def __init__(self, client: Any) -> None:
        self.client = client

    def users(self) -> dict[str, str]:
        return {str(user.id): cell_text(user.email) for user in self.client.users.list() if user.email}

    def projects(self) -> list[Remote]:
        found: list[Remote] = []
        for page in count(1):
            listed = self.client.projects.list(page=page, page_size=100).response
            found += map(_remote, listed.results)
            if not listed.next:
                break
        return found

    def project(self, number: int) -> Remote:
        return _remote(self.client.projects.get(number))

    def create_project(self, **settings: Any) -> Remote:
        return self.project(self.client.projects.create(**settings).id)

    def tasks(self, number: int, report: Report) -> Iterator[Record]:
        """Page by page, since the SDK's own pager takes a failed page for the end."""
        seen: set[int] = set()
        for page in count(1):
            listed = self.client.tasks.list(
                project=number, page=page, page_size=PAGE_SIZE, fields="all"
            ).response
            for task in listed.tasks:
                if task.id not in seen:
                    seen.add(task.id)
                    yield task.model_dump(
                        include={"id", "data", "annotations", "predictions"}, mode="json", warnings=False
                    )
            report("Reading from Label Studio", len(seen), listed.total)
            if page * PAGE_SIZE >= listed.total:
                break
        if len(seen) != listed.total:
            raise Refused("Tasks were added or removed in Label Studio while they were read. Try again.")

    def add_tasks(self, number: int, tasks: Sequence[Record]) -> None:
        self.client.projects.import_tasks(number, request=tasks)

    def add_predictions(self, number: int, predictions: Sequence[Record]) -> None:
        # Label Studio drops an invalid one without a word.
        stored = self.client.projects.import_predictions(number, request=predictions).created
        if stored != len(predictions):
            raise Refused(
                f"Label Studio kept {stored or 0:,} of {len(predictions):,} predictions."
                " Its labelling interface may have changed."
            )

    def show_predictions(self, number: int, version: str) -> None:
        self.client.projects.update(number, model_version=version, show_collab_predictions=True)
