"""A list of public names, with the signatures and docstrings that the source gives them."""

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import assetgen

_WIDTH = 100
_HOMES = {
    name: (prefix, index)
    for prefix, index in {
        "": assetgen,
        "geometry.": assetgen.geometry,
        "textures.": assetgen.textures,
    }.items()
    for name in index.__all__
}
# The page explains these once, for all the commands that write a bundle.
_OPTIONS = {"settings", "name", "out", "engines", "preview", "compact", "force", "dry_run"}
# Types that an argument's name, default or description already makes plain.
_PLAIN_TYPE = re.compile(
    r"(?:int|float|bool|str|slice|object|tuple|list|dict|None|Any|Callable|Iterable|Mapping"
    r"|Sequence|Path|TextIO|ArrayLike|Array|Random|Settings|[][,|. ])+"
)
# Members that assetgen's own packages call on one another, and that no recipe needs.
_INTERNAL = {
    "Asset": "all_parts level_count lit_by wind_map moves feels_wind effects feels_weather "
    "gives_way",
    "Drainage": "receivers downstream",
    "Failure": "described",
    "Footpath": "parse",
    "Instances": "chunk_starts chunks cut batches spread",
    "Look": "skins skin_size",
    "Material": "effects shader casts_shadows alpha_clip samplers copies_back_faces textures",
    "Mesh": "replace channels slivers layered",
    "River": "parse",
    "Rock": "bevel atlas_span blocks",
    "Scatter": "all_parts",
    "Sway": "layered packed unpacked",
    "Texture": "is_normal_map peak copy",
    "Traits": "places_blades stands_in",
}


def described(*names: str) -> str:
    return "\n".join(line for name in names for line in _entry(name))


def signatures(*names: str) -> str:
    """For the commands, which their own pages describe."""
    calls = (_call(name, _definition(getattr(assetgen, name))) for name in names)
    return "\n".join(line for call in calls for line in _item(call))


def _entry(name: str) -> Iterator[str]:
    prefix, index = _HOMES[name]
    value = getattr(index, name)
    if get_origin(value) is Literal:
        choices = ", ".join(f"`{choice}`" for choice in get_args(value))
        yield from _item(f"**`{prefix}{name}`**", f"One of {choices}.")
    elif isinstance(node := _definition(value), ast.FunctionDef):
        yield from _item(_call(prefix + name, node), _prose(node))
    else:
        yield from _class(prefix, node)


def _definition(value: Any) -> Any:
    """With named defaults replaced by their values, since a reader cannot look the names up."""
    node = ast.parse(inspect.getsource(value)).body[0]

    def spelt(default: Any) -> Any:
        if isinstance(default, ast.Call) and ast.unparse(default.func) == "field":
            return ast.Call(default.keywords[0].value, [], [])
        if not isinstance(default, ast.Name | ast.Attribute):
            return default
        found = eval(ast.unparse(default), vars(sys.modules[value.__module__]))
        found = found.as_posix() if isinstance(found, Path) else found
        is_literal = isinstance(found, str | int | float | tuple)
        return ast.parse(repr(found), mode="eval").body if is_literal else default

    for each in [node, *ast.iter_child_nodes(node)]:
        if isinstance(each, ast.FunctionDef):
            each.args.defaults = list(map(spelt, each.args.defaults))
            each.args.kw_defaults = list(map(spelt, each.args.kw_defaults))
        elif isinstance(each, ast.AnnAssign):
            each.value = spelt(each.value)
    return node


def _class(prefix: str, node: ast.ClassDef) -> Iterator[str]:
    """Its constructor, then its fields and properties as one item, then an item for each method."""
    hidden = _INTERNAL.get(node.name, "").split()
    fields, attributes, bare, methods, own = [], [], [], [], None
    for member, after in zip(node.body, [*node.body[1:], None], strict=True):
        match member:
            case ast.AnnAssign(target=ast.Name(id=name)) if name in hidden:
                fields += ["..."] * ("..." not in fields)
            case ast.AnnAssign(target=ast.Name(id=name)) if name[0] != "_":
                fields.append(_argument(name, member.annotation, member.value))
                if isinstance(after, ast.Expr):
                    attributes.append(f"`{name}`: {ast.literal_eval(after.value).rstrip('.')}.")
            case ast.FunctionDef(name=name) if name not in hidden:
                marks = " ".join(map(ast.unparse, member.decorator_list))
                if name == "__init__":
                    own = member
                elif name[0] == "_" or "setter" in marks:
                    continue
                elif "property" in marks and _prose(member):
                    attributes.append(f"`{name}`: {_prose(member)}")
                elif "property" in marks:
                    bare.append(f"`{name}`")
                else:
                    owner = node.name if "classmethod" in marks else ""
                    call = _call(f"{owner}.{name}", member).replace("`**`", "").strip("*")
                    methods += _item(call, _prose(member), "  ")
    if own:
        yield from _item(_call(prefix + node.name, own), f"{_prose(node)} {_prose(own)}")
    else:
        yield from _item(f"**`{prefix}{node.name}`**`({', '.join(fields)})`", _prose(node))
    if bare:
        attributes.append(f"It also has {' and '.join(bare)}.")
    if attributes:
        yield from _item(" ".join(attributes), indent="  ")
    yield from methods


def _call(name: str, node: ast.FunctionDef) -> str:
    def listed(arguments: list[ast.arg], defaults: list[Any]) -> list[str]:
        defaults = [None] * (len(arguments) - len(defaults)) + defaults
        return [
            _argument(each.arg, each.annotation, default)
            for each, default in zip(arguments, defaults, strict=True)
            if each.arg not in ("self", "cls", *shared)
        ]

    given = node.args
    shared = _OPTIONS if {each.arg for each in given.kwonlyargs} >= _OPTIONS else set()
    words = listed(given.posonlyargs + given.args, given.defaults)
    if given.vararg or given.kwonlyargs:
        words.append("*" + "".join(listed([given.vararg] if given.vararg else [], [])))
    words += listed(given.kwonlyargs, given.kw_defaults)
    if given.kwarg or shared:
        words.append(f"**{given.kwarg.arg if given.kwarg else 'options'}")
    result = ast.unparse(node.returns).strip("'") if node.returns else "None"
    return f"**`{name}`**`({', '.join(words)}){f' -> {result}' * (result != 'None')}`"


def _argument(name: str, annotation: ast.expr | None, default: ast.expr | None) -> str:
    kind = ast.unparse(annotation).strip("'").removesuffix(" | None") if annotation else "Any"
    kind = re.sub(r"^ClassVar\[(.*)\]$", r"\1", kind)
    value = f"={ast.unparse(default)}" if default else ""
    is_plain = _PLAIN_TYPE.fullmatch(kind) or kind.lower() == name or value == f"={kind}()"
    return f"{name}{value}" if is_plain else f"{name}: {kind}{value}"


def _prose(node: ast.ClassDef | ast.FunctionDef) -> str:
    return (ast.get_docstring(node) or "").partition(">>>")[0]


def _item(head: str, text: str = "", indent: str = "") -> list[str]:
    # A line that began with one of these signs would start a list or a quotation.
    glued = re.sub(r" (?=(?:[-+*>]|->|\d+\.) )|(?<=->) ", "\0", " ".join(f"{head} {text}".split()))
    glued = re.sub(r"(?<=[\w`]:) ", "\0", glued)
    lines = textwrap.wrap(
        glued,
        _WIDTH,
        initial_indent=f"{indent}- ",
        subsequent_indent=f"{indent}  ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace("\0", " ") for line in lines]
