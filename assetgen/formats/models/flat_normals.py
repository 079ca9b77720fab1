"""Flat normals for primitives that have none, as glTF asks. Engines and our shaders need them."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from assetgen.asset import Mesh
from assetgen.core.arrays import Array, unit
from assetgen.formats.damage import require_room
from assetgen.formats.gltf.glb import VERTICES, GlbReader, GlbWriter, accessor_entry
from assetgen.formats.models.scene import Placed, require_finite, triangles_of


def add_flat_normals(glb: GlbReader, placed: Iterable[Placed]) -> None:
    """Where faces meet at an angle, each triangle of the primitive gets vertices of its own."""
    writer, added = GlbWriter.extending(glb), 0
    for primitive in (each.primitive for each in placed):
        if "NORMAL" in (attributes := primitive["attributes"]):
            continue
        require_finite("a mesh", positions := glb.floats(attributes["POSITION"]))
        if not len(triangles := triangles_of(glb, primitive, len(positions))):
            continue
        faces = unit(Mesh(positions, triangles).face_vectors()).astype(np.float32)
        # A triangle with no area faces nowhere, and is not drawn.
        drawn = faces.any(axis=1)
        normals = np.tile(np.array([0, 1, 0], np.float32), (len(positions), 1))
        triangles, faces = triangles[drawn], faces[drawn, None]
        normals[triangles] = faces
        # glTF ignores tangents that come without normals.
        attributes.pop("TANGENT", None)
        if not np.allclose(normals[triangles], faces, atol=1e-4):
            require_room(added := added + triangles.size)
            _take_apart(glb, writer, primitive, triangles.ravel())
            normals = faces.repeat(3, axis=1).reshape(-1, 3)
        attributes["NORMAL"] = writer.accessor(normals)
        for target in primitive.get("targets", ()):
            target.pop("TANGENT", None)
    if writer.length > len(glb.buffer) + 3:
        glb.buffer = writer.reader().buffer


def _take_apart(glb: GlbReader, writer: GlbWriter, primitive: dict[str, Any], rows: Array) -> None:
    for columns in (primitive["attributes"], *primitive.get("targets", ())):
        for key, index in columns.items():
            values, stored = glb.accessor(index)[rows], glb.document["accessors"][index]
            fields: dict[str, Any] = {"normalized": True} if stored.get("normalized") else {}
            if key == "POSITION":
                fields |= {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}
            # A vertex's data must start on a multiple of four bytes.
            data = values.view(np.uint8)
            data = np.pad(data, ((0, 0), (0, -data.shape[1] % 4)))
            view = writer.view(data.tobytes(), byteStride=data.shape[1], target=VERTICES)
            columns[key] = writer.add("accessors", accessor_entry(view, values) | fields)
    primitive.pop("indices", None)
    primitive.pop("mode", None)
