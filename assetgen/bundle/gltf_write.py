"""An asset's parts as a self-contained GLB."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec
import numpy as np

from assetgen import colours
from assetgen.asset import Asset, Material, Part, Sway, Texture
from assetgen.asset.bounds import box
from assetgen.bundle.glb import INDICES, GlbWriter
from assetgen.effects import Foliage
from assetgen.textures.alpha_gain import alpha_gain
from assetgen.version import __version__

_LINEAR, _TRILINEAR, _REPEAT, _CLAMP = 9729, 9987, 10497, 33071


def copies_back_faces(material: Material) -> bool:
    """Viewers flip the normal on a double-sided back face, which turns up normals black.

    So such a mesh is stored single-sided, followed by a copy with its triangles reversed.
    """
    return isinstance(material.surface, Foliage) and not material.surface.flip_back_faces


def encode_glb(
    asset: Asset, name: str, images: Mapping[Texture, tuple[str, bytes]], windmap_set: int
) -> bytes:
    """`images` holds each texture's name and PNG."""
    glb = GlbWriter(asset={"version": "2.0", "generator": f"assetgen {__version__}"}, scene=0)

    @cache
    def texture_index(texture: Texture) -> int:
        title, png = images[texture]
        image = {"name": title, "mimeType": "image/png", "bufferView": glb.view(png)}
        wrap = _REPEAT if texture.tiles else _CLAMP
        sampler = {"magFilter": _LINEAR, "minFilter": _TRILINEAR, "wrapS": wrap, "wrapT": wrap}
        entry = {"source": glb.add("images", image), "sampler": glb.add("samplers", sampler)}
        return glb.add("textures", entry)

    materials = {}
    for index, material in enumerate(asset.materials):
        entry = _material(material, f"{name}_{index}" if index else name, windmap_set)
        if material.texture:
            texture = {"index": texture_index(material.texture)}
            entry["pbrMetallicRoughness"]["baseColorTexture"] = texture
        materials[material] = glb.add("materials", entry)

    primitives = [
        _primitive(glb, part, windmap_set) | {"material": materials[part.material]}
        for part in asset.parts
    ]
    mesh = glb.add("meshes", {"name": name, "primitives": primitives})
    scene: dict[str, Any] = {
        "name": name,
        "nodes": [glb.add("nodes", {"name": name, "mesh": mesh})],
    }
    if asset.moves:
        scene["extras"] = {"assetgen": {"wind": msgspec.to_builtins(asset.wind)}}
    glb.add("scenes", scene)
    return glb.encode()


def _material(material: Material, name: str, windmap_set: int) -> dict[str, Any]:
    surface = material.surface
    extras = {effect.group: msgspec.to_builtins(effect) for effect in material.effects}
    if material.wind:
        extras["windmap_set"] = windmap_set
    entry: dict[str, Any] = {
        "name": name,
        "pbrMetallicRoughness": {
            "baseColorFactor": [*colours.linear(surface.tint)[:3].clip(0, 1).tolist(), 1.0],
            "metallicFactor": 0.0,
            "roughnessFactor": 1.0 if isinstance(surface, Foliage) else surface.roughness,
        },
        "extras": {"assetgen": extras},
    }
    if isinstance(surface, Foliage):
        entry["doubleSided"] = not copies_back_faces(material)
        if material.texture and material.texture.alpha is not None:
            entry |= {"alphaMode": "MASK", "alphaCutoff": surface.alpha_clip}
            extras["alpha_gain"] = alpha_gain(material.texture, surface.alpha_clip)
    return entry


def _primitive(glb: GlbWriter, part: Part, windmap_set: int) -> dict[str, Any]:
    mesh = part.mesh
    sets = [mesh.uvs]
    if mesh.sway:
        # UV sets cannot skip a number, so the one left for lightmaps starts as a copy of the first.
        sets = [mesh.uvs] * windmap_set + np.split(mesh.sway.packed(), Sway.UV_SETS, axis=1)
    columns = {"POSITION": mesh.positions, "NORMAL": mesh.normals}
    columns |= {f"TEXCOORD_{index}": values for index, values in enumerate(sets)}
    triangles = mesh.triangles
    if copies_back_faces(part.material):
        # The copy has its own vertices, or importers would drop it as duplicate faces.
        triangles = np.concatenate([triangles, triangles[:, ::-1] + len(mesh.positions)])
        columns = {key: np.tile(values, (2, 1)) for key, values in columns.items()}

    attributes = {key: glb.accessor(values) for key, values in columns.items()}
    low, high = box(mesh.positions).tolist()
    glb.document["accessors"][attributes["POSITION"]].update(min=low, max=high)
    # 65,535 would restart the primitive.
    index_type = np.uint16 if len(columns["POSITION"]) < 0xFFFF else np.uint32
    indices = glb.accessor(triangles.ravel().astype(index_type, copy=False), INDICES)
    return {"attributes": attributes, "indices": indices}
