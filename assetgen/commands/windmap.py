"""A bundle from the user's own mesh, with wind weights."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from assetgen.authoring.settings import (
    WIND_MAP,
    Settings,
    configured,
    is_control,
    parse_settings,
)
from assetgen.bundle.manifest import Origin, digest
from assetgen.bundle.models.supplied import Weighted
from assetgen.bundle.pack import pack
from assetgen.commands.build import (
    BUILD_SETTINGS,
    OUTPUTS,
    WINDMAP_SET,
    Bundle,
    add_previews,
    bundle_folder,
    written,
)
from assetgen.commands.make import adjusted
from assetgen.commands.rebuild import rebuild_of
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import name_from
from assetgen.core.paths import typed_path
from assetgen.formats.damage import reading
from assetgen.formats.models.data_sets import (
    displaced_sets,
    own_sets,
)
from assetgen.formats.models.materials import live_materials, uv_sets_read
from assetgen.formats.models.model import SCALE, UP, as_names, read_model
from assetgen.formats.models.wind import MODE, wind_for
from assetgen.renderer.backend import choose_backend


def windmap(
    mesh: Path | str,
    *,
    mode: str = MODE.default,
    hanging: Iterable[str] | str = (),
    still: Iterable[str] | str = (),
    up: str | None = None,
    scale: float | str = 1.0,
    settings: Settings | None = None,
    name: str | None = None,
    out: Path | str = OUTPUTS,
    engines: Iterable[str] | str = (),
    preview: bool = True,
    force: bool = False,
    dry_run: bool = False,
) -> Bundle:
    """Writes the bundle `out/name` from a model file, which is not changed.

    `mode` is `surface`, `height`, `hanging` or `keep`. `hanging` names the materials or nodes that
    hang, and `still` those that must not move. `scale` is the metres in one of the file's units.
    The other arguments are those of `build`. The result's `notes` say what was found.
    """
    path, mode, scale = typed_path(mesh), MODE.parse(mode), SCALE.parse(scale)
    up, hanging, still = up and UP.parse(up), as_names(hanging), as_names(still)
    parsed = parse_settings(settings, BUILD_SETTINGS)
    if name is None:
        name = name_from(path.stem).strip(" .-") or "model"
    plan = rebuild_of(bundle_folder(out, name), engines, preview)
    if drawn := plan.draws and not dry_run:
        choose_backend()
    model = read_model(path, up=up, scale=scale)
    _require_apart(model.files, plan.folder)

    glb, document = model.glb, model.glb.document
    found = wind_for(model, mode, hanging, still)
    with reading(str(path), passing=True):
        # An artist's windmap is in the second set, and makes way. Ours has sets of its own.
        unpainted = found.earlier if mode == "keep" else found.attributes
        second = any(1 in own_sets(document, each.primitive) for each in unpainted)
        if mode == "keep":
            second |= any(1 in uv_sets_read(entry) for entry in document["materials"])
        windmap_set = parsed.get(WINDMAP_SET.name, 2 if second else 1)
        notes = [
            f"Your TEXCOORD_{number} is kept as _TEXCOORD_{number}, which engines do not import."
            for number in displaced_sets(document, [*found.attributes], windmap_set)
        ]
        if second and windmap_set == 2:
            notes.append("Your second UV set stays, so the wind weights are in TEXCOORD_2.")
        materials = [
            replace(each, surface=configured(each.surface, parsed), wind=configured(wind, parsed))
            for each, wind in zip(live_materials(glb), found.winds, strict=True)
        ]
        weighted = Weighted(glb, model.shown, found.attributes, materials)
        asset = adjusted(weighted.asset(), parsed)
        origin = _origin(path, parsed, mode=mode, hanging=hanging, still=still, up=up, scale=scale)
        packed = pack(asset, name, origin, windmap_set, weighted.saver(asset, name))
    if drawn:
        add_previews(packed, asset, parsed, plan.loop, plan.thumbnail)
    gusts = [typed_path(parsed[WIND_MAP.name])] if parsed.get(WIND_MAP.name) else []
    bundle = written(plan, packed, asset, [*model.files, *gusts], force, dry_run)
    return replace(bundle, notes=(*model.notes, *found.notes, *notes, *bundle.notes))


def _require_apart(inputs: list[Path], folder: Path) -> None:
    """Not even `--force` may write over the model, or remove it as stale."""
    for path in inputs if folder.is_dir() else ():
        if any(map(folder.samefile, (*path.resolve().parents, path.parent))):
            raise AssetgenError(
                f"The bundle {folder} would be written round its own input, {path}. "
                "Choose another --name or --out."
            )


def _origin(path: Path, settings: Settings, **parameters: object) -> Origin:
    effects = {key: settings[key] for key in sorted(settings) if is_control(key)}
    files = {"mesh": path}
    if settings.get(WIND_MAP.name):
        files[WIND_MAP.name] = Path(settings[WIND_MAP.name])
        effects[WIND_MAP.name] = files[WIND_MAP.name].name
    return Origin(
        recipe="windmap",
        seed=0,
        parameters={"mesh": path.name, **parameters},
        effects=effects,
        inputs={key: digest(file.name, file.read_bytes()) for key, file in files.items()},
    )
