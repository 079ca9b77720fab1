"""A bundle from the user's own mesh, with wind weights."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from assetgen.authoring.settings import (
    Settings,
    configured,
    parse_settings,
)
from assetgen.bundle.manifest import Origin
from assetgen.bundle.models.supplied import Weighted
from assetgen.bundle.pack import pack
from assetgen.bundle.storage.staging import manifest_in
from assetgen.commands.build import (
    BUILD_SETTINGS,
    WINDMAP_SET,
    Bundle,
    bundle_folder,
)
from assetgen.commands.libraries import require_one_asset
from assetgen.commands.make import adjusted
from assetgen.commands.own_model import (
    Converted,
    bundle_of,
    converted_bundle,
    name_after,
    origin_of,
)
from assetgen.commands.rebuild import rebuild_of
from assetgen.core.errors import AssetgenError
from assetgen.core.paths import OUTPUTS, typed_path
from assetgen.formats.damage import reading
from assetgen.formats.models.data_sets import (
    displacement_notes,
    own_sets,
)
from assetgen.formats.models.materials import uv_sets_read
from assetgen.formats.models.model import SCALE, UP, as_names, read_model
from assetgen.formats.models.wind import MODE, wind_for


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
    compact: bool | None = None,
    force: bool = False,
    dry_run: bool = False,
) -> Bundle:
    """Writes the bundle `out/name` from a model file, which is not changed.

    `mode` is `surface`, `height`, `hanging` or `keep`. `hanging` names the materials or nodes that
    hang, and `still` those that must not move. `scale` is the metres in one of the file's units.
    The other arguments are those of `build`. The result's `notes` say what was found.
    """
    require_one_asset(mesh)
    path = typed_path(mesh)
    name = name_after(path) if name is None else name

    def convert() -> Converted:
        return windmapped(
            path, name, settings, mode=mode, hanging=hanging, still=still, up=up, scale=scale
        )

    plan = rebuild_of(bundle_folder(out, name), engines, preview, compact)
    return converted_bundle(convert, plan, force, dry_run)


def windmap_origin(path: Path, settings: Settings | None, **options: Any) -> Origin:
    return _prepared(path, settings, **options)[0]


def _prepared(
    path: Path,
    settings: Settings | None,
    *,
    mode: str = MODE.default,
    hanging: Iterable[str] | str = (),
    still: Iterable[str] | str = (),
    up: str | None = None,
    scale: float | str = 1.0,
) -> tuple[Origin, Settings]:
    """The origin, whose parameters are the options as parsed, and the parsed settings."""
    options = {
        "mode": MODE.parse(mode),
        "hanging": as_names(hanging),
        "still": as_names(still),
        "up": up and UP.parse(up),
        "scale": SCALE.parse(scale),
    }
    parsed = parse_settings(settings, BUILD_SETTINGS)
    return origin_of("windmap", path, parsed, **options), parsed


def windmapped(path: Path, name: str, settings: Settings | None, **options: Any) -> Converted:
    origin, parsed = _prepared(path, settings, **options)
    made, mode = origin.parameters, origin.parameters["mode"]
    earlier = manifest_in(folder) if (folder := bundle_of(path)) else None
    if earlier and earlier.origin.recipe == "apply":
        raise AssetgenError(
            f"windmap would drop the effects that apply gave {folder}. "
            "Run windmap on the original model, and then apply on its bundle."
        )
    model = read_model(path, up=made["up"], scale=made["scale"])
    glb, document = model.glb, model.glb.document
    found = wind_for(model, mode, made["hanging"], made["still"])
    with reading(str(path), passing=True):
        # An artist's windmap is in the second set, and makes way. Ours has sets of its own.
        unpainted = found.earlier if mode == "keep" else found.attributes
        second = any(1 in own_sets(document, each.primitive) for each in unpainted)
        if mode == "keep":
            second |= any(1 in uv_sets_read(entry) for entry in document["materials"])
        windmap_set = parsed.get(WINDMAP_SET.name, 2 if second else 1)
        notes = displacement_notes(document, [*found.attributes], windmap_set)
        if second and windmap_set == 2:
            notes.append("Your second UV set stays, so the wind weights are in TEXCOORD_2.")
        materials = [
            replace(each, surface=configured(each.surface, parsed), wind=configured(wind, parsed))
            for each, wind in zip(model.materials, found.winds, strict=True)
        ]
        weighted = Weighted(glb, found.model.shown, found.attributes, materials)
        asset = adjusted(weighted.asset(), parsed)
        packed = pack(asset, name, origin, windmap_set, weighted.saver(asset, name))
    return Converted(packed, asset, parsed, model.files, (*model.notes, *found.notes, *notes))
