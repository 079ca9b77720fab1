"""Undo and redo."""

from typing import Generic, TypeVar

State = TypeVar("State")


class History(Generic[State]):
    def __init__(self, first: State) -> None:
        self._states, self._at = [first], 0

    def record(self, state: State) -> None:
        """Makes a step of it if it is a change, and then forgets what had been undone."""
        if state != self._states[self._at]:
            self._at += 1
            self._states[self._at :] = [state]

    def can_step(self, step: int) -> bool:
        return 0 <= self._at + step < len(self._states)

    def step(self, step: int) -> State:
        """The state before, for -1, or after. At either end it stays."""
        self._at += step * self.can_step(step)
        return self._states[self._at]
