"""Files that make a bundle work in an engine. Each subpackage is an engine."""

import importlib
import pkgutil
from collections.abc import Iterable
from typing import Protocol, cast

from assetgen.bundle.pack import Packed
from assetgen.core.errors import AssetgenError, unknown


class Engine(Protocol):
    ACCEPTS: set[str]
    """What it can read of the things that `bundle.compact` lists."""

    def shared_files(self) -> dict[str, bytes]:
        """The same for every asset, by their paths in the engine's shared folder."""

    def asset_files(self, packed: Packed, shared_path: str) -> dict[str, bytes]:
        """By their paths in the bundle. `shared_path` leads from there to the shared folder."""


def names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)


def engine(name: str) -> Engine:
    return cast(Engine, importlib.import_module(f"{__name__}.{name}"))


def chosen(typed: Iterable[str] | str) -> tuple[str, ...]:
    """The engines that a user named, each once and in a fixed order."""
    words = list(typed) if isinstance(typed, list | tuple | set | frozenset) else [typed]
    found, known = set(), names() if words else []
    for word in words:
        if not isinstance(word, str):
            raise AssetgenError(f"Name engines as text, from: {', '.join(known)}. Not {word!r}.")
        for name in map(str.strip, word.split(",")):
            if name.lower() not in known:
                raise unknown("engine", name, known)
            found.add(name.lower())
    return tuple(sorted(found))


def shared_files(engines: Iterable[str]) -> dict[str, bytes]:
    """Each engine's in a folder of its name."""
    return {
        f"{name}/{path}": data
        for name in engines
        for path, data in _ordered(engine(name).shared_files()).items()
    }


def require_engine_to_compact_for(engines: tuple[str, ...]) -> None:
    if not engines:
        raise AssetgenError(
            "--compact keeps only what your engine reads, so name one: with --engine, "
            f"or under engines in a library's file. They are {', '.join(names())}."
        )


def compact_for(packed: Packed, engines: tuple[str, ...], in_library: bool) -> None:
    """Cuts the bundle down to what all these engines read. Call it before `equip`."""
    from assetgen.bundle.compact import compact

    compact(packed, set.intersection(*(engine(name).ACCEPTS for name in engines)), in_library)


def equip(packed: Packed, engines: tuple[str, ...], shared_in: str = "") -> None:
    """Adds the engines' files. `shared_in` leads to shared files that are kept outside it."""
    packed.manifest.engines = list(engines)
    if not packed.manifest.model:
        for name in engines:
            # Optional, as most engines take textures as they are.
            if settings := getattr(engine(name), "import_settings", None):
                packed.add(_ordered(settings(packed)))
        return
    files = {} if shared_in else shared_files(engines)
    for name in engines:
        from assetgen.bundle.compact import ANIMATION

        if packed.manifest.model.animated and ANIMATION not in engine(name).ACCEPTS:
            raise AssetgenError(f"The {name} files move it with our shader. Leave out animate.")
        shared_path = f"{shared_in}/{name}" if shared_in else name
        files |= _ordered(engine(name).asset_files(packed, shared_path))
    packed.add(files)


def _ordered(files: dict[str, bytes]) -> dict[str, bytes]:
    """The manifest keeps this order. Sorting `Path`s would ignore letter case on Windows only."""
    return dict(sorted(files.items()))
