"""A saved bundle as an asset again."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assetgen.asset import Asset, Texture
from assetgen.bundle.gltf_read import StoredPart, decode_glb
from assetgen.bundle.manifest import Manifest, Model, read_manifest
from assetgen.bundle.png import decode_png
from assetgen.bundle.store import settle
from assetgen.errors import AssetgenError


@contextmanager
def open_bundle(path: Path | str) -> Iterator[tuple[Path, Manifest]]:
    """The folder and manifest of a bundle, given its folder or a file directly in it."""
    folder = Path(path).expanduser()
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
        textures = read_textures(folder, manifest)
        stored = read_parts(folder, manifest.model, textures) if manifest.model else []
    parts = [each.part() for each in stored]
    worn = Asset(*parts).textures if parts else []
    loose = [texture for texture in textures.values() if texture not in worn]
    return Asset(*parts, *loose, wind=manifest.wind)


def read_textures(folder: Path, manifest: Manifest) -> dict[str, Texture]:
    return {
        title: Texture(
            decode_png(_read(folder / entry.file), str(folder / entry.file)),
            entry.use,
            tiles=entry.tiles,
            name=title[len(manifest.origin.recipe) + 1 :],
        )
        for title, entry in manifest.textures.items()
    }


def read_parts(folder: Path, model: Model, textures: dict[str, Texture]) -> list[StoredPart]:
    path = folder / model.file
    return decode_glb(_read(path), str(path), textures, model.windmap_set)


def _read(path: Path) -> bytes:
    if not path.is_file():
        raise AssetgenError(f"{path} is missing. Build the bundle again.")
    return path.read_bytes()
