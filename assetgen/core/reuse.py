"""Spares the variants of a plant from each painting the same textures again."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import deepcopy
from functools import wraps
from typing import Any, ParamSpec, TypeVar

_P = ParamSpec("_P")
_T = TypeVar("_T")
# Variants are made one after another, and a rock paints two surfaces.
_REMEMBERED = 2
_calls: ContextVar[dict[object, deque[Any]] | None] = ContextVar("calls", default=None)


@contextmanager
def reusing() -> Iterator[None]:
    """Within it, a `reusable` function remembers its last results. Afterwards none is kept."""
    token = _calls.set(defaultdict(lambda: deque(maxlen=_REMEMBERED)))
    try:
        yield
    finally:
        _calls.reset(token)


def reusable(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """For a pure function. Each caller gets a copy, which it may change."""

    @wraps(function)
    def remembering(*given: _P.args, **named: _P.kwargs) -> _T:
        calls = _calls.get()
        # What is hashed by identity, such as an image, may have changed since.
        if calls is None or not all(map(_is_value, (*given, *named.values()))):
            return function(*given, **named)
        for arguments, result in calls[function]:
            if arguments == (given, named):
                return deepcopy(result)
        result = function(*given, **named)
        calls[function].append(((given, named), deepcopy(result)))
        return result

    return remembering


def _is_value(argument: object) -> bool:
    kind = type(argument)
    return argument is None or kind.__hash__ not in (None, object.__hash__)
