"""Turns whatever a malformed file makes a parser raise into one message."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from assetgen.core.errors import AssetgenError


@contextmanager
def reading(name: str, passing: bool = False) -> Iterator[None]:
    """`passing` lets our own errors through as they are."""
    try:
        yield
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
