"""A user's model as we have read it, for an importer that would read it otherwise.

Its file may hold lines, scaled nodes, texture transforms, or no normals. Our shaders expect plain
triangles in the model's own space, with the colour map's UVs in the first set.
"""

from dataclasses import replace
from typing import Any

import msgspec

from assetgen.asset import Mesh
from assetgen.bundle.models.write import mesh_columns
from assetgen.bundle.pack import Packed
from assetgen.bundle.runtime import Level, Runtime
from assetgen.formats.contents import joined
from assetgen.formats.gltf.glb import GlbReader
from assetgen.formats.gltf.writing import new_writer, primitive_entry

_FOLDER = "unity_models"


def restated(packed: Packed) -> tuple[Runtime, dict[str, bytes]]:
    """The runtime description with a GLB for each level. A rigged model keeps its own file."""
    runtime, model = packed.runtime, packed.manifest.model
    if not model or not model.supplied:
        return runtime, {}
    document = GlbReader.decode(packed.read(model.file)).document
    if document.get("skins") or document.get("animations"):
        return runtime, {}
    levels, files = [], {}
    for number, level in enumerate(runtime.levels):
        file = f"{_FOLDER}/LOD{number}.glb"
        files[file] = _encoded(level)
        nodes = [replace(node, name=node.name or "mesh") for node in level.nodes]
        levels.append(Level(msgspec.structs.replace(level.model, file=file), nodes))
    return replace(runtime, levels=levels), files


def _encoded(level: Level) -> bytes:
    glb, names = new_writer(), {key: name for name, key in level.model.materials.items()}
    worn = dict.fromkeys(key for node in level.nodes for key in node.materials.values())
    materials = {key: glb.add("materials", {"name": names[key]}) for key in worn}
    for node in level.nodes:
        primitives = [
            primitive_entry(glb, _columns(part.mesh, level.model.windmap_set), part.mesh.triangles)
            | {"material": materials[key]}
            for part, key in zip(node.parts, node.materials.values(), strict=True)
        ]
        mesh = glb.add("meshes", {"primitives": primitives})
        glb.add("nodes", {"name": node.name or "mesh", "mesh": mesh})
    glb.document |= {"scene": 0, "scenes": [{"nodes": [*range(len(level.nodes))]}]}
    return joined(glb.encode())


def _columns(mesh: Mesh, windmap_set: int) -> dict[str, Any]:
    columns = mesh_columns(mesh, windmap_set)
    return columns if mesh.tints is None else columns | {"COLOR_0": mesh.tints.clip(0, 1)}
