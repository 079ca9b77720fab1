"""An asset as the files of a bundle, in memory."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from assetgen import effects
from assetgen.arrays import Array
from assetgen.asset import Asset, Part
from assetgen.asset.bounds import rest_bounds, swaying_bounds
from assetgen.bakes import looks_of
from assetgen.bakes.look import Look
from assetgen.bundle.gltf_material import copies_back_faces
from assetgen.bundle.gltf_write import encode_collider, encode_glb
from assetgen.bundle.manifest import (
    Manifest,
    MeshFile,
    Model,
    Origin,
    Point,
    WindmapSet,
    digest,
)
from assetgen.bundle.texture_files import TextureFiles
from assetgen.effects.wind import DEFAULT_MAP
from assetgen.errors import AssetgenError
from assetgen.limits import require_vertices
from assetgen.threads import one_blas_thread
from assetgen.version import __version__

_DEFAULT_MAP = f"textures/{DEFAULT_MAP.name}"
_COLLIDER = "collider.glb"


@dataclass
class Packed:
    manifest: Manifest
    files: dict[str, bytes]

    def add(self, files: Mapping[str, bytes]) -> None:
        self.files.update(files)
        self.manifest.files.update(_digests(files))


@one_blas_thread()
def pack(asset: Asset, name: str, origin: Origin, windmap_set: WindmapSet = 1) -> Packed:
    if asset.collider and f"{name}.glb".casefold() == _COLLIDER:
        raise AssetgenError(f"The model would be saved over its {_COLLIDER}. Choose another name.")
    wind = asset.wind if asset.feels_wind else None
    textures = TextureFiles(asset, origin.recipe)
    files: dict[str, bytes] = {}

    models = []
    for level, looks in enumerate(looks_of(asset)):
        title = f"{name}_LOD{level}" if level else name
        model = _model(looks, f"lods/{title}.glb" if level else f"{title}.glb", windmap_set)
        files[model.file] = encode_glb(looks, title, textures, windmap_set, wind)
        models.append(model)
    collider = None
    if hull := asset.collider:
        collider = MeshFile(
            file=_COLLIDER, triangles=len(hull.triangles), vertices=len(hull.positions)
        )
        files[_COLLIDER] = encode_collider(hull, f"{name}_collider")

    files = {texture.entry.file: texture.png for texture in textures.all} | files
    wind_map = None
    if asset.wind_map:
        wind_map = textures.live[asset.wind_map].entry.file
    elif asset.feels_wind:
        wind_map = _DEFAULT_MAP
        files[wind_map] = DEFAULT_MAP.read_bytes()
    files |= _shaders(asset)

    manifest = Manifest(
        tool_version=__version__,
        name=name,
        origin=origin,
        model=models[0] if models else None,
        lods=models[1:],
        collider=collider,
        textures={texture.title: texture.entry for texture in textures.all},
        wind=wind,
        wind_map=wind_map,
        push=asset.push if asset.gives_way else None,
        files=_digests(files),
    )
    return Packed(manifest, files)


def _digests(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: digest(name, data) for name, data in files.items()}


def _model(looks: list[tuple[Part, Look]], file: str, windmap_set: WindmapSet) -> Model:
    parts = tuple(part for part, _ in looks)
    meshes = [
        look.mesh or part.mesh
        for part, look in looks
        for _ in range(1 + copies_back_faces(part.material))
    ]
    vertices = sum(len(mesh.positions) for mesh in meshes)
    require_vertices(vertices)
    return Model(
        file=file,
        windmap_set=windmap_set,
        parts=list(dict.fromkeys(part.name for part in parts if part.name)),
        triangles=sum(len(mesh.triangles) for mesh in meshes),
        vertices=vertices,
        bounds=_corners(swaying_bounds(parts)),
        rest_bounds=_corners(rest_bounds(parts)),
    )


def _corners(box: Array) -> tuple[Point, Point]:
    return cast(tuple[Point, Point], tuple(map(tuple, box.astype(float).round(6).tolist())))


def _shaders(asset: Asset) -> dict[str, bytes]:
    paths = sorted({effects.FOLDER / f"{effect.group}.glsl" for effect in asset.effects})
    if paths := [path for path in paths if path.is_file()]:
        paths.append(effects.FOLDER / "prelude.hlsl")
    return {f"shaders/{path.name}": path.read_bytes() for path in paths}
