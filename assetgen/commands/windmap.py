"""A bundle from the user's own mesh, with wind weights."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Literal

from assetgen.authoring.settings import (
    WIND_MAP,
    Settings,
    configured,
    is_control,
    parse_settings,
)
from assetgen.bundle.manifest import Origin, digest
from assetgen.bundle.models.supplied import Weighted, attributes_of, limbs_of, swaying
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
from assetgen.core.parameters import Parameter
from assetgen.core.paths import typed_path
from assetgen.effects import Wind
from assetgen.formats.damage import reading
from assetgen.formats.models.data_sets import (
    displaced_sets,
    earlier_attributes,
    earlier_wind,
    own_sets,
)
from assetgen.formats.models.materials import live_materials, uv_sets_read
from assetgen.formats.models.meshes import no_triangles
from assetgen.formats.models.opening import open_model
from assetgen.renderer.backend import choose_backend

MODE = Parameter("mode", Literal["surface", "height", "hanging", "keep"], "surface")
UP = Parameter("up", Literal["y", "z"], "y")
# The defaults suit grass, and would fold a tree.
_STIFF = Wind(bend_strength=0.09, lean=0.03, flutter=0.06, max_bend=0.3)


def windmap(
    mesh: Path | str,
    *,
    mode: str = MODE.default,
    hanging: Iterable[str] | str = (),
    up: str = UP.default,
    settings: Settings | None = None,
    name: str | None = None,
    out: Path | str = OUTPUTS,
    engines: Iterable[str] | str = (),
    preview: bool = True,
    force: bool = False,
    dry_run: bool = False,
) -> Bundle:
    """Writes the bundle `out/name` from a GLB, glTF, OBJ, PLY or STL file, which is not changed.

    `mode` is `surface`, `height`, `hanging` or `keep`. `hanging` names the materials or nodes that
    hang. The other arguments are those of `build`. The result's `notes` are warnings for the user.
    """
    path, mode, up = typed_path(mesh), MODE.parse(mode), UP.parse(up)
    hanging = [hanging] if isinstance(hanging, str) else [*hanging]
    parsed = parse_settings(settings, BUILD_SETTINGS)
    if name is None:
        name = name_from(path.stem).strip(" .-") or "model"
    plan = rebuild_of(bundle_folder(out, name), engines, preview)
    if drawn := plan.draws and not dry_run:
        choose_backend()
    opened = open_model(path, z_up=up == "z")
    _require_apart(opened.files, plan.folder)

    glb, document = opened.glb, opened.glb.document
    with reading(str(path)):
        scenes = limbs_of(glb)
    if not scenes[0]:
        raise no_triangles(path)
    with reading(str(path), passing=True):
        sways = swaying(glb, scenes, mode, hanging)
        stored = earlier_attributes(glb, sways)
        earlier = [placed for placed, each in stored.items() if "stem" in each]
        kept = set(earlier if mode == "keep" and not hanging else ())
        attributes = attributes_of(sways, stored, kept)
        # An artist's windmap is in the second set, and makes way. Ours has sets of its own.
        unpainted = earlier if mode == "keep" else sways
        second = any(1 in own_sets(document, each.primitive) for each in unpainted)
        if mode == "keep":
            second |= any(1 in uv_sets_read(entry) for entry in document["materials"])
        windmap_set = parsed.get(WINDMAP_SET.name, 2 if second else 1)
        notes = [
            f"Your TEXCOORD_{number} is kept as _TEXCOORD_{number}, which engines do not import."
            for number in displaced_sets(document, [*sways], windmap_set)
        ]
        if earlier and not kept:
            notes.append("The model's wind data is replaced. --mode keep alone keeps it whole.")
        if second and windmap_set == 2:
            notes.append("Your second UV set stays, so the wind weights are in TEXCOORD_2.")
        layered = any("limb" in each for each in attributes.values())
        if layered and len({tuple(each.matrix[::2, 3].round(2)) for each in scenes[0]}) > 1:
            notes.append("Nodes differ in origin, so vines may part from their branches in gusts.")
        usual = Wind() if layered else _STIFF
        winds = [(earlier_wind(each) if kept else None) or usual for each in document["materials"]]
        materials = [
            replace(each, surface=configured(each.surface, parsed), wind=configured(wind, parsed))
            for each, wind in zip(live_materials(glb), winds, strict=True)
        ]
        weighted = Weighted(glb, scenes[0], attributes, materials)
        asset = adjusted(weighted.asset(), parsed)
        origin = _origin(path, parsed, mode=mode, hanging=hanging, up=up)
        packed = pack(asset, name, origin, windmap_set, weighted.saver(asset, name))
    if drawn:
        add_previews(packed, asset, parsed, plan.loop, plan.thumbnail)
    gusts = [typed_path(parsed[WIND_MAP.name])] if parsed.get(WIND_MAP.name) else []
    bundle = written(plan, packed, asset, [*opened.files, *gusts], force, dry_run)
    return replace(bundle, notes=(*notes, *bundle.notes))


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
