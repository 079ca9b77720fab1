"""Godot's own meshes. They hold their materials, so they work wherever a mesh does."""

from typing import Any

import numpy as np

from assetgen.asset import Mesh
from assetgen.asset.bounds import box
from assetgen.bundle.runtime import Node, Runtime, RuntimeMaterial
from assetgen.core.arrays import Array, unit
from assetgen.engines.godot.binary import Box, encode_resource, rounded
from assetgen.engines.godot.materials import material_path
from assetgen.engines.godot.text import Document, section

# From Mesh.ArrayFormat, in the layout that Godot has had since 4.2.
_ALWAYS = 1 << 0 | 1 << 1 | 1 << 2 | 1 << 4 | 1 << 12 | 1 << 35
"""Positions, normals, tangents, UVs, indices, and the layout's version."""
_COLOURS, _UV2, _FIRST_CUSTOM, _FIRST_CUSTOM_TYPE = 1 << 3, 1 << 5, 1 << 6, 13
_FLOATS = {2: 5, 4: 7}
"""Mesh.ArrayCustomFormat, by the number of components."""
_TRIANGLES = 3
# Of a normal's two numbers, which is about a quarter of a degree, and of a tangent's.
_COARSE_STEPS = np.array([1024, 1024, 8, 16])


def encode_mesh(runtime: Runtime, node: Node, name: str) -> bytes:
    """For a file one folder down in the bundle. The origin is where the node's parts are `at`."""
    document, surfaces = Document("gd_resource", type="ArrayMesh"), []
    for part, key in zip(node.parts, node.materials.values(), strict=True):
        material = runtime.materials[key]
        worn = document.external("Material", f"../{material_path(material)}")
        surface = _surface(part.mesh, material, coarse=False)
        surfaces.append(surface | {"material": worn, "name": material.title})
    padded = Box(node.bounds - node.parts[0].at)
    properties = {"resource_name": name, "_surfaces": surfaces, "custom_aabb": padded}
    return document.encode(section("resource", properties))


def encode_bare_mesh(runtime: Runtime, node: Node) -> bytes:
    """Rounded and deflated, with no materials: the editor rewrites a moved file that names any."""
    surfaces = [
        _surface(part.mesh, runtime.materials[key], coarse=True)
        for part, key in zip(node.parts, node.materials.values(), strict=True)
    ]
    properties = {"_surfaces": surfaces, "custom_aabb": Box(node.bounds - node.parts[0].at)}
    return encode_resource("ArrayMesh", properties, deflated=True)


def _surface(mesh: Mesh, material: RuntimeMaterial, coarse: bool) -> dict[str, Any]:
    flags, columns = _attributes(mesh, material.windmap_set)
    normals = unit(mesh.normals)
    # Godot wants a tangent with every normal. Our shaders read none, so any at right angles does.
    tangents = np.cross(normals, np.eye(3)[np.abs(normals).argmin(axis=1)])
    turned = np.hstack([_octahedral(normals), _octahedral(tangents) * (1, 0.5) + (0, 0.5)])
    positions = mesh.positions
    if coarse:
        positions, columns[-1] = rounded(positions), rounded(columns[-1])
        turned = np.rint(turned * _COARSE_STEPS) / _COARSE_STEPS
    tables = [positions.astype("<f4"), np.rint(turned * 65535).astype("<u2")]
    tables.append(np.hstack([np.ascontiguousarray(each).view(np.uint8) for each in columns]))
    # Godot's fronts are clockwise.
    triangles = mesh.triangles[:, ::-1]
    if material.culls and material.shader.two_sided:
        # The back faces, which keep the front's normals.
        triangles = np.concatenate([triangles, mesh.triangles])
    return {
        "format": _ALWAYS | flags,
        "primitive": _TRIANGLES,
        "aabb": Box(box(positions)),
        "vertex_count": len(mesh.positions),
        "vertex_data": _bytes(*tables[:2]),
        "attribute_data": _bytes(tables[2]),
        "index_count": triangles.size,
        "index_data": _bytes(triangles.astype("<u2" if len(mesh.positions) <= 1 << 16 else "<u4")),
    }


def _attributes(mesh: Mesh, windmap_set: int) -> tuple[int, list[Array]]:
    """Their flags and their columns. UV sets go where Godot's glTF import would put them."""
    flags, columns, sets = 0, [], mesh.uvs
    if mesh.tints is not None:
        opaque = np.pad(mesh.tints.clip(0, 1), ((0, 0), (0, 1)), constant_values=1)
        flags, columns = _COLOURS, [np.rint(opaque * 255).astype(np.uint8)]
    if (channels := mesh.channels()).size:
        flags, sets = flags | _UV2, np.hstack([*[mesh.uvs] * windmap_set, channels])
    for custom, first in enumerate(range(4, sets.shape[1], 4)):
        kind = _FLOATS[min(sets.shape[1] - first, 4)]
        flags |= _FIRST_CUSTOM << custom | kind << _FIRST_CUSTOM_TYPE + 3 * custom
    return flags, [*columns, sets.astype("<f4")]


def _octahedral(directions: Array) -> Array:
    """(n, 2) from 0 to 1."""
    flat = directions / np.maximum(np.abs(directions).sum(axis=1, keepdims=True), 1e-12)
    folded = (1 - np.abs(flat[:, 1::-1])) * np.where(flat[:, :2] >= 0, 1, -1)
    return np.where(flat[:, 2:] >= 0, flat[:, :2], folded) * 0.5 + 0.5


def _bytes(*tables: Array) -> Array:
    return np.frombuffer(b"".join(each.tobytes() for each in tables), np.uint8)
