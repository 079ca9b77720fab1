"""Changes to a user's glTF document that leave what it has as it is."""

from collections.abc import Collection, Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any

import numpy as np

from assetgen.asset import Mesh
from assetgen.core.arrays import unit
from assetgen.formats.gltf.glb import GlbWriter
from assetgen.formats.gltf.writing import primitive_entry
from assetgen.formats.models.materials import name_materials
from assetgen.formats.models.model import UserModel
from assetgen.formats.models.scene import Placed
from assetgen.meshes.edit import transform


def set_apart(model: UserModel, chosen: Collection[Placed]) -> tuple[UserModel, dict[int, int]]:
    """The model with no material shared between the chosen primitives and the rest.

    Also, for each material that the chosen now wear, the one that it is, or is a copy of.
    """
    document, rest = model.glb.document, [each for each in model.meshes if each not in chosen]
    shared = {each.primitive["material"] for each in rest}
    worn, moved = {}, {}
    for index in sorted({each.primitive["material"] for each in chosen}):
        worn[index] = len(document["materials"]) if index in shared else index
        if index in shared:
            document["materials"].append(deepcopy(document["materials"][index]))
    name_materials(document, ())
    kept = {(document["nodes"][each.node]["mesh"], each.place) for each in rest}
    for placed in sorted(chosen, key=lambda each: (each.node, each.place)):
        node = document["nodes"][placed.node]
        if (node["mesh"], placed.place) in kept:
            document["meshes"].append(deepcopy(document["meshes"][node["mesh"]]))
            node["mesh"] = len(document["meshes"]) - 1
        primitive = placed.primitive | {"material": worn[placed.primitive["material"]]}
        document["meshes"][node["mesh"]]["primitives"][placed.place] = primitive
        moved[placed] = replace(placed, primitive=primitive)
    scenes = [{moved.get(at, at): mesh for at, mesh in scene.items()} for scene in model.scenes]
    return replace(model, scenes=scenes), {new: old for old, new in worn.items()}


def with_children(
    model: UserModel, meshes: Mapping[Placed, Mesh], name: str, material: dict[str, Any]
) -> UserModel:
    """The model with each mesh, given in world space, under the node of that shown primitive.

    They share one new material, the document's last.
    """
    glb, shown = GlbWriter.extending(model.glb), dict(model.shown)
    index = glb.add("materials", {"name": name} | material)
    name_materials(glb.document, ())
    for parent, mesh in meshes.items():
        own = transform(mesh, np.linalg.inv(parent.matrix))
        columns = {"POSITION": own.positions, "NORMAL": unit(own.normals), "TEXCOORD_0": own.uvs}
        primitive = primitive_entry(glb, columns, own.triangles) | {"material": index}
        title = f"{name}_{len(glb.document['nodes'])}"
        entry = glb.add("meshes", {"name": title, "primitives": [primitive]})
        node = glb.add("nodes", {"name": title, "mesh": entry})
        glb.document["nodes"][parent.node].setdefault("children", []).append(node)
        shown[replace(parent, node=node, place=0, primitive=primitive)] = mesh
    return replace(model, glb=glb.reader(), scenes=[shown, *model.scenes[1:]])
