"""An asset as the files of a bundle, in memory."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from assetgen import effects
from assetgen.arrays import Array
from assetgen.asset import Asset, Texture
from assetgen.asset.bounds import rest_bounds, swaying_bounds
from assetgen.bundle.gltf_write import copies_back_faces, encode_glb
from assetgen.bundle.manifest import (
    Manifest,
    Model,
    Origin,
    Point,
    TextureEntry,
    WindmapSet,
    digest,
)
from assetgen.bundle.png import encode_png
from assetgen.effects.wind import DEFAULT_MAP
from assetgen.errors import AssetgenError
from assetgen.limits import require_name, require_vertices
from assetgen.version import __version__

_DEFAULT_MAP = f"textures/{DEFAULT_MAP.name}"


@dataclass
class Packed:
    manifest: Manifest
    files: dict[str, bytes]

    def add(self, files: Mapping[str, bytes]) -> None:
        self.files.update(files)
        self.manifest.files.update(_digests(files))


def pack(asset: Asset, name: str, origin: Origin, windmap_set: WindmapSet = 1) -> Packed:
    titles = _titles(asset, origin.recipe)
    images = {texture: (title, encode_png(texture.pixels)) for texture, title in titles.items()}
    entries = {title: _entry(texture, title) for texture, title in titles.items()}
    files = {entries[title].file: png for title, png in images.values()}

    model = None
    if asset.parts:
        model = _model(asset, f"{name}.glb", windmap_set)
        files[model.file] = encode_glb(asset, name, images, windmap_set)
    wind_map = None
    if asset.wind_map:
        wind_map = entries[titles[asset.wind_map]].file
    elif asset.moves:
        wind_map = _DEFAULT_MAP
        files[wind_map] = DEFAULT_MAP.read_bytes()
    files |= _shaders(asset)

    manifest = Manifest(
        tool_version=__version__,
        name=name,
        origin=origin,
        model=model,
        textures=entries,
        wind=asset.wind if asset.moves else None,
        wind_map=wind_map,
        files=_digests(files),
    )
    return Packed(manifest, files)


def _digests(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: digest(name, data) for name, data in files.items()}


def _titles(asset: Asset, recipe: str) -> dict[Texture, str]:
    """File stems: RECIPE for the main texture, RECIPE_NAME or RECIPE_2... for the others."""
    titles: dict[Texture, str] = {}
    taken = {DEFAULT_MAP.stem} if asset.moves and not asset.wind_map else set()
    for number, texture in enumerate(asset.textures, 1):
        title = f"{recipe}_{texture.name or number}" if texture.name or titles else recipe
        require_name("texture", title)
        if title.casefold() in taken:
            raise AssetgenError(f"Two textures would be saved as {title}.png. Rename one.")
        taken.add(title.casefold())
        titles[texture] = title
    return titles


def _entry(texture: Texture, title: str) -> TextureEntry:
    return TextureEntry(
        file=f"textures/{title}.png",
        use=texture.use,
        colour_space=texture.colour_space,
        tiles=texture.tiles,
        width=texture.pixels.shape[1],
        height=texture.pixels.shape[0],
        bits=8 * texture.pixels.itemsize,
    )


def _model(asset: Asset, file: str, windmap_set: WindmapSet) -> Model:
    meshes = [
        part.mesh for part in asset.parts for _ in range(1 + copies_back_faces(part.material))
    ]
    vertices = sum(len(mesh.positions) for mesh in meshes)
    require_vertices(vertices)
    return Model(
        file=file,
        windmap_set=windmap_set,
        triangles=sum(len(mesh.triangles) for mesh in meshes),
        vertices=vertices,
        bounds=_corners(swaying_bounds(asset.parts)),
        rest_bounds=_corners(rest_bounds(asset.parts)),
    )


def _corners(box: Array) -> tuple[Point, Point]:
    return cast(tuple[Point, Point], tuple(map(tuple, box.astype(float).round(6).tolist())))


def _shaders(asset: Asset) -> dict[str, bytes]:
    paths = sorted({effects.FOLDER / f"{effect.group}.glsl" for effect in asset.effects})
    if paths := [path for path in paths if path.is_file()]:
        paths.append(effects.FOLDER / "prelude.hlsl")
    return {f"shaders/{path.name}": path.read_bytes() for path in paths}
