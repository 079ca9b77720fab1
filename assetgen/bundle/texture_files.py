"""The textures of one bundle, each named and encoded once."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count

import numpy as np
from isal import isal_zlib

from assetgen.asset import Asset, Material, Texture
from assetgen.bundle.manifest import TextureEntry, digest
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import fitted_name, require_name
from assetgen.effects.wind.effect import DEFAULT_MAP
from assetgen.formats.png import encode_png
from assetgen.images.filters.alpha_gain import alpha_gain


@dataclass(frozen=True, eq=False)
class TextureFile:
    title: str
    entry: TextureEntry
    png: bytes

    @cached_property
    def digest(self) -> str:
        return digest(self.entry.file, self.png)

    @property
    def identity(self) -> str:
        """The same for equal images that are sampled alike, whatever their names."""
        entry = self.entry
        return f"{self.digest} {entry.use} {entry.tiles} {entry.green}"


class TextureFiles:
    """Stems are RECIPE for the main texture, and RECIPE_NAME or RECIPE_2... for the others."""

    def __init__(self, asset: Asset, recipe: str) -> None:
        self.recipe = recipe
        # Every LOD asks for these.
        self.alpha_gain = cache(alpha_gain)
        self._content, self._green_up = cache(_Content), cache(_green_up)
        self._taken = {DEFAULT_MAP.stem} if asset.feels_wind and not asset.wind_map else set()
        self.all: list[TextureFile] = []
        self.copies: dict[str, bytes] = {}
        self._by_content: dict[_Content, TextureFile] = {}
        self.live: dict[Texture, TextureFile] = {}
        for number, texture in enumerate(asset.textures, 1):
            content = self._content(texture)
            if content in self._by_content and texture not in asset.loose_textures:
                self.live[texture] = self._by_content[content]
                continue
            title = f"{recipe}_{texture.name or number}" if texture.name or self.live else recipe
            if texture not in asset.loose_textures:
                # Two recipes in one scene may each have a `bark`. A loose file is found by name.
                title = self._free(title)
            elif (title := fitted_name(title)).casefold() in self._taken:
                raise AssetgenError(f"Two textures would be saved as {title}.png. Rename one.")
            self.live[texture] = self._file(texture, title, texture.imported, baked=False)
            # Loading tells a loose texture from a worn one by whether anything wears it.
            if texture not in asset.loose_textures:
                self._by_content[content] = self.live[texture]

    def shown(self, texture: Texture, material: Material) -> TextureFile:
        """The file for a texture of the material's look. Equal images share one."""
        if texture.is_normal_map and texture.green == "down":
            texture = self._green_up(texture)
        if texture in self.live:
            return self.live[texture]
        key = self._content(texture)
        if key not in self._by_content:
            title = self._free(f"{self.recipe}_{texture.name or 'baked'}")
            # A bake inherits the seams of the images that went into it.
            imported = any(source.imported for source in material.textures)
            self._by_content[key] = self._file(texture, title, imported, baked=True)
        return self._by_content[key]

    def _free(self, stem: str) -> str:
        titles = (fitted_name(f"{stem}_{number}" if number > 1 else stem) for number in count(1))
        return next(title for title in titles if title.casefold() not in self._taken)

    def _file(self, texture: Texture, title: str, imported: bool, baked: bool) -> TextureFile:
        require_name("texture", title)
        self._taken.add(title.casefold())
        entry = TextureEntry(
            file=f"textures/{title}.png",
            use=texture.use,
            colour_space=texture.colour_space,
            tiles=texture.tiles,
            width=texture.pixels.shape[1],
            height=texture.pixels.shape[0],
            bits=8 * texture.pixels.itemsize,
            green=texture.green if texture.is_normal_map else None,
            imported=imported,
            baked=baked,
            copy=texture.copy,
        )
        if texture.copy:
            from assetgen.formats.heights import encode_heights

            self.copies[f"textures/{title}.{texture.copy.format}"] = encode_heights(texture)
        self.all.append(TextureFile(title, entry, encode_png(self._content(texture).pixels)))
        return self.all[-1]


class _Content:
    """Equal for equal images. Engines import a file in one way, so how it is sampled counts too."""

    def __init__(self, texture: Texture) -> None:
        self.pixels = pixels = np.ascontiguousarray(texture.pixels)
        # A checksum and a rare comparison are ten times as fast as a hash that can stand alone.
        checksum = isal_zlib.crc32(pixels.data)
        self._key = checksum, pixels.dtype, pixels.shape, texture.use, texture.tiles, texture.green

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Content) or self._key != other._key:
            return False
        return np.array_equal(self.pixels, other.pixels)


def _green_up(texture: Texture) -> Texture:
    pixels = texture.pixels.copy()
    pixels[..., 1] = texture.peak - pixels[..., 1]
    name = f"{texture.name}_green_up".lstrip("_")
    return Texture(pixels, texture.use, tiles=texture.tiles, name=name)
