from unittest import mock


def load_dataset(folder, *name):
    """With no cache outside the test's folder, and no call to the hub to count the download."""
    import datasets

    with mock.patch.object(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False):
        return datasets.load_dataset(str(folder), *name, cache_dir=str(folder.parent / "datasets-cache"))
