"""Meshes at the end of a GLB that show a cover in plain viewers, and that our shaders replace."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from assetgen.formats.gltf.glb import GlbReader, GlbWriter

# Godot's importer drops a node whose name ends so.
SUFFIX = "-noimp"
_KEY = "assetgen_stand_ins"
_LISTS = (
    "nodes", "meshes", "materials", "textures", "images", "samplers", "accessors", "bufferViews",
)  # fmt: skip


@contextmanager
def adding_stand_ins(glb: GlbWriter) -> Iterator[None]:
    """Records all that is added inside, which must be the last that the file gets."""
    before, length = _lengths(glb.document), glb.length
    yield
    if (after := _lengths(glb.document)) != before:
        record = {"from": before, "to": after, "bytes": length}
        asset = glb.document["asset"]
        extras = asset.get("extras", {})
        asset["extras"] = (extras if isinstance(extras, dict) else {"value": extras}) | {
            _KEY: record
        }


def strip_stand_ins(glb: GlbReader) -> None:
    """Leaves the model as it was without them, unless another tool has rewritten the file."""
    document = glb.document
    extras = document.get("asset", {}).get("extras")
    record = extras.pop(_KEY, None) if isinstance(extras, dict) else None
    if not record or record["to"] != _lengths(document):
        return
    first = record["from"]["nodes"]
    if not all(node.get("name", "").endswith(SUFFIX) for node in document["nodes"][first:]):
        return
    for kind, count in record["from"].items():
        if count:
            del document[kind][count:]
        else:
            document.pop(kind, None)
    for node in document["nodes"]:
        if children := [each for each in node.pop("children", ()) if each < first]:
            node["children"] = children
    cut_buffer(glb, record["bytes"])


def cut_buffer(glb: GlbReader, length: int) -> None:
    """Drops the bytes after `length`, if no view reaches them."""
    views = glb.document["bufferViews"]
    if all(view.get("byteOffset", 0) + view["byteLength"] <= length for view in views):
        glb.buffer = glb.buffer[:length]
        glb.document["buffers"][0]["byteLength"] = len(glb.buffer)


def _lengths(document: dict[str, Any]) -> dict[str, int]:
    return {kind: len(document.get(kind, ())) for kind in _LISTS}
