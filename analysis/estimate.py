"""A figure with its 95% interval, or the reason why there is none."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Estimate:
    value: float | None
    low: float | None
    high: float | None
    reason: str = ""

    @classmethod
    def undefined(cls, reason: str) -> "Estimate":
        return cls(None, None, None, reason)

    def as_json(self) -> dict[str, float | str | None]:
        figures: dict[str, float | str | None] = {"value": self.value, "low": self.low, "high": self.high}
        if None in figures.values():
            figures["reason"] = self.reason
        return figures
