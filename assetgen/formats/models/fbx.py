"""An FBX file's shapes and materials, in metres with +Y up.

Assimp reads the meshes. Its Python binding hides the file's units, axes and embedded images, so
those are found here.
"""

import base64
import re
import struct
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from assetgen.core.arrays import Array
from assetgen.core.limits import require_vertices
from assetgen.formats.models.beside import file_name
from assetgen.formats.models.obj import Shape

_BINARY = b"Kaydara FBX Binary"
_TEXT_START = rb"[^\w;]*+(?:;.*+\s*+)*+FBXHeaderExtension:"
# Assimp makes a node of each pivot and offset.
_HELPER = "_$AssimpFbx$_"


@dataclass
class Fbx:
    shapes: list[Shape] = field(default_factory=list)
    """In world space. Each one's `node` is its place in `nodes`."""
    nodes: list[tuple[str, int | None, Array]] = field(default_factory=list)
    """The name, parent and origin in the world of each, parents first."""
    materials: dict[str, dict[str, str]] = field(default_factory=dict)
    """In the words of an MTL file."""
    images: dict[str, bytes] = field(default_factory=dict)
    """Those that are embedded, by `file_name`."""


def parse_fbx(data: bytes, z_up: bool | None) -> Fbx:
    """Unless `z_up` is given, the file says which axis is up."""
    import assimp_py as assimp

    # Assimp goes by content, and for other formats would open the files that they name.
    if not data.startswith(_BINARY) and not re.match(_TEXT_START, data):
        raise ValueError("it does not start as an FBX file does")
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, "model.fbx")).write_bytes(data)
        steps = assimp.Process_Triangulate | assimp.Process_JoinIdenticalVertices
        scene: Any = assimp.import_file(str(copy), steps | assimp.Process_ValidateDataStructure)
    fbx = Fbx(images=_embedded(data))
    names = []
    for number, material in enumerate(scene.materials):
        name = str(material.get("NAME", ""))
        names.append(f"{name}_{number}" if name in names else name)
        fbx.materials[names[-1]] = _statements(material)
    # Some versions of Assimp put their own correction on the root.
    pending: list[tuple[Any, int | None, Array]] = [
        (child, None, _to_metres(data, z_up)) for child in scene.root_node.children[::-1]
    ]
    vertices = 0
    while pending:
        node, index, matrix = pending.pop()
        matrix = matrix @ np.array(node.transformation)
        if _HELPER not in node.name or node.mesh_indices:
            fbx.nodes.append((node.name.partition(_HELPER)[0], index, matrix[:3, 3]))
            index = len(fbx.nodes) - 1
        for mesh in (scene.meshes[number] for number in node.mesh_indices or ()):
            require_vertices(vertices := vertices + mesh.num_vertices)
            # Lines and points have fewer corners.
            if len(mesh.indices) == 3 * mesh.num_faces and np.linalg.det(matrix):
                fbx.shapes.append(_shape(mesh, names[mesh.material_index], matrix, index))
        pending += [(child, index, matrix) for child in (node.children or [])[::-1]]
    return fbx


def _shape(mesh: Any, material: str, matrix: Array, node: int | None) -> Shape:
    def table(values: Any) -> Array:
        return np.array(values, float).reshape(mesh.num_vertices, -1)

    linear = matrix[:3, :3]
    return Shape(
        "",
        material,
        table(mesh.vertices) @ linear.T + matrix[:3, 3],
        np.array(mesh.indices).reshape(-1, 3)[:, :: 1 if np.linalg.det(linear) > 0 else -1],
        table(mesh.normals) @ np.linalg.inv(linear) if mesh.normals else None,
        table(mesh.texcoords[0])[:, :2] if mesh.texcoords else None,
        table(mesh.colors[0])[:, :3] if mesh.colors else None,
        node,
    )


def _statements(material: dict[str, Any]) -> dict[str, str]:
    import assimp_py as assimp

    statements = {"kd": " ".join(map(str, material.get("COLOR_DIFFUSE", (0.8,) * 3)))}
    for key, kind in (
        ("map_kd", assimp.TextureType_DIFFUSE),
        ("map_d", assimp.TextureType_OPACITY),
        ("norm", assimp.TextureType_NORMALS),
    ):
        if names := material.get("TEXTURES", {}).get(kind):
            statements[key] = names[0]
    return statements


def _to_metres(data: bytes, z_up: bool | None) -> Array:
    axes = np.zeros((3, 3))
    for row, name in enumerate(("Coord", "Up", "Front")):
        axes[row, int(_setting(data, f"{name}Axis", row))] = _setting(data, f"{name}AxisSign", 1)
    if z_up is not None:
        axes = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]]) if z_up else np.eye(3)
    matrix = np.eye(4)
    matrix[:3, :3] = axes * _setting(data, "UnitScaleFactor", 1) / 100
    return matrix


def _setting(data: bytes, name: str, default: float) -> float:
    """One of the global settings. Each is a name, three more strings and a number."""
    if not data.startswith(_BINARY):
        found = re.search(rb'"%s"(?:\s*,\s*"[^"]*")+\s*,\s*([-+.\deE]+)' % name.encode(), data)
        return float(found[1]) if found else default
    if (at := data.find(b"S" + struct.pack("<I", len(name)) + name.encode())) < 0:
        return default
    while data[at : at + 1] == b"S":
        at += 5 + struct.unpack_from("<I", data, at + 1)[0]
    return float(struct.unpack_from("<d" if data[at : at + 1] == b"D" else "<i", data, at + 1)[0])


def _embedded(data: bytes) -> dict[str, bytes]:
    """A video record has a file's name, and then its content."""
    images, name = {}, b""
    if data.startswith(_BINARY):
        for found in re.finditer(rb"\x10RelativeFilenameS(....)|\x07ContentR(....)", data, re.S):
            value = data[found.end() : found.end() + struct.unpack("<I", found[1] or found[2])[0]]
            if found[1]:
                name = value
            elif value:
                images[file_name(name.decode())] = value
        return images
    pattern = rb'RelativeFilename:\s*"([^"]*)"|Content:((?:[\s,]*"[^"]*")+)'
    for found in re.finditer(pattern, data):
        if found[2] is None:
            name = found[1]
        elif value := b"".join(map(base64.b64decode, re.findall(rb'"([^"]*)"', found[2]))):
            images[file_name(name.decode())] = value
    return images
