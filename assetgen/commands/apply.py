"""A bundle of the user's own model, or of an earlier bundle, wearing one more effect."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from assetgen.asset import Asset, Material, Part
from assetgen.asset.attributes import Attributes
from assetgen.authoring.effects import load_effect
from assetgen.authoring.project import EFFECTS
from assetgen.authoring.settings import Settings, by_key, parse_settings
from assetgen.bundle.load import load_bundle, open_bundle, read_effects, read_textures
from assetgen.bundle.manifest import FILE, Manifest, Origin, WindmapSet
from assetgen.bundle.models.read import Materials
from assetgen.bundle.models.supplied import Weighted
from assetgen.bundle.pack import pack
from assetgen.commands.build import BUILD_SETTINGS, WINDMAP_SET, Bundle, bundle_folder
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
from assetgen.commands.wearing import Wearing, has_room_for_sites, sited, slot_settings, sways
from assetgen.core.colours import linear
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.paths import OUTPUTS, typed_path
from assetgen.core.threads import one_blas_thread
from assetgen.effects import Effect, Snow, Wind
from assetgen.effects.impostor.effect import Impostor
from assetgen.effects.meadow.effect import Meadow
from assetgen.effects.shelter.effect import Shelter
from assetgen.formats.damage import reading
from assetgen.formats.models.data_sets import (
    displacement_notes,
    earlier_attributes,
    earlier_set,
    earlier_wind,
    own_sets,
)
from assetgen.formats.models.editing import set_apart, with_children
from assetgen.formats.models.materials import live_materials
from assetgen.formats.models.model import SCALE, UP, UserModel, as_names, levels_of, read_model
from assetgen.formats.models.scene import Placed


def apply(
    effect: str,
    mesh: Path | str,
    *,
    on: Iterable[str] | str = (),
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
    """Writes the bundle `out/name`: a model file or a bundle, unchanged itself, wearing an effect.

    `effect` is `moss`, `snow`, `sand`, `grid`, `water`, or any other stock effect or one of the
    project's. `on` names the materials or nodes that get it, and is all of them if empty. The name
    is the file's or the bundle's, and then the effect's. The rest are as for `windmap`.
    """
    if EFFECTS.find(str(mesh)) and not EFFECTS.find(effect):
        raise AssetgenError(f"The effect comes first, as in `apply {mesh} {effect}`.")
    EFFECTS.require(effect)
    require_one_asset(mesh)
    path = typed_path(mesh)
    if name is None:
        folder = bundle_of(path)
        name = f"{folder.resolve().name if folder else name_after(path)}_{effect}"

    def convert() -> Converted:
        return applied(effect, path, name, settings, on=on, up=up, scale=scale)

    plan = rebuild_of(bundle_folder(out, name), engines, preview, compact)
    return converted_bundle(convert, plan, force, dry_run)


def applicable(effect: str) -> type[Effect]:
    if (kind := load_effect(effect)) is Wind:
        raise AssetgenError(
            "Wind needs weights on the mesh. Use windmap, then apply to its bundle."
        )
    if kind is Shelter:
        raise AssetgenError("apply adds the shelter itself, with snow or sand.")
    if kind is Impostor:
        raise AssetgenError("An impostor needs pictures of a plant. windmap makes one as a LOD.")
    if kind is Meadow:
        raise AssetgenError("Meadow needs maps of a level. Use dress, with stored = false.")
    return kind


@one_blas_thread()
def applied(
    effect: str, mesh: Path, name: str, settings: Settings | None, **options: Any
) -> Converted:
    job, mesh, earlier = _prepared(effect, mesh, name, settings, **options)
    if earlier and earlier.model and not earlier.model.supplied:
        return job.on_asset(load_bundle(mesh))
    made = job.origin.parameters
    return job.on_model(read_model(mesh, up=made["up"], scale=made["scale"]), earlier)


def apply_origin(effect: str, mesh: Path, settings: Settings | None, **options: Any) -> Origin:
    return _prepared(effect, mesh, "", settings, **options)[0].origin


def _prepared(
    effect: str,
    mesh: Path,
    name: str,
    settings: Settings | None,
    *,
    on: Iterable[str] | str = (),
    up: str | None = None,
    scale: float | str = 1.0,
) -> "tuple[_Job, Path, Manifest | None]":
    """The job, the model file that it is for, and the manifest if that is a bundle's."""
    kind, on, up, scale = applicable(effect), as_names(on), up and UP.parse(up), SCALE.parse(scale)
    slots = slot_settings(kind).values()
    parsed = parse_settings(settings, [*BUILD_SETTINGS, *by_key(kind).values(), *slots])
    if "snow.cap" in parsed:
        raise AssetgenError("apply sets snow.cap itself. For no caps, set snow.thickness=0.")
    images = {each.name: Path(parsed[each.name]) for each in slots if parsed.get(each.name)}
    controls = {key: parsed[key] for key in parsed if all(key != each.name for each in slots)}

    earlier, inputs = None, [*images.values()]
    if folder := bundle_of(mesh):
        with open_bundle(folder) as (_, earlier):
            inputs.append(folder / FILE)
        if not earlier.model:
            raise AssetgenError(f"{folder} holds only textures, and a model is needed here.")
        if up or scale != 1:
            raise AssetgenError(f"{folder} is built already, so its up axis and scale are fixed.")
        mesh = folder / earlier.model.file
    origin = origin_of("apply", mesh, controls | images, effect=effect, on=on, up=up, scale=scale)
    if earlier:
        origin.parameters["bundle"] = earlier.name
    return _Job(kind, on, parsed, controls, name, origin, inputs), mesh, earlier


@dataclass(frozen=True)
class _Job:
    kind: type[Effect]
    on: Sequence[str]
    settings: Settings
    controls: Settings
    name: str
    origin: Origin
    inputs: Sequence[Path]

    def on_model(self, model: UserModel, earlier: Manifest | None) -> Converted:
        """The user's document is written back, with what the effect needs added."""
        chosen = model.named(self.on) if self.on else set(model.meshes)
        wearing = Wearing.of(self.kind, self.settings, model.shown.values())
        with reading(str(model.path), passing=True):
            bare, scene = _worn_by(model, earlier)
            model, origins = set_apart(model, chosen)
            bare += [bare[origins[index]] for index in sorted(origins) if index >= len(bare)]
            stored = earlier_attributes(model.glb, model.meshes)
            windmap_set = self._windmap_set(model)
            parts = {
                at: Part(mesh.with_attributes(**stored.get(at, {})), bare[at.primitive["material"]])
                for at, mesh in model.meshes.items()
            }
            moving = {at.primitive["material"] for at, part in parts.items() if sways(part)}
            wearing = wearing.under([[parts[at] for at in each] for each in levels_of(model.shown)])
            full = {at.primitive["material"] for at in parts if not has_room_for_sites(parts[at])}
            materials = [*bare]
            for index in origins:
                below = bare[index] if index in full else wearing.sheltered(bare[index])
                materials[index] = wearing.on(below, index in moving)
            attributes = {}
            for at, part in parts.items():
                worn = materials[at.primitive["material"]]
                attributes[at] = _in_uv_sets(sited(part, worn))
                if "site" in attributes[at] and at not in model.shown:
                    # The roofs are the default scene's. A site of zeros is above them all.
                    attributes[at]["site"] = 0 * attributes[at]["site"]
            unchanged = {at for at in parts if attributes[at].keys() == stored.get(at, {}).keys()}
            changed = [at for at in parts if at not in unchanged]
            notes = model.notes + displacement_notes(model.glb.document, changed, windmap_set)
            covered = {at: parts[at] for at in model.shown if at.primitive["material"] in origins}
            model, materials = _capped(model, materials, covered, wearing)
            weighted = Weighted(model.glb, model.shown, attributes, materials, unchanged)
            asset = weighted.asset()
            if scene:
                gusts = [scene.wind_map] if scene.wind_map else []
                loose = (*asset.loose_textures, *gusts)
                asset = asset.replace(
                    wind=scene.wind, push=scene.push, weather=scene.weather, loose_textures=loose
                )
                asset.light = scene.light
            asset = adjusted(asset, self.controls)
            saver = weighted.saver(asset, self.name)
            packed = pack(asset, self.name, self.origin, windmap_set, saver)
        return Converted(packed, asset, self.settings, [*model.files, *self.inputs], notes)

    def on_asset(self, asset: Asset) -> Converted:
        """For a recipe's bundle, whose GLB is ours to write again."""

        def names(part: Part) -> set[str]:
            return {part.name.casefold(), part.material.name.casefold()} - {""}

        known = {name for part in asset.all_parts for name in names(part)}
        for name in (name for name in self.on if name.casefold() not in known):
            raise unknown("material or part", name, known)
        wanted = {name.casefold() for name in self.on}
        wearing = Wearing.of(self.kind, self.settings, (part.mesh for part in asset.all_parts))
        moving = {part.material for part in asset.all_parts if sways(part)}
        # A scatter's copies stand anywhere, so the roofs mean nothing to its prototype.
        placed = wearing.under([asset.parts, *asset.lods])
        put_on, shelter = cache(wearing.on), cache(placed.sheltered)

        def dressed(level: Sequence[Part], wearing: Wearing = placed) -> tuple[Part, ...]:
            parts = []
            for part in level:
                if wanted and not wanted & names(part):
                    parts.append(part)
                    continue
                fits = wearing.roofs and has_room_for_sites(part)
                below = shelter(part.material) if fits else part.material
                parts.append(sited(part, put_on(below, part.material in moving)))
                if cap := wearing.cap_on([part]):
                    mesh = cap.mesh.replace(positions=cap.mesh.positions - part.at)
                    parts.append(Part(mesh, placed.cap_material, part.name, part.at))
            return tuple(parts)

        asset = asset.replace(
            parts=dressed(asset.parts),
            lods=[*map(dressed, asset.lods)],
            scatters=[
                each.replace(levels=[dressed(level, wearing) for level in each.levels])
                for each in asset.scatters
            ],
        )
        asset = adjusted(asset, self.controls)
        packed = pack(asset, self.name, self.origin, self.settings.get(WINDMAP_SET.name, 1))
        return Converted(packed, asset, self.settings, self.inputs, ())

    def _windmap_set(self, model: UserModel) -> WindmapSet:
        document, primitives = model.glb.document, [each.primitive for each in model.meshes]
        earlier = next(filter(None, (earlier_set(document, each) for each in primitives)), None)
        if earlier and self.settings.get(WINDMAP_SET.name, earlier) != earlier:
            raise AssetgenError(f"The wind weights are in set {earlier}. Only windmap moves them.")
        usual = 2 if any(1 in own_sets(document, each) for each in primitives) else 1
        chosen: WindmapSet = WINDMAP_SET.parse(
            self.settings.get(WINDMAP_SET.name, earlier or usual)
        )
        return chosen


def _worn_by(model: UserModel, earlier: Manifest | None) -> tuple[list[Material], Asset | None]:
    """A material for each of the document's, and the bundle's asset if the model is a bundle's."""
    entries = model.glb.document["materials"]
    if earlier:
        folder = model.path.parent
        stored = Materials(read_textures(folder, earlier), read_effects(folder, earlier))
        return [stored.of(entry) for entry in entries], load_bundle(folder)
    pairs = zip(live_materials(model.glb), entries, strict=True)
    return [each.replace(wind=earlier_wind(entry)) for each, entry in pairs], None


def _in_uv_sets(part: Part) -> Attributes:
    return {name: values for name, values in part.mesh.attributes.items() if name != "tint"}


def _capped(
    model: UserModel, materials: list[Material], covered: dict[Placed, Part], wearing: Wearing
) -> tuple[UserModel, list[Material]]:
    """With snow heaped on each node that does not change its shape."""
    caps = {}
    for index, group in groupby(covered, lambda placed: placed.node):
        placed = [*group]
        deforms = "skin" in model.glb.document["nodes"][index] or "targets" in placed[0].primitive
        if not deforms and (cap := wearing.cap_on(covered[each] for each in placed)):
            caps[placed[0]] = cap.mesh
    if not caps or not isinstance(snow := wearing.effect, Snow):
        return model, materials
    white = [*linear(snow.colour)[:3].tolist(), 1.0]
    base = {"baseColorFactor": white, "metallicFactor": 0.0, "roughnessFactor": 0.8}
    model = with_children(model, caps, "snow", {"pbrMetallicRoughness": base})
    return model, [*materials, wearing.cap_material]
