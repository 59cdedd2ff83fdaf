"""Where a network runs, in what precision, and how much it is given at once."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import torch
from numpy.typing import NDArray
from torch import Tensor

from learning.errors import LearningError
from learning.transformer_encoder import CPU_BATCH_TOKENS, GPU_BATCH_TOKENS, best_device, quickest_precision

Result = TypeVar("Result")


class Device:
    def __init__(self) -> None:
        self.name = best_device()
        self.tokens_at_once = CPU_BATCH_TOKENS if self.name == "cpu" else GPU_BATCH_TOKENS
        # Not float16, which would need its loss scaled.
        self.uses_bf16 = (
            torch.cuda.is_bf16_supported(including_emulation=False)
            if self.name == "cuda"
            else quickest_precision(self.name) == torch.bfloat16
        )

    def autocast(self) -> torch.autocast:
        return torch.autocast(self.name, torch.bfloat16, enabled=self.uses_bf16)

    def tensors(self, arrays: Iterable[NDArray[Any]]) -> list[Tensor]:
        tensors = map(torch.from_numpy, arrays)
        if self.name == "cuda":
            # From pinned memory the copy is queued, and the next batch is built while the GPU works.
            return [tensor.pin_memory().to(self.name, non_blocking=True) for tensor in tensors]
        return [tensor.to(self.name) for tensor in tensors]

    def rows_at_once(self, length: int) -> int:
        return max(1, self.tokens_at_once // length)

    def within_memory(self, work: Callable[[], Result], rows: int, length: int) -> Result:
        """Runs `work`, which splits its rows by `rows_at_once`, halving that whenever memory runs out."""
        while True:
            try:
                return work()
            except torch.OutOfMemoryError as error:
                tried = min(rows, self.rows_at_once(length))
                if tried == 1:
                    raise out_of_memory() from error
                self.tokens_at_once = tried // 2 * length
            # Only here, since the error's traceback held on to the failed batch.
            self.release()

    def release(self) -> None:
        if self.name == "cuda":
            torch.cuda.empty_cache()


def out_of_memory() -> LearningError:
    return LearningError("The model does not fit in memory. Choose a smaller base, or free the GPU.")
