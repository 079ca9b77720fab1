"""The current project folder, and the things in it that go by a name and hide stock ones."""

import os
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from assetgen.authoring.folders import STOCK
from assetgen.authoring.reads import note, unrecorded
from assetgen.core.errors import AssetgenError, unknown
from assetgen.effects.effect import EFFECT_FILE, STOCK_FOLDER


@dataclass(frozen=True)
class Catalogue:
    """One sort of named thing. Each is a file or a folder in one subfolder of a project."""

    noun: str
    subfolder: str
    suffix: str
    """Empty where each thing is a folder."""
    stock: Path
    marker: str = ""
    """Where each thing is a folder, the file that tells it from any other folder."""

    def find(self, name: str) -> Path | None:
        """The project's thing of that name, or else the stock one. The look-up is recorded."""
        folder = project_folder() / self.subfolder
        if Path(name).name != name:
            return None
        own = self.within(folder, name).get(name)
        note("name", folder / (name + self.suffix))
        return own or self.within(self.stock, name).get(name)

    def require(self, name: str) -> Path:
        if found := self.find(name):
            return found
        raise unknown(self.noun, name, self.all())

    def require_alike(self, name: str) -> Path:
        """The thing of that name, in any letter case."""
        name = unicodedata.normalize("NFC", name)
        if found := self.find(name):
            return found
        alike = (each for each in self.all() if each.casefold() == name.casefold())
        return self.require(next(alike, name))

    def text_of(self, file: Path) -> str:
        """The text of a TOML file."""
        try:
            return file.read_text("utf-8-sig")
        except UnicodeDecodeError as error:
            message = f"{file} is not UTF-8, which TOML must be. Save it as that."
            raise AssetgenError(message) from error
        except OSError as error:
            noun = self.noun.removesuffix(" file")
            raise AssetgenError(f"Cannot read the {noun} file {file}: {error.strerror}.") from error

    def all(self) -> dict[str, Path]:
        folder = project_folder() / self.subfolder
        note("listing", folder)
        return dict(sorted((self.within(self.stock) | self.within(folder)).items()))

    def within(self, folder: Path, only: str | None = None) -> dict[str, Path]:
        """The things in one folder, by name. Names that start with `_` are helpers."""
        found = {}
        with unrecorded():
            entries = os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208
            if only is not None and only.isascii():
                entries = [each for each in entries if each.startswith(only) or not each.isascii()]
            for entry in sorted(entries):
                if entry[0] in "_." or not entry.lower().endswith(self.suffix):
                    continue
                # A Python project in a folder called `species` is no folder of species.
                if entry == "pyproject.toml":
                    continue
                name = self.name_of(entry)
                if only in (None, name) and (folder / entry / self.marker).is_file():
                    found[name] = folder / entry
        return found

    def name_of(self, entry: str) -> str:
        """macOS may store an accent apart from its letter, which is not how people type it."""
        return unicodedata.normalize("NFC", entry[: len(entry) - len(self.suffix)])


RECIPES = Catalogue("recipe", "recipes", ".py", STOCK)
EFFECTS = Catalogue("effect", "effects", "", STOCK_FOLDER, EFFECT_FILE)
SPECIES = Catalogue("species", "species", ".toml", STOCK / "species")
RULES = Catalogue("rules file", "rules", ".toml", STOCK / "rules")
CATALOGUES = (RECIPES, SPECIES, EFFECTS, RULES)

_current: ContextVar[Path | None] = ContextVar("project", default=None)
_of_process: list[Path] = []


def project_folder() -> Path:
    """The one in use, or else that of the working folder."""
    return _current.get() or (_of_process[-1] if _of_process else project_of(Path.cwd()))


def project_of(start: Path) -> Path:
    """The nearest folder at or above `start` that holds named things. With none, `start`."""
    with unrecorded():
        for folder in (start, *start.parents):
            try:
                # Anyone can put code in a shared folder such as /tmp.
                if folder != start and folder.stat().st_mode & stat.S_ISVTX:
                    break
                # Every look-up by name comes this way, and most folders have no such subfolder.
                there = (each for each in CATALOGUES if os.path.isdir(f"{folder}/{each.subfolder}"))  # noqa: PTH112
                places = ((each, folder / each.subfolder) for each in there)
                if any(place != each.stock and each.within(place) for each, place in places):
                    return folder
            except OSError:
                break
    return start


@contextmanager
def using_project(folder: Path, *, in_every_thread: bool = False) -> Iterator[None]:
    """Names are looked up in `folder`. A worker sets it for the threads that a recipe starts."""
    token = _current.set(folder)
    if in_every_thread:
        _of_process.append(folder)
    try:
        yield
    finally:
        _current.reset(token)
        if in_every_thread:
            _of_process.pop()


def found_as(wanted: Path) -> Path | None:
    """What a recorded look-up finds now in its project, in whichever spelling."""
    for each in CATALOGUES:
        if wanted.parent.name == each.subfolder:
            name = wanted.name.removesuffix(each.suffix)
            return each.within(wanted.parent, name).get(name)
    return None
