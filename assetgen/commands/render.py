"""One picture of a recipe, a model file or a saved bundle."""

import math
import re
from pathlib import Path
from typing import Annotated

from assetgen.asset import Asset
from assetgen.authoring.discovery import RecipeLike
from assetgen.authoring.reads import recording
from assetgen.authoring.settings import Settings, configured
from assetgen.bundle.load import open_bundle
from assetgen.bundle.storage.obstacles import inputs_among, refuse
from assetgen.bundle.storage.store import replace_file
from assetgen.commands.target import is_bundle, subject
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.limits import require_portable, require_side
from assetgen.core.parameters import Parameter, param
from assetgen.core.paths import typed_path
from assetgen.effects import ENGINE_LOOP_SECONDS
from assetgen.formats.webp import MAX_WEBP_SIDE
from assetgen.renderer.backend import choose_backend
from assetgen.renderer.view import LOOP_SIZE, STILL_SIZE, Camera, View, modes_for

TIME = Parameter("time", Annotated[float, param("Clock", 0, ENGINE_LOOP_SECONDS, "s")], 0.0)
_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
# Every frame is in memory at once.
_MOST_LOOP_PIXELS = 3840 * 2160


def render(
    target: RecipeLike | Asset,
    out: Path | str,
    *,
    time: float | str = 0.0,
    size: tuple[int, int] | str | None = None,
    mode: str = "shaded",
    seed: int | str | None = None,
    settings: Settings | None = None,
    dry_run: bool = False,
) -> Path:
    """Writes a still at `time`, or for `.webp` a loop from there, but never over an input."""
    out = typed_path(out)
    require_portable(out)
    suffix = out.suffix.lower()
    if suffix not in _SUFFIXES or out.is_dir():
        raise AssetgenError(f"Cannot write {out}. Name a file ending in {', '.join(_SUFFIXES)}.")
    size = _size(size or (LOOP_SIZE if suffix == ".webp" else STILL_SIZE))
    if suffix == ".webp" and (math.prod(size) > _MOST_LOOP_PIXELS or max(size) > MAX_WEBP_SIDE):
        raise AssetgenError("A loop may be up to 3840x2160 pixels. Ask for a smaller --size.")
    seconds = TIME.parse(time)
    with recording() as reads:
        asset, parsed = subject(target, seed, settings)
    refuse(out.parent, inputs_among([out], [*reads.files, *_bundle_files(target)]), force=False)
    modes = {_spelt(each): each for each in modes_for(asset.effects)}
    if _spelt(mode) not in modes:
        raise unknown("mode", _spelt(mode), modes)
    camera = configured(Camera(), parsed)
    last = asset.level_count - 1
    if camera.lod > last:
        raise AssetgenError(f"camera.lod cannot be {camera.lod}: the last LOD is {last}.")
    if dry_run:
        return out

    choose_backend()
    from assetgen.preview.pictures import picture_file

    view = View(size=size, mode=modes[_spelt(mode)], time=seconds, camera=camera)
    picture = picture_file(asset, view, suffix)
    try:
        replace_file(out, picture)
    except OSError as error:
        raise AssetgenError(f"Cannot write {out}: {error}.") from error
    return out


def _spelt(mode: str) -> str:
    return mode.lower().replace("-", "_")


def _bundle_files(target: RecipeLike | Asset) -> list[Path]:
    """A bundle is an input as a whole, though drawing it does not open its previews."""
    if not (isinstance(target, str | Path) and is_bundle(target)):
        return []
    with open_bundle(target) as (folder, manifest):
        return [folder / name for name in manifest.files]


def _size(size: tuple[int, int] | str) -> tuple[int, int]:
    if isinstance(size, str):
        if not (sides := re.fullmatch(r"(\d{1,9}) ?[xX] ?(\d{1,9})", size)):
            raise AssetgenError(f"size cannot be {size!r}. Write it like 1280x720.")
        size = int(sides[1]), int(sides[2])
    for side in size:
        require_side(side)
    return size
