"""Moves a node's transform into its mesh where layered wind needs that.

Such wind blows at a node's origin, and takes a trunk to run along its Y, in metres. Packs often
give a tree's nodes a quarter turn, a scale of 100, or an origin each.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from assetgen.asset import Mesh
from assetgen.core.arrays import Array, unit
from assetgen.formats.gltf.glb import GlbReader, GlbWriter
from assetgen.formats.gltf.writing import primitive_entry
from assetgen.formats.models.scene import Placed, local_matrix

_TRANSFORM = ("matrix", "translation", "rotation", "scale")


def is_seated(matrices: Iterable[Array]) -> bool:
    """Whether nodes that share a plant can carry layered wind as they are."""
    stack = np.array([*matrices])
    ups, scales = stack[:, :3, 1], np.linalg.norm(stack[:, :3, :3], axis=1)
    upright = (
        np.allclose(unit(ups), (0, 1, 0), atol=1e-4) and 0.5 <= scales.min() <= scales.max() <= 2
    )
    alike = np.allclose(stack[:, :3:2, 3], stack[0, :3:2, 3], atol=0.01)
    return bool(upright and alike and np.allclose(scales, scales[0], rtol=1e-3))


def new_transforms(
    document: dict[str, Any], origins: Mapping[int, Array]
) -> dict[int, Array] | None:
    """The local matrices that stand these nodes upright at `origins`, and leave their children be.

    None if that would change what the file shows, or needs a shear, which glTF lacks.
    """
    nodes = document["nodes"]
    parents = {child: n for n, node in enumerate(nodes) for child in node.get("children", ())}
    changed = {*origins}.union(*(nodes[index].get("children", ()) for index in origins))
    clips = document.get("animations", ())
    animated = {each["target"].get("node") for clip in clips for each in clip["channels"]}
    for index in origins:
        primitives = document["meshes"][nodes[index]["mesh"]]["primitives"]
        plain = all("targets" not in each and each.get("mode", 4) >= 4 for each in primitives)
        if not plain or nodes[index].keys() & {"skin", "extensions", "camera"}:
            return None
    if changed & animated or "MSFT_lod" in document.get("extensionsUsed", ()):
        return None

    def world(index: int | None) -> Array:
        matrix = np.eye(4)
        while index is not None:
            matrix, index = local_matrix(nodes[index]) @ matrix, parents.get(index)
        return matrix

    def wanted(index: int | None) -> Array:
        return _moved_by(origins[index]) if index is not None and index in origins else world(index)

    found = {n: np.linalg.inv(wanted(parents.get(n))) @ wanted(n) for n in sorted(changed)}
    axes = unit(np.array([matrix[:3, :3].T for matrix in found.values()]))
    return found if np.allclose(axes @ axes.swapaxes(1, 2), np.eye(3), atol=1e-5) else None


def seat(
    glb: GlbReader, meshes: Mapping[Placed, Mesh], origins: Mapping[int, Array]
) -> dict[Placed, Placed]:
    """Changes the document, for origins that `new_transforms` accepts. Returns the new placings."""
    document, writer = glb.document, GlbWriter.extending(glb)
    for index, matrix in (new_transforms(document, origins) or {}).items():
        node = document["nodes"][index]
        for key in _TRANSFORM:
            node.pop(key, None)
        if not np.allclose(matrix, np.eye(4), atol=1e-9):
            node["matrix"] = [*np.vstack([matrix[:3], (0, 0, 0, 1)]).T.ravel().tolist()]
    by_node: dict[int, list[Placed]] = {}
    for placed in (each for each in meshes if each.node in origins):
        by_node.setdefault(placed.node, []).append(placed)
    staying = {node.get("mesh") for n, node in enumerate(document["nodes"]) if n not in origins}
    originals, seated = [*document["meshes"]], {}
    for index, own in by_node.items():
        node, matrix = document["nodes"][index], _moved_by(origins[index])
        primitives = [_baked(glb, writer, each, meshes[each], origins[index]) for each in own]
        mesh = originals[node["mesh"]] | {"primitives": primitives}
        if node["mesh"] in staying:
            node["mesh"] = writer.add("meshes", mesh)
        else:
            document["meshes"][node["mesh"]] = mesh
            staying.add(node["mesh"])
        for place, (placed, primitive) in enumerate(zip(own, primitives, strict=True)):
            seated[placed] = replace(placed, place=place, primitive=primitive, matrix=matrix)
    glb.buffer = writer.reader().buffer
    return seated


def _baked(
    glb: GlbReader, writer: GlbWriter, placed: Placed, mesh: Mesh, origin: Array
) -> dict[str, Any]:
    stored, linear = placed.primitive["attributes"], placed.matrix[:3, :3]
    columns = {"POSITION": (mesh.positions - origin).astype(np.float32)}
    if "NORMAL" in stored:
        columns["NORMAL"] = mesh.normals
    if "TANGENT" in stored:
        tangents = glb.floats(stored["TANGENT"])
        along, sign = unit(tangents[:, :3] @ linear.T), np.sign(np.linalg.det(linear))
        columns["TANGENT"] = np.column_stack([along, tangents[:, 3] * sign]).astype(np.float32)
    entry = primitive_entry(writer, columns, mesh.triangles)
    return placed.primitive | entry | {"attributes": stored | entry["attributes"], "mode": 4}


def _moved_by(offset: Array) -> Array:
    matrix = np.eye(4)
    matrix[:3, 3] = offset
    return matrix
