"""A user's model with shelter, lit windows and metal. Its nodes are turned, and in centimetres.

The yard is two triangles, 12 m square. A room with walls of no thickness spans X -4 to 0 and Z -2
to 2, and its roof runs on over a porch to X 3. There is a table in the room.
"""

from pathlib import Path

import numpy as np

from assetgen import Mesh, geometry
from assetgen.formats.gltf.writing import new_writer, primitive_entry
from assetgen.formats.png import encode_png

PANES = np.uint8([[[255, 255, 255], [0, 0, 0]]]).repeat(8, 0).repeat(4, 1)
# Occlusion, roughness and metal, as glTF packs them.
WORN = np.uint8([[[60, 128, 255], [255, 255, 0]]]).repeat(8, 0).repeat(4, 1)
MATERIALS = {
    "Earth": {"pbrMetallicRoughness": {"baseColorFactor": [0.02, 0.03, 0.01, 1]}},
    "Wood": {
        "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.03, 0.01, 1]},
        "doubleSided": True,
    },
    "Window": {
        "pbrMetallicRoughness": {"baseColorFactor": [0.01, 0.01, 0.02, 1]},
        "emissiveFactor": [0.5, 0.25, 0.0],
        "emissiveTexture": {"index": 0},
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}},
    },
    "Copper": {
        "pbrMetallicRoughness": {
            "baseColorFactor": [0.9, 0.4, 0.2, 1],
            "metallicFactor": 0.9,
            "metallicRoughnessTexture": {"index": 1},
        },
        "occlusionTexture": {"index": 1},
        "doubleSided": True,
    },
}


def quad(corner, right, up):
    at = corner + np.array([[0, 0], [1, 0], [0, 1], [1, 1]]) @ np.array([right, up], float)
    return Mesh(at, [[0, 1, 2], [2, 1, 3]], uvs=[[0, 1], [1, 1], [0, 0], [1, 0]])


def block(corner, *sides):
    box = geometry.box(*sides)
    return box.replace(positions=box.positions - box.positions.min(axis=0) + corner)


def pieces():
    """By name, each mesh in metres, and its material."""
    feet = np.array([(-4, 0, 2), (0, 0, 2), (0, 0, -2), (-4, 0, -2)])
    walls = map(quad, feet, np.roll(feet, -1, axis=0) - feet, [(0, 2.5, 0)] * 4)
    return {
        "Yard": (quad((-6, 0, 6), (12, 0, 0), (0, 0, -12)), "Earth"),
        "Walls": (geometry.merge(*walls), "Wood"),
        "Roof": (block((-4, 2.5, -2), 7, 0.2, 4), "Wood"),
        "Table": (block((-2.5, 0.7, -0.5), 1, 0.1, 1), "Wood"),
        "Pane": (quad((-3, 1, 2.02), (2, 0, 0), (0, 1, 0)), "Window"),
        "Sign": (quad((0.5, 1, 2.02), (2, 0, 0), (0, 1, 0)), "Copper"),
    }


def cabin(path="cabin.glb", meshes=None):
    glb = new_writer()
    glb.document["extensionsUsed"] = ["KHR_materials_emissive_strength"]
    for pixels in (PANES, WORN):
        image = {"mimeType": "image/png", "bufferView": glb.view(encode_png(pixels))}
        glb.add("textures", {"source": glb.add("images", image)})
    for name, entry in MATERIALS.items():
        base = {"metallicFactor": 0} | entry["pbrMetallicRoughness"]
        glb.add("materials", entry | {"name": name, "pbrMetallicRoughness": base})
    nodes = []
    for name, (mesh, material) in (meshes or pieces()).items():
        # Z is up in the node's own space, as it is in many exports.
        own = [(each[:, [0, 2, 1]] * (1, -1, 1)) for each in (100 * mesh.positions, mesh.normals)]
        columns = {"POSITION": own[0].astype("f4"), "NORMAL": own[1].astype("f4")}
        primitive = primitive_entry(glb, columns | {"TEXCOORD_0": mesh.uvs}, mesh.triangles)
        primitives = [primitive | {"material": [*MATERIALS].index(material)}]
        node = {"name": name, "scale": [0.01] * 3, "rotation": [-(0.5**0.5), 0, 0, 0.5**0.5]}
        nodes.append(
            glb.add("nodes", node | {"mesh": glb.add("meshes", {"primitives": primitives})})
        )
    glb.add("scenes", {"nodes": nodes})
    Path(path).write_bytes(glb.encode())
    return Path(path)
