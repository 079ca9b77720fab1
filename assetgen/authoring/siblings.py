"""Lets a recipe import the files beside it, without another folder's recipes seeing them."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import machinery
from importlib.machinery import FileFinder, ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from assetgen.authoring.folders import PACKAGE, STOCK
from assetgen.authoring.reads import absolute, is_installed, note, unrecorded


@dataclass(eq=False)
class _Scope:
    """The folder of a running recipe, and the top-level modules that came from it."""

    folder: str
    names: set[str] = field(default_factory=set)

    def take_modules(self) -> dict[str, ModuleType]:
        loaded = list(sys.modules) if self.names else []
        return {n: sys.modules.pop(n) for n in loaded if n.partition(".")[0] in self.names}


_scopes: list[_Scope] = []


@contextmanager
def importing_beside(file: str) -> Iterator[None]:
    """Modules from the file's folder are run afresh, and forgotten afterwards."""
    scope = _Scope(str(Path(absolute(file)).parent))
    outer = _scopes[-1] if _scopes else None
    if outer and outer.folder == scope.folder:
        yield
        return
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _FINDER)
    hidden = outer.take_modules() if outer else {}
    _scopes.append(scope)
    try:
        yield
    finally:
        _scopes.remove(scope)
        scope.take_modules()
        sys.modules.update(hidden)


@contextmanager
def forgetting_imports() -> Iterator[None]:
    """Unloads the user's other modules too, whose caches would hide reads from the next build."""
    before, search_path = set(sys.modules), list(sys.path)
    try:
        yield
    finally:
        sys.path[:] = search_path
        added = {name: sys.modules[name] for name in sys.modules.keys() - before}
        own, compiled = set(), set()
        for name, module in added.items():
            loader = getattr(getattr(module, "__spec__", None), "loader", None)
            if isinstance(loader, _FreshLoader):
                own.add(name.partition(".")[0])
            elif isinstance(loader, machinery.ExtensionFileLoader):
                # Python cannot load one of these twice.
                compiled.add(name.partition(".")[0])
        for name in added:
            if name.partition(".")[0] in own - compiled:
                del sys.modules[name]


@lru_cache(256)
def compiled(source: bytes, file: str) -> CodeType:
    """Kept by its text: a .pyc misses an edit made within the same second."""
    return compile(source, file, "exec", dont_inherit=True)


class _FreshLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        note("content", self.path)
        return compiled(self.get_data(self.path), self.path)


class _Finder:
    """Finds the user's modules while a recipe runs, and records where it looked."""

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        if not _scopes or name.partition(".")[0] == PACKAGE.name:
            return None
        scope = _scopes[-1]
        if path is not None:
            inside = name.partition(".")[0] in scope.names
            return _search(name, list(path) if inside else _users(path))
        with unrecorded():
            usual = PathFinder.find_spec(name)
        # A helper called `random.py` hides nothing that is installed.
        if usual and usual.origin and is_installed(usual.origin):
            return usual
        beside = None if scope.folder == str(STOCK) else _search(name, [scope.folder])
        if beside and (beside.loader or not usual or not usual.origin):
            scope.names.add(name)
            return beside
        found = _search(name, _users(sys.path))
        return found if found and found.loader else None


def _users(folders: Sequence[str]) -> list[str]:
    return [folder for folder in map(absolute, folders) if not is_installed(folder)]


def _search(name: str, folders: list[str]) -> ModuleSpec | None:
    portions = []
    for folder in folders:
        stem = Path(folder, name.rpartition(".")[2])
        for candidate in (stem / "__init__.py", f"{stem}.py", stem):
            note("existence", candidate)
        # A new finder each time, since one that is kept may not see a new file.
        spec = FileFinder(
            folder,
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (_FreshLoader, machinery.SOURCE_SUFFIXES),
        ).find_spec(name)
        if spec and spec.loader:
            if isinstance(spec.loader, machinery.ExtensionFileLoader):
                note("content", spec.loader.path)
            return spec
        portions += spec.submodule_search_locations or [] if spec else []
    if not portions:
        return None
    namespace = ModuleSpec(name, None, is_package=True)
    namespace.submodule_search_locations = portions
    return namespace


_FINDER = _Finder()
