"""Ends generated files with a checksum, to tell them from files that a user made or edited."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from assetgen.bundle.storage.obstacles import EDITED, NOT_OURS, Obstacle, in_place_of, refuse
from assetgen.bundle.storage.store import replace_file

# A comment in HTML. JPEG readers stop before it.
_CHECKSUM = re.compile(rb"<!-- assetgen (\w{64}) (\w{64}) -->\s*\Z")
_CHECKSUM_ROOM = 200


def source_of(path: Path) -> str | None:
    """The hash of what the file was made from, or None unless it is ours and unedited."""
    if not path.is_file():
        return None
    data = path.read_bytes()
    found = _CHECKSUM.search(data, max(len(data) - _CHECKSUM_ROOM, 0))
    if found and found[2].decode() == _digest(data[: found.start()]):
        return found[1].decode()
    return None


def obstacles_at(paths: Iterable[Path]) -> list[Obstacle]:
    """The files at `paths` that a user made or edited."""
    return [
        in_place_of(path, f"{EDITED}, or {NOT_OURS}")
        for path in paths
        if os.path.lexists(path) and source_of(path) is None
    ]


def needs_writing(path: Path, source: str, force: bool) -> bool:
    """Whether the file has to be written. Refuses to lose one that is not ours."""
    if (found := source_of(path)) is None:
        refuse(path.parent, obstacles_at([path]), force)
    return found != source


def write_with_checksum(path: Path, data: bytes, source: str) -> None:
    checksum = f"<!-- assetgen {source} {_digest(data)} -->\n".encode()
    replace_file(path, lambda: iter((data, checksum)))


def _digest(data: bytes) -> str:
    # Version control rewrites line endings, and that is not an edit.
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()
