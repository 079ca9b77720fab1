"""The result of one measurement."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    check: str
    subject: str
    measured: str
    ok: bool

    def __str__(self) -> str:
        return f"{self.check}: {self.subject}: {self.measured}"
