"""A user's instanced nodes as plain ones, so that each copy has wind and a place of its own."""

import numpy as np

from assetgen.formats.damage import require_room
from assetgen.formats.gltf.extensions import taken_off, unlist
from assetgen.formats.gltf.glb import GlbReader
from assetgen.formats.gltf.instances import INSTANCING


def expand_instances(glb: GlbReader) -> None:
    """Gives each instanced node a child for every copy, in place of its mesh."""
    document, vertices = glb.document, 0
    nodes = document.get("nodes", [])
    for node in [*nodes]:
        if (entry := taken_off(node, INSTANCING)) is None:
            continue
        given = entry["attributes"]
        keys = [key for key in ("TRANSLATION", "ROTATION", "SCALE") if key in given]
        if "mesh" not in node or not keys:
            continue
        mesh, accessors = node.pop("mesh"), document["accessors"]
        held = (each["attributes"] for each in document["meshes"][mesh]["primitives"])
        size = sum(accessors[each["POSITION"]]["count"] for each in held if "POSITION" in each)
        require_room(vertices := vertices + max(size, 1) * accessors[given[keys[0]]]["count"])
        columns = {key.lower(): glb.floats(given[key]).astype(float) for key in keys}
        if (turns := columns.get("rotation")) is not None:
            turns /= np.linalg.norm(turns, axis=1, keepdims=True)
        for values in zip(*(each.tolist() for each in columns.values()), strict=True):
            node.setdefault("children", []).append(len(nodes))
            nodes.append({"mesh": mesh, **dict(zip(columns, values, strict=True))})
    unlist(document, INSTANCING)
