"""Lets a recipe import the files beside it, without another folder's recipes seeing them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def importing_beside(file: str) -> Iterator[None]:
    folder = Path(file).absolute().parent
    before = set(sys.modules)
    # Last, so that a recipe called `random.py` hides nothing.
    sys.path.append(str(folder))
    sys.path_importer_cache.pop(str(folder), None)
    try:
        yield
    finally:
        added = set(sys.modules) - before
        siblings = {name for name in added if "." not in name and _found_in(folder, name)}
        sys.path.remove(str(folder))
        for name in added:
            if name.partition(".")[0] in siblings:
                del sys.modules[name]


def _found_in(folder: Path, name: str) -> bool:
    spec = getattr(sys.modules[name], "__spec__", None)
    places = [spec.origin, *(spec.submodule_search_locations or ())] if spec else []
    return str(folder / f"{name}.py") in places or str(folder / name) in places
