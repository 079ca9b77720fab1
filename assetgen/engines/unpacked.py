"""A packed bundle's scatters as data again, for engines that measure them."""

from assetgen.asset import Scatter, Texture
from assetgen.bundle.contents import pieces_of
from assetgen.bundle.gltf_read import Materials, decode_glb
from assetgen.bundle.manifest import ScatterEntry
from assetgen.bundle.pack import Packed
from assetgen.bundle.png import decode_png
from assetgen.bundle.transforms import decode_transforms


def scatter_of(packed: Packed, entry: ScatterEntry) -> Scatter:
    materials = Materials(_Textures(packed))
    levels = tuple(
        decode_glb(_read(packed, model.file), model.file, materials, model.windmap_set).level()
        for model in entry.levels
    )
    return Scatter(levels, decode_transforms(_read(packed, entry.file)).instances, entry.name)


class _Textures(dict[str, Texture]):
    """Decodes only those that are asked for."""

    def __init__(self, packed: Packed) -> None:
        self._packed = packed

    def __missing__(self, title: str) -> Texture:
        entry = self._packed.manifest.textures[title]
        pixels = decode_png(_read(self._packed, entry.file), entry.file)
        self[title] = Texture(pixels, entry.use, tiles=entry.tiles, green=entry.green or "up")
        return self[title]


def _read(packed: Packed, file: str) -> bytes:
    return b"".join(pieces_of(packed.files[file]))
