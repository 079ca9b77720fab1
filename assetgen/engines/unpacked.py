"""A packed bundle's scatters as data again, for engines that measure them."""

import numpy as np

from assetgen.asset import Part, Scatter, Texture, prototype
from assetgen.bundle.manifest import ScatterEntry
from assetgen.bundle.models.read import Materials, decode_glb
from assetgen.bundle.pack import Packed
from assetgen.core.arrays import Array
from assetgen.formats.png import decode_png
from assetgen.formats.transforms import decode_transforms


def scatter_of(packed: Packed, entry: ScatterEntry) -> Scatter:
    materials = Materials(_Textures(packed))
    levels = tuple(
        decode_glb(packed.read(model.file), model.file, materials, model.windmap_set).level()
        for model in entry.levels
    )
    return Scatter(levels, decode_transforms(packed.read(entry.file)).instances, entry.name)


def stored_across(part: Part) -> Array:
    """`prototype.across` for each vertex in a GLB, copied back faces included."""
    return np.tile(prototype.across(part), (1 + part.material.copies_back_faces, 1))


class _Textures(dict[str, Texture]):
    """Decodes only those that are asked for."""

    def __init__(self, packed: Packed) -> None:
        self._packed = packed

    def __missing__(self, title: str) -> Texture:
        entry = self._packed.manifest.textures[title]
        pixels = decode_png(self._packed.read(entry.file), entry.file)
        self[title] = Texture(pixels, entry.use, tiles=entry.tiles, green=entry.green or "up")
        return self[title]
