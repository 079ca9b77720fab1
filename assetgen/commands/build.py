"""One build, start to finish."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from assetgen.asset import Asset
from assetgen.authoring.discovery import RecipeLike
from assetgen.authoring.settings import Settings, by_key, configured
from assetgen.bundle.manifest import Manifest, WindmapSet
from assetgen.bundle.pack import Packed, pack
from assetgen.bundle.storage.obstacles import refuse
from assetgen.bundle.storage.store import save, survey
from assetgen.commands.animate import ANIMATE, animate
from assetgen.commands.displaced import described, is_displaced, keep_whole
from assetgen.commands.libraries import require_one_asset
from assetgen.commands.make import Order, order
from assetgen.commands.rebuild import Rebuild, rebuild_of
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_name, require_portable
from assetgen.core.parameters import Parameter
from assetgen.core.paths import OUTPUTS, require_no_loop, typed_path
from assetgen.renderer.backend import choose_backend
from assetgen.renderer.view import Camera, View

WINDMAP_SET = Parameter("windmap_set", WindmapSet, 1)
BUILD_SETTINGS = (WINDMAP_SET, ANIMATE, *by_key(Camera).values())


@dataclass(frozen=True)
class Bundle:
    folder: Path
    manifest: Manifest
    notes: tuple[str, ...] = ()
    """What the user should know of it."""
    replaced: tuple[Path, ...] = ()
    """The copies that were kept of the files that `force` replaced."""


def build(
    recipe: RecipeLike,
    *,
    seed: int | str = 0,
    settings: Settings | None = None,
    name: str | None = None,
    out: Path | str = OUTPUTS,
    engines: Iterable[str] | str = (),
    preview: bool = True,
    compact: bool | None = None,
    walk: bool = False,
    force: bool = False,
    dry_run: bool = False,
) -> Bundle:
    """Writes the bundle `out/name`. `settings` holds what `--set` takes, as text or typed.

    `engines` names those to add shaders, materials and scripts for. A bundle keeps the engines that
    it has, unless one of the names is `"none"`. `compact` keeps only what they read, as small as
    they can read it, and draws no previews. A compact bundle stays so unless it is False.

    `walk` adds a Godot scene in which to walk through it, and makes `out` a project that starts
    with that scene, unless it is in a project already.

    `force` replaces files that were edited or are not ours, and keeps copies. `dry_run` builds the
    asset, draws no previews and writes nothing, but refuses what the real build would.
    """
    try:
        job = order(recipe, seed, settings, *BUILD_SETTINGS)
    except AssetgenError:
        require_one_asset(recipe)
        raise
    name = job.recipe.name if name is None else name
    plan = rebuild_of(bundle_folder(out, name), engines, preview, compact, walk)
    drawn = plan.draws and not dry_run
    packed, asset = packed_order(job, name, drawn, loop=plan.loop, thumbnail=plan.thumbnail)
    return written(plan, packed, asset, job.reads.files, force, dry_run)


def written(
    plan: Rebuild, packed: Packed, asset: Asset, inputs: Iterable[Path], force: bool, dry_run: bool
) -> Bundle:
    notes = tuple(plan.complete(packed, asset))
    if plan.starts_project:
        from assetgen.commands.godot_project import start_project

        # First, since only files in a project get UIDs.
        notes += (start_project(plan.folder, dry_run),)
    earlier, inputs = plan.earlier, [*inputs]
    displaces = earlier and is_displaced(earlier.origin, packed.manifest.origin)
    if dry_run:
        packed.add(plan.stand_ins(asset.moves))
    if dry_run or displaces:
        refuse(plan.folder, survey(plan.folder, packed.manifest, inputs)[1], force)
    if earlier and displaces:
        kept = "would be kept" if dry_run else f"is in {keep_whole(plan.folder, earlier)}"
        notes += (
            f"It takes the place of `{described(earlier.origin)}`, of which a copy {kept}. "
            "Give --name to have both.",
        )
    replaced = () if dry_run else tuple(save(plan.folder, packed, force, inputs))
    return Bundle(plan.folder, packed.manifest, notes, replaced)


def bundle_folder(out: Path | str, name: str) -> Path:
    require_name("bundle", name)
    folder = typed_path(out) / name
    require_folder(folder)
    return folder


def require_folder(folder: Path) -> None:
    require_portable(folder)
    require_no_loop(folder)
    for path in (folder, *folder.parents):
        if path.is_file():
            raise AssetgenError(f"Cannot build into {folder}: {path} is a file.")


def packed_order(
    job: Order, name: str, preview: bool, *, loop: bool = True, thumbnail: bool = False
) -> tuple[Packed, Asset]:
    """The bundle's files in memory, and the asset that they hold."""
    if preview:
        choose_backend()
    asset = job.run()
    packed = pack(asset, name, job.origin, job.settings.get(WINDMAP_SET.name, WINDMAP_SET.default))
    if ANIMATE.name not in job.recipe.settings:
        animate(packed, asset, job.settings)
    if preview:
        add_previews(packed, asset, job.settings, loop, thumbnail)
    return packed, asset


def add_previews(
    packed: Packed, asset: Asset, settings: Settings, loop: bool = True, thumbnail: bool = False
) -> None:
    from assetgen.preview.pictures import bundle_previews

    view = View(camera=configured(Camera(), settings))
    packed.add(bundle_previews(asset, view, looped=loop, thumbnail=thumbnail))
