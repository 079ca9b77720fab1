"""Checks that bundle names are unique. Seeds are kept as ranges, so `count` costs no memory."""

import os
import unicodedata

from assetgen.bundle.manifest import POOL
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_name
from assetgen.library import engine_files
from assetgen.library.plan.group import Group, numbered

_RESERVED = (
    "index.json",
    "index.html",
    "manifest.json",
    "contact_sheets",
    engine_files.FOLDER,
    POOL,
)
_NO_SEED = range(-1, 0)


class Names:
    def __init__(self) -> None:
        self._runs: dict[str, list[tuple[str, range, int]]] = {}

    def claim(self, group: Group, entry: int) -> None:
        """Refuses a name that is unsafe, or that is taken in any letter case."""
        for stem, _ in group.stems():
            require_name("bundle", group.name_of(stem, group.seeds[-1]))
            _require_storable(stem)
            if not group.numbered and _folded(stem) in _RESERVED:
                raise AssetgenError(f"The library itself writes {stem}. Choose another name.")
            start, seeds = (stem, group.seeds) if group.numbered else _split(stem)
            runs = self._runs.setdefault(_folded(start), [])
            for _, taken, other in runs:
                if (seed := max(seeds.start, taken.start)) < min(seeds.stop, taken.stop):
                    if group.conversion and other == entry and not group.sweep:
                        raise AssetgenError(
                            f"{group.recipe.written} and another model would both be called "
                            f"{stem}. Give each folder an entry with a name of its own."
                        )
                    raise _taken(group.name_of(stem, seed), None if other == entry else other)
            runs.append((start, seeds, entry))

    def __contains__(self, name: str) -> bool:
        stem, seeds = _split(name)
        runs = self._runs.get(_folded(stem), ())
        return any(stem == spelt and seeds.start in taken for spelt, taken, _ in runs)


def _require_storable(name: str) -> None:
    try:
        os.fsencode(name)
    except UnicodeEncodeError as error:
        raise AssetgenError(
            f"File names are {error.encoding} here, which cannot spell {name}. Use a UTF-8 locale."
        ) from error


def _taken(name: str, entry: int | None) -> AssetgenError:
    if entry is None:
        return AssetgenError(f"Two values of the sweep give the name {name}. Remove one.")
    return AssetgenError(
        f"Entry {entry} also makes {name}, in this or another letter case. "
        "Give one of them its own name or seed."
    )


def _folded(name: str) -> str:
    """The name as file systems compare it: without letter case, and with accents spelt one way."""
    return unicodedata.normalize("NFD", name.upper().casefold())


def _split(name: str) -> tuple[str, range]:
    stem, _, digits = name.rpartition("_")
    if digits.isdecimal() and numbered(stem, int(digits)) == name:
        return stem, range(int(digits), int(digits) + 1)
    return name, _NO_SEED
