"""A saved bundle as an asset again."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assetgen.asset import Asset, Mesh, Scatter, Texture
from assetgen.bundle.manifest import FILE, Manifest, MeshFile, Model, ScatterEntry, read_manifest
from assetgen.bundle.models.read import Materials, StoredModel, decode_collider, decode_glb
from assetgen.bundle.storage.store import settle
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.core.paths import typed_path
from assetgen.effects.declaration import effect_from
from assetgen.effects.effect import Effect, Source, read_source
from assetgen.formats.damage import reading
from assetgen.formats.png import decode_png
from assetgen.formats.transforms import Transforms, decode_transforms
from assetgen.formats.webp import decode_webp


@contextmanager
def open_bundle(path: Path | str) -> Iterator[tuple[Path, Manifest]]:
    """The folder and manifest of a bundle, given its folder or a file directly in it."""
    folder = typed_path(path)
    try:
        if not folder.exists():
            raise AssetgenError(f"There is no bundle at {folder}.")
        folder = folder if folder.is_dir() else folder.parent
        settle(folder)
        yield folder, read_manifest(folder)
    except OSError as error:
        raise AssetgenError(f"Cannot read {folder}: {error}.") from error


def load_bundle(path: Path | str) -> Asset:
    """The asset in a bundle, with the effect controls that it was built with."""
    with open_bundle(path) as (folder, manifest):
        if manifest.engine_only:
            raise AssetgenError(
                f"{folder} is compact, and only its engine can read its meshes. "
                "Use its recipe, or build it again with --no-compact."
            )
        textures = read_textures(folder, manifest)
        materials = Materials(textures, read_effects(folder, manifest))
        levels = [
            level
            for model in manifest.models
            for level in read_model(folder, model, materials).levels()
        ]
        scatters = [
            Scatter(
                tuple(read_model(folder, model, materials).level() for model in entry.levels),
                read_transforms(folder, entry).instances,
                entry.name,
                read_collider(folder, entry.collider) if entry.collider else None,
            )
            for entry in manifest.scatters
        ]
        collider = read_collider(folder, manifest.collider) if manifest.collider else None
    groups = [*levels, *(scatter.all_parts for scatter in scatters)]
    worn = {texture for parts in groups for part in parts for texture in part.material.textures}
    loose = [
        texture
        for title, texture in textures.items()
        if texture not in worn and not manifest.textures[title].baked
    ]
    parts, *lods = levels or [()]
    return Asset(
        *parts,
        *scatters,
        *loose,
        wind=manifest.wind,
        push=manifest.push,
        weather=manifest.weather,
        lods=lods,
        collider=collider,
        shot=manifest.shot,
        light=manifest.light,
    )


def read_textures(folder: Path, manifest: Manifest) -> dict[str, Texture]:
    return {
        title: Texture(
            _pixels(folder / entry.file, entry.channels),
            entry.use,
            tiles=entry.tiles,
            name=title[len(manifest.origin.recipe) + 1 :],
            green=entry.green or "up",
            imported=entry.imported,
            copy=entry.copy,
        )
        for title, entry in manifest.textures.items()
    }


def _pixels(path: Path, webp_channels: int | None) -> Array:
    if webp_channels:
        return decode_webp(_read(path), str(path), webp_channels)
    return decode_png(_read(path), str(path))


def read_effects(folder: Path, manifest: Manifest) -> dict[str, type[Effect]]:
    """The user's effects, made from their declarations and GLSL. No Python is run."""

    def source(name: str) -> Source:
        _read(path := folder / "shaders" / name)
        return read_source(name, path)

    with reading(str(folder / FILE), passing=True):
        return {name: effect_from(name, each, source) for name, each in manifest.effects.items()}


def read_model(folder: Path, model: Model, materials: Materials) -> StoredModel:
    path = folder / model.file
    return decode_glb(_read(path), str(path), materials, model.windmap_set, model.supplied)


def read_transforms(folder: Path, entry: ScatterEntry) -> Transforms:
    path = folder / entry.file
    data = _read(path)
    with reading(str(path)):
        return decode_transforms(data)


def read_collider(folder: Path, entry: MeshFile) -> Mesh:
    path = folder / entry.file
    return decode_collider(_read(path), str(path))


def _read(path: Path) -> bytes:
    if not path.is_file():
        raise AssetgenError(f"{path} is missing. Build the bundle again.")
    return path.read_bytes()
