"""Runs a network over many items, in bounded memory."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import torch
from numpy.typing import DTypeLike
from torch import Tensor

from learning.arrays import Floats, Rows, blocks
from learning.models.neural.device import Device
from learning.models.neural.inputs import Inputs
from learning.progress import Progress, report_part

ROWS_READ_AT_ONCE = 4096

Forward = Callable[..., Tensor]


def score(forward: Forward, inputs: Inputs, items: Rows, device: Device, progress: Progress) -> Floats:
    """The outputs for some of the inputs, of which there must be one at least."""
    order = np.argsort(-inputs.lengths[items], kind="stable")
    outputs: list[Tensor] = []
    done = 0

    def first_of(waiting: Rows) -> Tensor:
        batch = waiting[: device.rows_at_once(int(inputs.lengths[waiting[0]]))]
        return forward(*device.tensors(inputs.batch(batch))).float()

    with torch.no_grad(), device.autocast():
        while done < len(items):
            waiting = items[order[done:]]
            longest = int(inputs.lengths[waiting[0]])
            outputs.append(device.within_memory(partial(first_of, waiting), len(waiting), longest))
            done += len(outputs[-1])
            progress(done, len(items))
    # Fetched once, so that a GPU never waits between batches.
    scores: Floats = torch.cat(outputs).cpu().numpy()[np.argsort(order)]
    return scores


def score_all(
    forward: Forward,
    read: Callable[[Rows], Inputs],
    count: int,
    device: Device,
    progress: Progress | None = None,
    precision: DTypeLike = np.float32,
) -> Floats:
    """The outputs for rows 0 to `count`. Each block is tokenised while the one before it is on the device."""
    scores: Floats = np.empty((0, 0), np.float32)
    parts = [np.arange(block.start, block.stop) for block in blocks(count, ROWS_READ_AT_ONCE)]
    with ThreadPoolExecutor(1) as ahead:
        coming = ahead.submit(read, parts[0])
        for number, rows in enumerate(parts):
            inputs = coming.result()
            if number + 1 < len(parts):
                coming = ahead.submit(read, parts[number + 1])
            report = report_part(progress, int(rows[0]), len(rows), count)
            outputs = score(forward, inputs, np.arange(len(rows)), device, report)
            if number == 0:
                scores = np.empty((count, outputs.shape[1]), precision)
            scores[rows] = outputs
    return scores
