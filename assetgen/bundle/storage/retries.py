"""Retries a file operation while another program has the file open, as Windows requires."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar

# In seconds. Importers, indexers and virus scanners mostly let go within one.
PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def patiently(
    path: Path,
    action: Callable[_Arguments, _Result],
    *args: _Arguments.args,
    **kwargs: _Arguments.kwargs,
) -> _Result:
    """Calls `action` until it is allowed at `path`, or raises a PermissionError that names it."""
    pauses = iter(PAUSES)
    while True:
        try:
            return action(*args, **kwargs)
        except PermissionError as error:
            if (pause := next(pauses, None)) is None:
                message = f"{path} is open in another program, or is protected"
                raise PermissionError(message) from error
            time.sleep(pause)
