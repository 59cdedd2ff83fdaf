"""Opens a sentence-transformers model from a folder, the local cache or the hub, in that order."""

import logging
from pathlib import Path

import huggingface_hub
import transformers
from huggingface_hub.utils.tqdm import disable_progress_bars
from sentence_transformers import SentenceTransformer

from learning.errors import EncoderUnavailable

HUB_TIMEOUT_SECONDS = 5


def open_model(name: str, device: str) -> SentenceTransformer:
    silence_libraries()
    folder = Path(name).expanduser()
    # The libraries raise many unrelated types for a missing or damaged model, so none can be singled out.
    try:
        if folder.is_dir():
            return _open(str(folder), device, local=True)
        try:
            return _open(name, device, local=True)
        except OSError:
            _ask_hub(name)
            return _open(name, device, local=False)
    except Exception as error:
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise EncoderUnavailable(
            f"The encoder '{name}' could not be loaded. Check its name and the connection to the model hub, "
            f"or choose a folder that holds it. Cause: {cause}"
        ) from error


def _open(name: str, device: str, local: bool) -> SentenceTransformer:
    return SentenceTransformer(name, device=device, local_files_only=local, trust_remote_code=False)


def _ask_hub(name: str) -> None:
    """Fail after one request: with no network, a download would retry each file for minutes."""
    repository = name if "/" in name else f"sentence-transformers/{name}"
    try:
        _find_config(repository)
    except huggingface_hub.errors.HfHubHTTPError:
        if repository == name:
            raise
        _find_config(name)  # Early models, such as bert-base-uncased, have no owner in their name.


def _find_config(repository: str) -> None:
    url = huggingface_hub.hf_hub_url(repository, "config.json")
    huggingface_hub.get_hf_file_metadata(url, timeout=HUB_TIMEOUT_SECONDS)


def silence_libraries() -> None:
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    disable_progress_bars()
    for library in ("transformers", "sentence_transformers", "huggingface_hub"):
        logging.getLogger(library).setLevel(logging.ERROR)
