"""Sorts `KEY=VALUE` settings among a recipe, the effects and the command, and applies them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypeVar

from assetgen.asset import Asset, Light, Material
from assetgen.asset.asset import with_materials_by_owner
from assetgen.asset.light import PRESET
from assetgen.asset.mesh import sways
from assetgen.authoring.material_names import Worn, owned_parts, reached_by, spelt, worn_in
from assetgen.authoring.project import EFFECTS
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.parameters import Controls, ImageFile, Parameter, param, parameters_of
from assetgen.effects import SCENE_CONTROLS, STOCK_CONTROLS, Impostor
from assetgen.effects.declaration import RESERVED_GROUPS

Settings: TypeAlias = Mapping[str, Any]
ControlsT = TypeVar("ControlsT", bound=Controls)

WIND_MAP = Parameter("wind.map", Annotated[ImageFile, param("Your own tileable gust map")], "")
_OF_LAYERS = ("wind.trunk_sway", "wind.branch_sway", "wind.leaf_flutter")


def by_key(*groups: type[Controls]) -> dict[str, Parameter]:
    return {each.name: each for group in groups for each in parameters_of(group).values()}


LIGHT_SETTINGS = {PRESET.name: PRESET} | by_key(Light)
_STOCK_SETTINGS = by_key(*STOCK_CONTROLS) | LIGHT_SETTINGS
# `light=dusk` is short for `light.preset=dusk`, unless a recipe has a parameter of that name.
_SHORT_PRESET = replace(PRESET, name=Light.group)


def is_control(key: str) -> bool:
    """Whether a known setting is an effect's control, which needs no rebuild."""
    group, _, name = key.partition(".")
    is_effects = bool(name) and group not in RESERVED_GROUPS and key != WIND_MAP.name
    return is_effects or key in LIGHT_SETTINGS or bool(aim_of(key)[0])


def aim_of(key: str) -> tuple[str, str]:
    """The materials that a key names, if any, and the rest of it.

    >>> aim_of("oaks.foliage.tint"), aim_of("foliage.tint")
    (('oaks', 'foliage.tint'), ('', 'foliage.tint'))
    """
    name, _, control = key.partition(".")
    return (name, control) if name not in ("", "species") and "." in control else ("", key)


def is_scene_wide(key: str) -> bool:
    return key == WIND_MAP.name or key in by_key(*SCENE_CONTROLS) or key in LIGHT_SETTINGS


def known_settings(
    parameters: Iterable[Parameter], keys: Iterable[str] = ()
) -> dict[str, Parameter]:
    """The parameters, the stock controls, and those of the project's effects that `keys` name."""
    known = _STOCK_SETTINGS | {each.name: each for each in (WIND_MAP, _SHORT_PRESET, *parameters)}
    controls = {key: aim_of(key)[1] for key in keys if is_control(key) and key not in known}
    groups = {control.partition(".")[0] for control in controls.values()}
    for group in sorted(groups - {key.partition(".")[0] for key in known if "." in key}):
        if EFFECTS.find(group):
            from assetgen.authoring.effects import load_effect

            known |= by_key(load_effect(group))
    for key, control in controls.items():
        if key != control:
            # All of the effect's, so that a misspelt one gets a hint.
            name, prefix = aim_of(key)[0], control[: control.index(".") + 1]
            own = [each for plain, each in known.items() if plain.startswith(prefix)]
            known |= {
                f"{name}.{each.name}": replace(each, name=f"{name}.{each.name}")
                for each in own
                if is_control(each.name)
            }
    return known


def parse_settings(settings: Settings | None, parameters: Iterable[Parameter]) -> dict[str, Any]:
    """Typed values for settings of the given parameters or of any effect."""
    known = known_settings(parameters, settings or ())
    parsed = {}
    for key, value in (settings or {}).items():
        if key == "seed":
            raise AssetgenError(f"The seed is not a setting. Did you mean --seed {value}?")
        if key not in known:
            raise unknown("parameter", key, known)
        parsed[key] = known[key].parse(value)
        if known[key].is_file and parsed[key] and not Path(parsed[key]).is_file():
            raise AssetgenError(f"{key}: there is no {known[key].holds} file {parsed[key]}.")
        if known[key] is _SHORT_PRESET:
            parsed[PRESET.name] = parsed.pop(key)
    return parsed


def configured(controls: ControlsT, settings: Settings) -> ControlsT:
    """A copy of `controls` with those of the settings that are its own."""
    own = parameters_of(type(controls)).items()
    changes = {field: settings[each.name] for field, each in own if each.name in settings}
    return controls.replace(**changes) if changes else controls


def controls_of(asset: Asset) -> dict[str, Parameter]:
    """The effect controls that act on this asset, by key."""
    # An impostor's are measured, and it is painted again when those of what it shows change.
    kinds = (type(each) for each in asset.effects if not isinstance(each, Impostor))
    controls = by_key(*kinds) | LIGHT_SETTINGS
    if any(p.material.wind and p.mesh.layered for p in asset.all_parts):
        return controls
    return {key: each for key, each in controls.items() if key not in _OF_LAYERS}


def tuned(asset: Asset, settings: Settings) -> Asset:
    """The asset with each effect setting applied to the materials that it names, or to all."""
    keys = {aim_of(key)[1] for key in settings if is_control(key)}
    for key in keys and keys - controls_of(asset).keys():
        if key in by_key(Impostor):
            raise AssetgenError(f"{key} is taken from the plant. Set the plant's own controls.")
        if key in _OF_LAYERS:
            raise AssetgenError(f"{key} would do nothing: no mesh of this asset has layered wind.")
        raise AssetgenError(f"{key} would do nothing: no material of this asset has that effect.")

    weighted = {part.material for part in asset.all_parts if sways(part.mesh)}

    aimed, materials = _aimed_keys(asset, settings), set(asset.materials)

    # Cached, so that parts which share a material and its settings still share it.
    @cache
    def tune(material: Material, keys: tuple[str, ...]) -> Material:
        if material not in materials:
            return material
        own = {**settings, **{aim_of(key)[1]: settings[key] for key in keys}}
        wind = material.wind and configured(material.wind, own)
        surface = configured(material.surface, own)
        if material not in weighted:
            # With no weights, all of it would count as root.
            surface = configured(surface, {"foliage.root_blend": 0.0})
        layers = [configured(layer, own) for layer in material.layers]
        return replace(material, surface=surface, wind=wind, layers=layers)

    result = with_materials_by_owner(
        asset, lambda owner, each: tune(each, aimed.get((spelt(owner), each), ()))
    )
    result.wind = configured(asset.wind, settings)
    result.push = configured(asset.push, settings)
    result.weather = configured(asset.weather, settings)
    if settings.keys() & LIGHT_SETTINGS.keys():
        light = asset.lit_by
        if PRESET.name in settings:
            # Where fog lies belongs to the place, whatever the hour.
            light = Light.preset(settings[PRESET.name], fog_level=light.fog_level)
        result.light = configured(light, settings)
    return result


def wearing(worn: Iterable[Worn], control: str) -> list[Worn]:
    """Those of the materials that have a control such as `foliage.tint`."""
    return [
        each
        for each in worn
        if any(control in by_key(type(effect)) for effect in each.material.effects)
    ]


def _aimed_keys(asset: Asset, settings: Settings) -> dict[tuple[str, Material], tuple[str, ...]]:
    """The keys that name each owner's materials. The one that names fewest comes last, and wins."""
    aims = {key: aim_of(key) for key in settings if aim_of(key)[0]}
    worn = worn_in(asset) if aims else []
    named = {key: reached_by(name, worn) for key, (name, _) in aims.items()}
    found: dict[tuple[str, Material], tuple[str, ...]] = {}
    for key in sorted(aims, key=lambda key: (-len(named[key]), len(key), key)):
        name, control = aims[key]
        if is_scene_wide(control):
            raise AssetgenError(f"{control} is the whole scene's. Set it without {name}.")
        if not named[key]:
            names = {each.owner for each in worn if each.owner} | {each.name for each in worn}
            raise unknown("part, scatter or material", name, sorted(names))
        if not (reached := wearing(named[key], control)):
            raise AssetgenError(f"{key} would do nothing: no material of {name} has that effect.")
        places = [(each.owner, each.material) for each in reached]
        # An impostor sways as the plant that it shows.
        whole = {each.owner for each in reached} - {e.owner for e in worn if e not in named[key]}
        places += {
            (owner, part.material)
            for owner, part in owned_parts(asset)
            if owner in whole and isinstance(part.material.surface, Impostor)
        }
        found |= {place: (*found.get(place, ()), key) for place in places}
    return found
