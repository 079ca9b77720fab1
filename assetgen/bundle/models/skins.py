"""Writes the skins of a look, which show a cover in plain viewers, as children of its nodes."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

from assetgen.asset import Texture
from assetgen.bakes.look import Look
from assetgen.bundle.models.materials import look_entry
from assetgen.core.arrays import Array, unit
from assetgen.formats.gltf.glb import GlbWriter
from assetgen.formats.gltf.stand_ins import SUFFIX, adding_stand_ins
from assetgen.formats.gltf.writing import add_texture, primitive_entry
from assetgen.formats.png import encode_png
from assetgen.meshes.edit import transform

# A skin floats by this share of its size, or the depth test would mix it with what is under it.
_GAP = 4e-4


def add_skins(glb: GlbWriter, skinned: Iterable[tuple[int, Array, Sequence[Look]]]) -> None:
    """Each item is a node, the matrix from its space to its skins', and those, lowest first."""
    document = glb.document

    @cache
    def texture_index(texture: Texture) -> int:
        image = {"mimeType": "image/png", "bufferView": glb.view(encode_png(texture.pixels))}
        # Mips would mix the boxes of unrelated triangles.
        return add_texture(glb, image, texture.tiles, mips=texture.name != "cover")

    def primitive(skin: Look, matrix: Array, gap: float) -> dict[str, Any]:
        assert skin.mesh
        lifted = skin.mesh.positions + unit(skin.mesh.normals) * gap
        mesh = transform(skin.mesh.replace(positions=lifted), np.linalg.inv(matrix))
        columns = {"POSITION": mesh.positions, "NORMAL": unit(mesh.normals)}
        if skin.texture:
            columns["TEXCOORD_0"] = mesh.uvs
        if skin.vertex_colours is not None:
            columns["COLOR_0"] = skin.vertex_colours.astype(np.float32)
        entry, used = look_entry(skin.replace(normal_map=None), texture_index)
        for name in sorted(used.difference(document.get("extensionsUsed", ()))):
            document.setdefault("extensionsUsed", []).append(name)
        material = glb.add("materials", {"name": f"cover_{len(document['materials'])}"} | entry)
        return primitive_entry(glb, columns, mesh.triangles) | {"material": material}

    with adding_stand_ins(glb):
        for parent, matrix, skins in skinned:
            if not (spans := [np.ptp(each.mesh.positions, 0).max() for each in skins if each.mesh]):
                continue
            gap = _GAP * float(max(spans))
            primitives = [primitive(skin, matrix, gap * n) for n, skin in enumerate(skins, 1)]
            mesh = glb.add("meshes", {"name": "cover", "primitives": primitives})
            name = f"cover_{len(document['nodes'])}{SUFFIX}"
            child = glb.add("nodes", {"name": name, "mesh": mesh})
            document["nodes"][parent].setdefault("children", []).append(child)
