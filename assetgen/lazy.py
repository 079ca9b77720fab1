"""Packages that import what they export on first use. Imports are most of a small build's time."""

import ast
import importlib
import inspect
import sys
from types import ModuleType


def export_lazily(package: str) -> None:
    """Serves the names that the package's `__init__` imports for type checkers only."""
    module = sys.modules[package]
    guarded = (node for node in ast.parse(inspect.getsource(module)).body if type(node) is ast.If)
    homes = {
        alias.name: line.module
        for block in guarded
        for line in block.body
        if isinstance(line, ast.ImportFrom) and line.module
        for alias in line.names
    }

    class Lazy(ModuleType):
        def __getattr__(self, name: str) -> object:
            if name not in homes:
                raise AttributeError(f"module {package!r} has no attribute {name!r}")
            vars(self)[name] = value = getattr(importlib.import_module(homes[name]), name)
            return value

        def __setattr__(self, name: str, value: object) -> None:
            # Importing the file `noise.py` must not hide the function `noise`.
            if not (name in homes and isinstance(value, ModuleType)):
                super().__setattr__(name, value)

        def __dir__(self) -> list[str]:
            return sorted({*vars(self), *homes})

    module.__class__ = Lazy
