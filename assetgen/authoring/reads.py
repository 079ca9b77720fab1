"""Records the files and folders that a build opens or looks for, through Python's audit hooks."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from pathlib import Path
from types import FrameType
from typing import Any, Literal, NamedTuple, TypeAlias

from assetgen.authoring.folders import PACKAGE, STOCK

Kind: TypeAlias = Literal["content", "listing", "existence", "name", "working folder"]
Stamp: TypeAlias = tuple[int, int, int]

_STOCK = f"{STOCK}{os.sep}"
_SYSTEM = ("/proc", "/sys", "/dev", "/etc", "/usr/lib", "/usr/share")
_PACKAGES = (f"{os.sep}site-packages{os.sep}", f"{os.sep}dist-packages{os.sep}")
_stat = os.stat


class Read(NamedTuple):
    kind: Kind
    """What the build asked about the path. `name` is a look-up in the project folder."""
    path: str
    """Absolute. There may be nothing there."""


class Reads:
    """What one build has read so far. Python, installed packages and assetgen are left out."""

    def __init__(self) -> None:
        self.stamps: dict[Read, Stamp | None] = {}
        """As each path was when first read, so that a save during the build can be told."""
        self.listings: dict[str, list[str] | None] = {}
        """What each folder held when it was first listed."""
        self._written: set[str] = set()

    @property
    def files(self) -> set[Path]:
        """The files that were opened: recipes, modules, images, models and data."""
        found = self.stamps.items()
        return {Path(read.path) for read, stamp in found if stamp and read.kind == "content"}

    @property
    def paths(self) -> set[Path]:
        """Also the folders that were listed, and what was looked for and not found."""
        return {Path(read.path) for read in self.stamps if read.kind != "working folder"}

    def add(self, read: Read) -> None:
        if read not in self.stamps and read.path not in self._written:
            self.stamps[read] = stamp_of(read.path)
            if read.kind == "listing":
                self.listings[read.path] = entries_of(read.path)


_current: ContextVar[tuple[Reads, ...] | None] = ContextVar("reads", default=None)
# Each recording, with the threads that ran before it. Any later thread may be the recipe's.
_under_way: list[tuple[Reads, set[threading.Thread]]] = []


@contextmanager
def recording(reads: Reads | None = None) -> Iterator[Reads]:
    """Adds what is read inside to `reads`, and to any recording around this one."""
    _install_hook()
    reads = reads or Reads()
    entry = reads, set(threading.enumerate())
    token = _current.set((*(_current.get() or ()), reads))
    _under_way.append(entry)
    try:
        yield reads
    finally:
        _under_way.remove(entry)
        _current.reset(token)


@contextmanager
def unrecorded() -> Iterator[None]:
    """For a search that notes its own outcome, so that its listings make nothing stale."""
    token = _current.set(())
    try:
        yield
    finally:
        _current.reset(token)


def note(kind: Kind, path: os.PathLike[str] | str) -> None:
    """Records a read that no hook sees."""
    if kind in ("existence", "listing") and _is_a_package_starting():
        return
    for reads in _listeners():
        if not os.path.isabs(path):  # noqa: PTH117
            reads.add(Read("working folder", str(Path.cwd())))
        reads.add(Read(kind, absolute(path)))


def absolute(path: os.PathLike[str] | str) -> str:
    """The path without `..`, which after a link does not lead back the way it came."""
    before, up, after = os.fspath(path).rpartition(f"..{os.sep}")
    if up and before[-1:] in ("", os.sep):
        path = Path(os.path.realpath(before + up), after)
    return os.path.abspath(path)  # noqa: PTH100


def stamp_of(path: str) -> Stamp | None:
    try:
        status = _stat(path)
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def entries_of(folder: str) -> list[str] | None:
    """The names in a folder, with a slash after each folder's."""
    try:
        with unrecorded(), os.scandir(folder) as entries:
            names = (each.name + "/" * each.is_dir() for each in entries)
            return sorted(name for name in names if name != "__pycache__/")
    except OSError:
        return None


@cache
def _installed_folders() -> tuple[str, ...]:
    import numpy as np

    folders = [PACKAGE, Path(os.__file__).parent, *map(Path, _SYSTEM)]
    archive = f"python{sys.version_info.major}{sys.version_info.minor}.zip"
    folders += [Path(sys.base_prefix, part) for part in ("lib", "DLLs", archive)]
    # Packages may be in a folder of any name, as after `pip install --target`.
    if not Path.cwd().is_relative_to(packages := Path(np.__file__).parents[1]):
        folders.append(packages)
    return tuple(os.path.normcase(f"{folder}{os.sep}") for folder in folders)


def is_installed(path: str) -> bool:
    """Whether an absolute path belongs to the system, Python, a package or assetgen's own code."""
    folded = os.path.normcase(path + os.sep)
    return folded.startswith(_installed_folders()) or any(part in folded for part in _PACKAGES)


@cache
def watch_existence_checks() -> None:
    """Makes `exists`, `is_file` and the like count as reads, though they raise no audit event.

    This replaces functions of `os` for good, so it is only for processes of our own.
    """

    def watched(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def check(path: Any, *arguments: Any, **options: Any) -> Any:
            if _under_way and options.get("dir_fd") is None:
                _saw("existence", path)
            return function(path, *arguments, **options)

        for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
            if function in able:
                able.add(check)
        return check

    checks = {os: ("stat", "access"), os.path: ("exists", "lexists", "isfile", "isdir")}
    for module, names in checks.items():
        for name in names:
            setattr(module, name, watched(getattr(module, name)))


def _listeners() -> tuple[Reads, ...]:
    if (own := _current.get()) is not None:
        return own
    return tuple(reads for reads, older in _under_way if threading.current_thread() not in older)


def _is_a_package_starting() -> bool:
    """Whether an installed module is being imported. Many look for optional ones everywhere."""
    frame: FrameType | None = sys._getframe(1)
    while frame:
        code = frame.f_code
        if not code.co_filename.startswith("<"):
            if not is_installed(code.co_filename):
                return False
            if code.co_name == "<module>":
                return frame.f_globals.get("__name__") != "__main__"
        frame = frame.f_back
    return False


@cache
def _install_hook() -> None:
    """Only once there is a build, since a hook cannot be removed."""
    _installed_folders()
    sys.addaudithook(_hook)


def _hook(event: str, arguments: tuple[Any, ...]) -> None:
    if not _under_way:
        return
    if event == "open":
        path, _, flags = arguments
        if flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
            _wrote(path)
        else:
            _saw("content", path)
    elif event == "sqlite3.connect" and arguments[0] not in ("", ":memory:"):
        _saw("content", arguments[0])
    elif event == "os.mkdir":
        _wrote(arguments[0])
    elif event in ("os.listdir", "os.scandir"):
        caller = sys._getframe(1).f_globals.get("__name__", "")
        # The import system lists whole folders in search of one name.
        if "importlib" not in caller:
            _saw("listing", arguments[0] or ".")


def _saw(kind: Kind, path: object) -> None:
    if not isinstance(path, str | bytes | os.PathLike) or not _listeners():
        return
    text = os.fsdecode(path)
    # Python opens `<string>` and the like to quote a line of code that has no file.
    if "\0" in text or "__pycache__" in text or text.startswith("<") or text == os.devnull:
        return
    whole = absolute(text)
    if kind == "content" if f"{whole}{os.sep}".startswith(_STOCK) else not is_installed(whole):
        note(kind, text)


def _wrote(path: object) -> None:
    """A scratch file is no input, though the build reads it back."""
    if isinstance(path, str | bytes | os.PathLike) and "\0" not in (text := os.fsdecode(path)):
        for reads in _listeners():
            if not stamp_of(text):
                reads._written.add(absolute(text))
