"""The start of a glTF document, and its primitives."""

from typing import Any

import numpy as np

from assetgen.asset.bounds import box
from assetgen.core.arrays import Array
from assetgen.formats.gltf.glb import INDICES, GlbWriter
from assetgen.version import __version__

_LINEAR, _TRILINEAR, _REPEAT, _CLAMP = 9729, 9987, 10497, 33071


def new_writer() -> GlbWriter:
    return GlbWriter(asset={"version": "2.0", "generator": f"assetgen {__version__}"}, scene=0)


def primitive_entry(glb: GlbWriter, columns: dict[str, Array], triangles: Array) -> dict[str, Any]:
    attributes = {key: glb.accessor(values) for key, values in columns.items()}
    low, high = box(columns["POSITION"]).tolist()
    glb.document["accessors"][attributes["POSITION"]].update(min=low, max=high)
    # 65,535 would restart the primitive.
    index_type = np.uint16 if len(columns["POSITION"]) < 0xFFFF else np.uint32
    indices = glb.accessor(triangles.ravel().astype(index_type, copy=False), INDICES)
    return {"attributes": attributes, "indices": indices}


def add_texture(glb: GlbWriter, image: dict[str, Any], tiles: bool, mips: bool = True) -> int:
    """Adds an image with its sampler, and returns the index of their texture."""
    wrap, shrunk = _REPEAT if tiles else _CLAMP, _TRILINEAR if mips else _LINEAR
    sampler = {"magFilter": _LINEAR, "minFilter": shrunk, "wrapS": wrap, "wrapT": wrap}
    entry = {"source": glb.add("images", image), "sampler": glb.add("samplers", sampler)}
    return glb.add("textures", entry)
