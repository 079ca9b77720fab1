"""Turns whatever a malformed file makes a parser raise into one message."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_vertices


class _TooLarge(AssetgenError):
    """The file is sound, but past a limit."""


def require_room(vertices: int) -> None:
    """For use while `reading`, which would call the file damaged."""
    try:
        require_vertices(vertices)
    except AssetgenError as error:
        raise _TooLarge(error) from error


@contextmanager
def reading(name: str, passing: bool = False) -> Iterator[None]:
    """`passing` lets our own errors through as they are."""
    try:
        yield
    except _TooLarge as error:
        raise AssetgenError(f"{name} is too large. {error}") from error
    except (LookupError, TypeError, AttributeError) as error:
        raise AssetgenError(
            f"{name} is damaged: an entry is missing or wrong ({error})."
        ) from error
    except (
        AssetgenError,
        ValueError,
        OverflowError,
        RecursionError,
        msgspec.MsgspecError,
    ) as error:
        if passing and isinstance(error, AssetgenError):
            raise
        raise AssetgenError(f"{name} is damaged: {str(error).rstrip('.')}.") from error
