"""What the commands that take a user's model share: the steps before and after their own work."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from assetgen.asset import Asset
from assetgen.authoring.settings import WIND_MAP, Settings, is_control
from assetgen.bundle.manifest import FILE, Origin, digest
from assetgen.bundle.pack import Packed
from assetgen.bundle.storage.staging import manifest_in
from assetgen.commands.animate import animate
from assetgen.commands.build import Bundle, add_previews, written
from assetgen.commands.rebuild import Rebuild
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import name_from
from assetgen.core.paths import typed_path
from assetgen.formats.models.opening import require_model_file
from assetgen.renderer.backend import choose_backend


@dataclass(frozen=True)
class Converted:
    """A bundle in memory, with no pictures yet."""

    packed: Packed
    asset: Asset
    settings: Settings
    inputs: Sequence[Path]
    notes: Sequence[str]
    shown: Asset | None = None
    """What its pictures show, if that is more than the asset."""

    def finish(self, drawn: bool, loop: bool, thumbnail: bool) -> None:
        """Adds any animation, and if `drawn` the pictures."""
        animate(self.packed, self.asset, self.settings)
        if drawn:
            add_previews(self.packed, self.shown or self.asset, self.settings, loop, thumbnail)


def bundle_of(path: Path) -> Path | None:
    """The folder, if the path is a bundle, its manifest or its own GLB."""
    if path.is_dir():
        return path
    if path.name == FILE:
        return path.parent
    found = manifest_in(path.parent) if path.suffix == ".glb" else None
    return path.parent if found and found.model and found.model.file == path.name else None


def name_after(path: Path) -> str:
    return name_from(path.stem).strip(" .-") or "model"


def converted_bundle(
    convert: Callable[[], Converted], plan: Rebuild, force: bool, dry_run: bool
) -> Bundle:
    if drawn := plan.draws and not dry_run:
        choose_backend()
    made = convert()
    _require_apart(made.inputs, plan.folder)
    made.finish(drawn, plan.loop, plan.thumbnail)
    gusts = [typed_path(path)] if (path := made.settings.get(WIND_MAP.name)) else []
    inputs = [*made.inputs, *gusts]
    bundle = written(plan, made.packed, made.shown or made.asset, inputs, force, dry_run)
    return replace(bundle, notes=(*made.notes, *bundle.notes))


def _require_apart(inputs: Iterable[Path], folder: Path) -> None:
    """Not even `--force` may write over the model, or remove it as stale."""
    for path in inputs if folder.is_dir() else ():
        if any(map(folder.samefile, (*path.resolve().parents, path.parent))):
            raise AssetgenError(
                f"The bundle {folder} would be written round its own input, {path}. "
                "Choose another --name or --out."
            )


def origin_of(command: str, path: Path, settings: Settings, **parameters: object) -> Origin:
    require_model_file(path)
    effects = {key: settings[key] for key in sorted(settings) if is_control(key)}
    files = {"mesh": path}
    for key in (WIND_MAP.name, *effects):
        if settings.get(key) and (key == WIND_MAP.name or isinstance(settings[key], Path)):
            files[key] = Path(settings[key])
            effects[key] = files[key].name
            if not files[key].is_file():
                raise AssetgenError(f"There is no image file {files[key]}.")
    return Origin(
        recipe=command,
        seed=0,
        parameters={"mesh": path.name, **parameters},
        effects=effects,
        inputs={key: digest(file.name, file.read_bytes()) for key, file in files.items()},
    )
