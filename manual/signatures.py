"""The public names with their signatures and docstrings, as the source writes them."""

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import assetgen
from assetgen.core.parameters import Controls

_WIDTH = 100
# The packages whose names go in each section. All others go in `recipes`.
_PACKAGES = {
    "commands": ("commands", "library", "viewer", "renderer", "bundle.manifest", "core.errors"),
    "data": ("asset", "effects"),
}


def section(title: str) -> str:
    module = getattr(assetgen, title) if title in ("geometry", "textures") else assetgen
    prefix = "" if module is assetgen else f"{title}."
    entries = []
    for name in sorted(module.__all__, key=lambda name: (name.lower(), name)):
        value = getattr(module, name)
        if get_origin(value) is Literal:
            choices = ", ".join(f"`{choice}`" for choice in get_args(value))
            text, home = f"One of {choices}.", "recipes"
        elif inspect.isclass(value) or inspect.isfunction(value):
            text, home = _described(value), _section_of(value)
        else:
            continue
        if prefix or home == title:
            entries.append(f"### {prefix}{name}\n\n{text}")
    return "\n" + "\n\n".join(entries) + "\n"


def _section_of(value: Any) -> str:
    home = value.__module__.removeprefix("assetgen.")
    return next((title for title, own in _PACKAGES.items() if home.startswith(own)), "recipes")


def _described(value: Any) -> str:
    if inspect.isclass(value) and issubclass(value, Controls) and vars(value).get("group"):
        group = value.group
        if value.__module__.endswith(".species"):
            return f"A species' [`[{group}]` table](species.md#keys), whose keys are its keywords."
        if group == "light":
            return (
                "Takes the [`light.*` controls](light.md#controls) as keywords. "
                "`Light.preset(name, **changes)` starts from a `Preset`."
            )
        if group == "layer":
            return "A [layer of planting rules](dressing.md#rules), whose keys are its keywords."
        return f"Takes the [`{group}.*` controls](effects.md#{group}) as keywords."
    node = ast.parse(inspect.getsource(value)).body[0]
    assert isinstance(node, ast.ClassDef | ast.FunctionDef)
    _spell_out_defaults(node, vars(sys.modules[value.__module__]))
    lines = _class(node) if isinstance(node, ast.ClassDef) else _function(node)
    prose = (ast.get_docstring(node) or "").partition(">>>")[0]
    return "\n".join(["```python", *lines, "```", "", prose]).strip()


def _spell_out_defaults(node: ast.AST, names: dict[str, Any]) -> None:
    """Replaces named defaults with their values, since a reader cannot look the names up."""

    def spelt(default: Any) -> Any:
        if not isinstance(default, ast.Name | ast.Attribute):
            return default
        value = eval(ast.unparse(default), names)
        value = value.as_posix() if isinstance(value, Path) else value
        return ast.Constant(value) if isinstance(value, str | int | float) else default

    for each in [node, *ast.iter_child_nodes(node)]:
        if isinstance(each, ast.FunctionDef):
            each.args.defaults = list(map(spelt, each.args.defaults))
            each.args.kw_defaults = list(map(spelt, each.args.kw_defaults))


def _class(node: ast.ClassDef) -> Iterator[str]:
    yield f"class {node.name}" + "".join(f"({ast.unparse(base)})" for base in node.bases)
    for member in node.body:
        match member:
            case ast.AnnAssign(target=ast.Name(id=name)) if not name.startswith("_"):
                field = re.sub(r"field\(default_factory=(\w+)\)", r"\1()", ast.unparse(member))
                yield from _wrapped(field, "    ")
            case ast.Expr(value=ast.Constant(value=str(note))) if member is not node.body[0]:
                yield from _note(note)
            case ast.FunctionDef(name=name) if name in ("__init__", "__call__") or name[0] != "_":
                yield from _function(member, "    ")
                yield from _note(ast.get_docstring(member) or "")


def _function(node: ast.FunctionDef, indent: str = "") -> list[str]:
    returns = ast.unparse(node.returns) if node.returns else "None"
    if any("property" in ast.unparse(each) for each in node.decorator_list):
        return _wrapped(f"{node.name}: {returns}", indent)
    return _wrapped(f"def {node.name}({ast.unparse(node.args)}) -> {returns}", indent)


def _wrapped(code: str, indent: str) -> list[str]:
    """Breaks lines only between arguments."""
    glued = re.sub(r"(?<!,) | (?![*\w]+[:,])| (?=[^\[]*\])", "\0", re.sub(r"(?<=\S)=", " = ", code))
    lines = textwrap.wrap(
        glued,
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=f"{indent}        ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace("\0", " ") for line in lines]


def _note(docstring: str) -> list[str]:
    margin = "        # "
    text = " ".join(docstring.split())
    return textwrap.wrap(text, _WIDTH, initial_indent=margin, subsequent_indent=margin)
