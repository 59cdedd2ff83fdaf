from annotation.wording import count


def describe_device() -> tuple[str, bool]:
    """What this process would train on, and whether that is a GPU."""
    import torch

    if torch.cuda.is_available():
        return torch.cuda.get_device_name(), True
    if torch.backends.mps.is_available():
        return "Apple GPU", True
    return f"CPU, {count(torch.get_num_threads(), 'thread')}", False
