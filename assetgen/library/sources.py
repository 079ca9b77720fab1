"""The files that a build depends on, found without running it."""

import ast
import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from assetgen.authoring.folders import STOCK
from assetgen.authoring.mixes import words_in
from assetgen.authoring.project import RECIPES
from assetgen.bundle.manifest import digest_on_disk

_PACKAGE = Path(__file__).parents[1]
# No bundle's bytes depend on these. Stock recipes count one by one, like the user's.
_ASIDE = {"__pycache__", "cli", "viewer", STOCK.name}
_FILE_LIKE = re.compile(r"[^\n\0]{1,250}\.[A-Za-z]\w{0,4}")


def tool_digest() -> str:
    hashed = hashlib.sha256(np.__version__.encode())
    for folder, folders, names in os.walk(_PACKAGE):
        folders[:] = sorted(set(folders) - _ASIDE)
        for name in sorted(name for name in names if name[0] != "."):
            hashed.update(Path(folder, name).read_bytes())
    return hashed.hexdigest()[:16]


def is_stock(file: Path) -> bool:
    return file.parent.resolve() == STOCK.resolve()


def looks_like_file(text: str) -> bool:
    return bool(_FILE_LIKE.fullmatch(text))


class Sources:
    """Reads each file once, however many assets use it."""

    def __init__(self) -> None:
        self._recipes = RECIPES.all()
        self._nodes: dict[Path, list[ast.AST]] = {}
        self._digests: dict[Path, tuple[int, str]] = {}

    def needed_by(self, files: Iterable[Path]) -> list[Path]:
        """Those files, what they import from beside them, and the recipes and files they name."""
        pending = [(file.absolute(), file.absolute().parent) for file in files]
        seen = set()
        while pending:
            if (each := pending.pop()) not in seen:
                seen.add(each)
                file, root = each
                pending += [(module, root) for module in self._imports(file, root)]
                named = self.named_in(self.texts(file), file.parent, root, Path.cwd())
                pending += [(other, other.parent) for other in named]
        return sorted({file for file, _ in seen})

    def named_in(self, texts: Iterable[str], *folders: Path) -> Iterator[Path]:
        for word in {word for text in texts for word in (text, *words_in(text))}:
            if word in self._recipes:
                yield self._recipes[word].absolute()
            elif looks_like_file(word):
                # Path.is_file raises for text that is too long to be a name.
                paths = (folder / word for folder in folders)
                yield from (path for path in paths if os.path.isfile(path))  # noqa: PTH113

    def texts(self, file: Path) -> set[str]:
        """The short strings in a Python file."""
        values = (node.value for node in self._parsed(file) if isinstance(node, ast.Constant))
        return {value for value in values if isinstance(value, str) and len(value) < 1000}

    def digest(self, file: Path) -> str:
        if file not in self._digests:
            self._digests[file] = _stamp(file), digest_on_disk(file.parent, file.name) or ""
        return self._digests[file][1][:16]

    def edited_since_read(self, file: Path) -> bool:
        return self._digests[file][0] != _stamp(file)

    def _parsed(self, file: Path) -> list[ast.AST]:
        if file not in self._nodes:
            try:
                tree = ast.parse(file.read_bytes() if file.suffix.lower() == ".py" else "")
            except (SyntaxError, ValueError):
                # The build reports it, with the line.
                tree = ast.parse("")
            self._nodes[file] = list(ast.walk(tree))
        return self._nodes[file]

    def _imports(self, file: Path, root: Path) -> Iterator[Path]:
        for node in self._parsed(file):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    yield from _module_files(root, alias.name)
            elif isinstance(node, ast.ImportFrom):
                start = file.parents[min(node.level, len(file.parents)) - 1] if node.level else root
                for alias in node.names:
                    yield from _module_files(start, f"{node.module or ''}.{alias.name}")


def _module_files(folder: Path, dotted: str) -> Iterator[Path]:
    if dotted.partition(".")[0] == _PACKAGE.name:
        return
    for part in filter(None, dotted.split(".")):
        yield from filter(Path.is_file, (folder / f"{part}.py", folder / part / "__init__.py"))
        folder /= part


def _stamp(file: Path) -> int:
    try:
        return file.stat().st_mtime_ns
    except OSError:
        return -1
