"""Sizes past which work is refused at once, and names that are safe as file names."""

import os
import re
import unicodedata
import zlib
from pathlib import Path

from assetgen.core.errors import AssetgenError

MAX_SIDE = 16_384
MAX_VERTICES = 20_000_000
MAX_INSTANCES = 20_000_000
MAX_ASSETS = 1_000_000
TIMEOUT = 600.0
"""Seconds that one of a library's jobs may take, unless the user says otherwise."""

_NAME = re.compile(r"\w([\w .-]*[\w-])?")
# Persian and Indic words hold these between their letters.
_JOINERS = "\u200c\u200d"
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_MAX_NAME_BYTES = 200


def require_side(side: int) -> None:
    if not 1 <= side <= MAX_SIDE:
        raise AssetgenError(f"An image's side must be 1 to {MAX_SIDE:,} pixels, not {side:,}.")


def require_vertices(count: int) -> None:
    if count > MAX_VERTICES:
        raise AssetgenError(f"An asset may have up to {MAX_VERTICES:,} vertices, not {count:,}.")


def require_instances(count: int) -> None:
    if count > MAX_INSTANCES:
        raise AssetgenError(f"An asset may have up to {MAX_INSTANCES:,} instances, not {count:,}.")


def require_name(kind: str, name: str) -> None:
    """Refuse a name that could leave its folder, or that some system cannot store."""
    letters = name
    if not name.isascii():
        letters = name[:1] + "".join("_" if _is_mark(each) else each for each in name[1:])
    if not _NAME.fullmatch(letters):
        raise AssetgenError(
            f"{name!r} cannot name a {kind}. Use letters, digits, '_' and '-', "
            "with spaces and dots only between them."
        )
    if (size := len(name.encode())) > _MAX_NAME_BYTES:
        raise AssetgenError(
            f"{name!r} cannot name a {kind}. Use up to {_MAX_NAME_BYTES} bytes, not {size}."
        )
    if _WINDOWS_DEVICE.fullmatch(name):
        raise AssetgenError(f"{name!r} cannot name a {kind}: Windows reserves it. Choose another.")


def fitted_name(name: str) -> str:
    """A name that was made by adding to a user's, cut to the limit. It stays apart from others.

    >>> fitted_name("oak_bark"), fitted_name("n" * 200 + "_bark")[-12:]
    ('oak_bark', 'nnn_6702d40b')
    """
    if len(whole := name.encode(errors="replace")) <= _MAX_NAME_BYTES:
        return name
    end = f"_{zlib.crc32(whole):08x}"
    return whole[: _MAX_NAME_BYTES - len(end)].decode(errors="ignore") + end


def name_from(text: str, filler: str = "_", punctuation: str = " .-") -> str:
    """The text with `filler` for each run of what is not part of a word, or of `punctuation`.

    macOS spells an accent apart from its letter, and both spellings give one name.

    >>> name_from("oak (old)"), name_from("a b/c", "-", ".")
    ('oak _old_', 'a-b-c')
    """
    name = ""
    for each in unicodedata.normalize("NFC", text):
        in_word = each.isalnum() or (_is_mark(each) and name[-1:] not in ("\0", *punctuation, ""))
        name += each if in_word or each in f"_{punctuation}" else "\0"
    return re.sub("\0+", filler, name)


def require_portable(path: Path) -> None:
    """Refuse to make a file or folder whose name Windows keeps for a device."""
    for each in (path, *path.parents):
        if _WINDOWS_DEVICE.fullmatch(each.name.rstrip(" .")) and not os.path.isdir(each):  # noqa: PTH112
            raise AssetgenError(
                f"Cannot write {path}: Windows reserves the name {each.name!r}. Choose another."
            )


def _is_mark(character: str) -> bool:
    """Whether it belongs to the letter before it, as Thai tone marks and Hindi vowels do."""
    return unicodedata.category(character).startswith("M") or character in _JOINERS
