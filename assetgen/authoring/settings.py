"""Sorts `KEY=VALUE` settings among a recipe, the effects and the command, and applies them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypeVar

from assetgen.asset import Asset, Light, Material
from assetgen.asset.light import PRESET
from assetgen.authoring.effects import load_effect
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
# `light=dusk` is short for `light.preset=dusk`, unless a recipe has a parameter of that name.
_SHORT_PRESET = replace(PRESET, name=Light.group)


def is_control(key: str) -> bool:
    """Whether a known setting is an effect's control, which needs no rebuild."""
    group, _, name = key.partition(".")
    is_effects = bool(name) and group not in RESERVED_GROUPS and key != WIND_MAP.name
    return is_effects or key in LIGHT_SETTINGS


def is_scene_wide(key: str) -> bool:
    return key == WIND_MAP.name or key in by_key(*SCENE_CONTROLS) or key in LIGHT_SETTINGS


def known_settings(
    parameters: Iterable[Parameter], keys: Iterable[str] = ()
) -> dict[str, Parameter]:
    """The parameters, the stock controls, and those of the project's effects that `keys` name."""
    known = by_key(*STOCK_CONTROLS) | LIGHT_SETTINGS
    known |= {each.name: each for each in (WIND_MAP, _SHORT_PRESET, *parameters)}
    groups = {key.partition(".")[0] for key in keys if is_control(key)}
    for group in sorted(groups - {key.partition(".")[0] for key in known if "." in key}):
        if EFFECTS.find(group):
            known |= by_key(load_effect(group))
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
    if any(p.material.wind and p.mesh.sway and p.mesh.sway.layered for p in asset.all_parts):
        return controls
    return {key: each for key, each in controls.items() if key not in _OF_LAYERS}


def tuned(asset: Asset, settings: Settings) -> Asset:
    """The asset with the effect settings applied to every material that has the effect."""
    for key in set(filter(is_control, settings)) - controls_of(asset).keys():
        if key in by_key(Impostor):
            raise AssetgenError(f"{key} is taken from the plant. Set the plant's own controls.")
        if key in _OF_LAYERS:
            raise AssetgenError(f"{key} would do nothing: no mesh of this asset has layered wind.")
        raise AssetgenError(f"{key} would do nothing: no material of this asset has that effect.")

    weighted = {part.material for part in asset.all_parts if part.mesh.sway}

    def tune(material: Material) -> Material:
        wind = material.wind and configured(material.wind, settings)
        surface = configured(material.surface, settings)
        if material not in weighted:
            # With no weights, all of it would count as root.
            surface = configured(surface, {"foliage.root_blend": 0.0})
        layers = [configured(layer, settings) for layer in material.layers]
        return replace(material, surface=surface, wind=wind, layers=layers)

    result = asset.with_materials(tune)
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
