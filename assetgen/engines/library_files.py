"""Where a library holds the engines' shared files, and which of them it has."""

from pathlib import Path

import msgspec

from assetgen.bundle.manifest import Inside, digest
from assetgen.engines import shared_files

FOLDER = "engine_files"
HASHES = f"{FOLDER}/.hashes.json"


def files_for(engines: tuple[str, ...]) -> dict[str, bytes]:
    """By their paths in the library."""
    return {f"{FOLDER}/{path}": data for path, data in shared_files(engines).items()}


def hashes_in(library: Path) -> dict[str, str]:
    """Of the files that earlier runs wrote. Without them, any file that differs is the user's."""
    try:
        return msgspec.json.decode((library / HASHES).read_bytes(), type=dict[Inside, str])
    except (FileNotFoundError, NotADirectoryError, msgspec.MsgspecError):
        return {}


def has(library: Path, engine: str) -> bool:
    """Whether it was given this version's files, which a new material needs. Edits may follow."""
    written = hashes_in(library)
    return all(
        written.get(name) == digest(name, data) and (library / name).is_file()
        for name, data in files_for((engine,)).items()
    )
