"""Sizes past which work is refused at once, and names that are safe as file names."""

import re

from assetgen.errors import AssetgenError

MAX_SIDE = 16_384
MAX_VERTICES = 20_000_000
MAX_INSTANCES = 20_000_000
MAX_ASSETS = 1_000_000

_NAME = re.compile(r"\w([\w .-]*[\w-])?")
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
    if not _NAME.fullmatch(name) or len(name.encode()) > _MAX_NAME_BYTES:
        raise AssetgenError(
            f"{name!r} cannot name a {kind}. Use up to {_MAX_NAME_BYTES} letters, digits, "
            "'_' and '-', with spaces and dots only between them."
        )
    if _WINDOWS_DEVICE.fullmatch(name):
        raise AssetgenError(f"{name!r} cannot name a {kind}: Windows reserves it. Choose another.")
