"""The UIDs by which Godot finds a scene or a resource that has moved.

A UID belongs to a file's place, not to its contents. So it is given as the file is written, kept
by every rebuild, and left out of the file's hash.
"""

import hashlib
import re
from pathlib import Path

SUFFIXES = (".tscn", ".tres")

_DIGITS = "abcdefghijklmnopqrstuvwxy012345678"
_OWN_UID = re.compile(rb'(?:\xef\xbb\xbf)?\[gd_[^\n]* uid="(uid://[a-z0-9]+)"')
_HEADING = re.compile(rb"(?:\[(?:gd_scene|gd_resource|ext_resource)\b[^\n]*\n+)+")
_ADDED = re.compile(rb' (?:uid="[^"]*"|load_steps=\d+)|(?<= path=")\./')


def with_uid(text: bytes, path: Path, identity: bytes = b"") -> bytes:
    """The text to write at `path`. `identity` tells it from what was there and has moved away.

    Outside a project it gets none, since it might be copied into one that holds its like.
    """
    uid = _uid_at(path)
    if not uid:
        path = path.resolve()
        project = next((each for each in path.parents if (each / "project.godot").is_file()), None)
        if not project:
            return text
        place = path.relative_to(project).as_posix()
        uid = _spelt(hashlib.sha256(place.encode() + identity).digest())
    return text.replace(b"]", b' uid="%s"]' % uid, 1)


def without_uids(text: bytes) -> bytes:
    """As we made it, before `with_uid` and before the editor moved it. Lines must end in LF."""
    if not _OWN_UID.match(text) or not (heading := _HEADING.match(text)):
        return text
    lines = filter(None, _ADDED.sub(b"", heading[0]).split(b"\n"))
    return b"\n\n".join([*lines, text[heading.end() :]])


def _uid_at(path: Path) -> bytes | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        found = _OWN_UID.match(file.read(256))
    return found[1] if found else None


def _spelt(hashed: bytes) -> bytes:
    number, letters = int.from_bytes(hashed[:8]) >> 1, ""
    while number:
        number, digit = divmod(number, len(_DIGITS))
        letters = _DIGITS[digit] + letters
    return f"uid://{letters}".encode()
