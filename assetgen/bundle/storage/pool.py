"""The images that a compact library holds once, named by their contents, beside its bundles."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from assetgen.bundle.manifest import FILE, POOL, digest_on_disk, read_manifest
from assetgen.core.errors import AssetgenError

_OURS = re.compile(r"([0-9a-f]{24})_\w+\.(png|webp)")
_SIDECARS = (".import", ".meta")


def missing_from_pool(library: Path, names: Iterable[str]) -> dict[str, Path]:
    """The paths of those of a bundle's pooled files that are absent, or are damaged images."""
    pool = library / POOL
    paths = {name: pool / name.rpartition("/")[2] for name in names}
    if paths and (pool.is_symlink() or pool.is_file()):
        raise AssetgenError(f"{pool} is no folder, but the library's images go there. Move it.")
    return {name: path for name, path in paths.items() if not _is_sound(pool, path.name)}


def tidy_pool(library: Path) -> None:
    """Removes the pooled images that no bundle in the folder uses, unless they were changed."""
    pool = library / POOL
    if not pool.is_dir() or pool.is_symlink():
        return
    used = set()
    for file in library.glob(f"*/{FILE}"):
        try:
            used |= {name.rpartition("/")[2] for name in read_manifest(file.parent).pooled}
        except AssetgenError:
            # It cannot tell us what it needs.
            return
    for name in set(os.listdir(pool)) - used:  # noqa: PTH208
        if _OURS.fullmatch(name) and _is_sound(pool, name):
            for suffix in ("", *_SIDECARS):
                (pool / f"{name}{suffix}").unlink(missing_ok=True)
    with suppress(OSError):
        pool.rmdir()


def _is_sound(pool: Path, name: str) -> bool:
    if not (ours := _OURS.fullmatch(name)):
        return os.path.lexists(pool / name)
    return (digest_on_disk(pool, name) or "").startswith(ours[1])
