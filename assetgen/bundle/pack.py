"""An asset as the files of a bundle."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache

from assetgen.asset import Asset
from assetgen.asset.sky import sky_over
from assetgen.bundle.manifest import Manifest, Origin, WindmapSet, digest
from assetgen.bundle.models.files import ModelFiles, Saver
from assetgen.bundle.runtime import Runtime, with_distinct_titles
from assetgen.bundle.shader_files import declared_effects, shader_files
from assetgen.bundle.texture_files import TextureFiles
from assetgen.core.errors import AssetgenError
from assetgen.core.threads import one_blas_thread
from assetgen.effects.uniforms import uniforms_of
from assetgen.effects.wind.effect import DEFAULT_MAP
from assetgen.formats.contents import Contents, joined
from assetgen.version import __version__

_DEFAULT_MAP = f"textures/{DEFAULT_MAP.name}"
_COLLIDER = "collider.glb"
_ENGINE_REWRITES = (".import",)
# For the files that are the same in one bundle after another.
_default_map, _remembered_digest = cache(DEFAULT_MAP.read_bytes), lru_cache(256)(digest)


@dataclass
class Packed:
    manifest: Manifest
    files: dict[str, Contents]
    runtime: Runtime
    pooled: dict[str, Contents] = field(default_factory=dict)
    """The files that go in the library's pool, by their paths from the bundle."""

    def add(self, files: Mapping[str, Contents]) -> None:
        for name, data in files.items():
            is_pooled = name.startswith("../")
            (self.pooled if is_pooled else self.files)[name] = data
            if not name.endswith(_ENGINE_REWRITES):
                hashes = self.manifest.pooled if is_pooled else self.manifest.files
                hashes[name] = digest(name, data)

    def remove(self, name: str) -> bytes:
        del self.manifest.files[name]
        return joined(self.files.pop(name))

    def read(self, name: str) -> bytes:
        return joined(self.files[name] if name in self.files else self.pooled[name])

    @property
    def starters(self) -> list[str]:
        """Files that are written only where absent, and then belong to the engine and its user."""
        return [name for name in self.files if name not in self.manifest.files]


@one_blas_thread()
def pack(
    asset: Asset,
    name: str,
    origin: Origin,
    windmap_set: WindmapSet = 1,
    supplied: Saver | None = None,
) -> Packed:
    """`supplied` gives the user's own GLB, in place of those made from the asset."""
    if asset.collider and f"{name}.glb".casefold() == _COLLIDER:
        raise AssetgenError(f"The model would be saved over its {_COLLIDER}. Choose another name.")
    wind = asset.wind if asset.feels_wind else None
    textures = TextureFiles(asset, origin.recipe)
    shared = origin.parameters.get("texture_seed") is not None
    meshes = ModelFiles(textures, windmap_set, wind, shared)
    if supplied:
        supplied(meshes)
    else:
        meshes.add(asset, name)
    files, models = meshes.files, meshes.models
    collider = meshes.collider(_COLLIDER, name, asset.collider)

    files = {texture.entry.file: texture.png for texture in textures.all} | textures.copies | files
    wind_map, stock = None, {}
    if asset.wind_map:
        wind_map = textures.live[asset.wind_map].entry.file
    elif asset.feels_wind:
        wind_map = _DEFAULT_MAP
        stock[wind_map] = _default_map()
    stock |= shader_files(asset)
    known = {texture.entry.file: texture.digest for texture in textures.all}
    hashes = {name: known.get(name) or digest(name, data) for name, data in files.items()}
    hashes |= {name: _remembered_digest(name, data) for name, data in stock.items()}

    manifest = Manifest(
        tool_version=__version__,
        name=name,
        origin=origin,
        model=models[0] if models else None,
        lods=models[1:],
        scatters=meshes.scatters,
        collider=collider,
        textures={texture.title: texture.entry for texture in textures.all},
        wind=wind,
        wind_map=wind_map,
        push=asset.push if asset.gives_way else None,
        weather=asset.weather if asset.feels_weather else None,
        shot=asset.shot,
        light=asset.light,
        effects=declared_effects(asset),
        files=hashes,
    )
    runtime = meshes.runtime
    runtime.materials = with_distinct_titles(runtime.materials)
    runtime.collider, runtime.wind_map = asset.collider, wind_map
    runtime.sky = sky_over(asset)
    for controls in filter(None, (manifest.wind, manifest.push, manifest.weather)):
        runtime.scene_values |= uniforms_of(controls)
    return Packed(manifest, files | stock, runtime)
