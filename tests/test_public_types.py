"""A user can name every type of ours that a public signature mentions."""

import ast
import inspect
import sys
import textwrap
from functools import reduce
from typing import Annotated, ParamSpec, TypeVar, get_origin

import assetgen

INDEXES = (assetgen, assetgen.geometry, assetgen.textures, assetgen.manifest)


def annotations_in(node):
    """Those of a function's signature, or of a class's public fields and methods."""
    if isinstance(node, ast.ClassDef):
        for member in node.body:
            yield from annotations_in(member)
    elif isinstance(node, ast.AnnAssign) and not node.target.id.startswith("_"):
        yield node.annotation
    elif isinstance(node, ast.FunctionDef) and (node.name[0] != "_" or node.name.endswith("__")):
        arguments = (each for each in ast.walk(node.args) if isinstance(each, ast.arg))
        yield from filter(None, [node.returns, *(each.annotation for each in arguments)])


def names_in(annotation):
    """Reads the source, since an alias such as `Settings` leaves no trace in evaluated hints."""
    match annotation:
        case ast.Name() | ast.Attribute():
            yield ast.unparse(annotation)
        case ast.Constant(value=str(quoted)):
            yield from names_in(ast.parse(quoted, mode="eval").body)
        case ast.Subscript(value=ast.Name(id="Literal" | "ClassVar")):
            pass
        case ast.Subscript(value=ast.Name(id="Annotated")):
            yield from names_in(annotation.slice.elts[0])
        case _:
            for child in ast.iter_child_nodes(annotation):
                yield from names_in(child)


def our_names(module):
    """What a module defines or imports from assetgen, under TYPE_CHECKING too."""
    tree, found = ast.parse(inspect.getsource(module)), {}
    guarded = [each for node in tree.body if isinstance(node, ast.If) for each in node.body]
    for node in tree.body + guarded:
        if isinstance(node, ast.ImportFrom) and node.module.startswith("assetgen"):
            exec(ast.unparse(node), {}, found)
    for node in tree.body:
        match node:
            case (
                ast.ClassDef(name=name)
                | ast.AnnAssign(target=ast.Name(id=name))
                | ast.Assign(targets=[ast.Name(id=name)])
            ):
                found[name] = getattr(module, name)
    return found


def needs_a_name(kind):
    """A type variable needs none, and nor does a tuple of numbers or a plain type with a range."""
    if get_origin(kind) in (Annotated, tuple):
        return "assetgen" in repr(kind)
    return not isinstance(kind, TypeVar | ParamSpec)


def hidden_types(public):
    """Each type that is not among `public`, with a public name that mentions it."""
    hidden = {}
    for value in public:
        for owner in value.__mro__ if inspect.isclass(value) else [value]:
            if not (inspect.isclass(owner) or inspect.isfunction(owner)):
                continue
            if not owner.__module__.startswith("assetgen"):
                continue
            ours = our_names(sys.modules[inspect.unwrap(owner).__module__])
            node = ast.parse(textwrap.dedent(inspect.getsource(owner))).body[0]
            for name in (name for each in annotations_in(node) for name in names_in(each)):
                first, *rest = name.split(".")
                if first in ours:
                    used = reduce(getattr, rest, ours[first])
                    if needs_a_name(used) and not any(used is each for each in public):
                        hidden[name] = f"{owner.__module__}.{owner.__name__}"
    return hidden


def test_every_type_in_a_public_signature_is_public():
    assert hidden_types([getattr(index, name) for index in INDEXES for name in index.__all__]) == {}


def test_the_walk_finds_classes_and_aliases():
    assert {"LibraryLike", "LibraryResult"} <= hidden_types([assetgen.build_library]).keys()
    assert "Failure" in hidden_types([assetgen.LibraryResult])


def test_using_one_index_changes_no_name_in_another():
    """lazy_loader caches the names of `geometry` and `textures` on `assetgen` itself."""
    lazy = [*assetgen.__all__, *assetgen.geometry.__all__, *assetgen.textures.__all__]
    assert len(lazy) == len(set(lazy))
    assert assetgen.manifest.MeshFile is not assetgen.MeshFile
