"""A file's bytes, whole or made piece by piece so that a large one is never held in memory."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

Piece: TypeAlias = bytes | memoryview
Streamed: TypeAlias = Callable[[], Iterable[Piece]]
Contents: TypeAlias = bytes | Streamed


def pieces_of(contents: Piece | Streamed) -> Iterable[Piece]:
    return contents() if callable(contents) else [contents]


def joined(contents: Contents) -> bytes:
    return b"".join(pieces_of(contents))
