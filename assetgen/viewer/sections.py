"""What the panel offers, by heading: for the whole asset, or for a row of its outline."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from typing import TypeAlias

from assetgen.asset import Light
from assetgen.asset.light import PRESET
from assetgen.authoring.material_names import Worn, reached_by, spelt
from assetgen.authoring.settings import WIND_MAP, Settings, aim_of, is_scene_wide, wearing
from assetgen.core.parameters import Controls, Parameter, parameters_of
from assetgen.effects import Wind
from assetgen.nature.planting.variety import Variety
from assetgen.viewer.outline import Row
from assetgen.viewer.sources import Built

Sections: TypeAlias = dict[str, list[Parameter]]

# A layer has too many keys for one heading. The rest say where it grows.
_AMOUNTS = {"plants", "density", "count", "most", "scale"}
_VARIETY = {"variants", "sink", *(each.name for each in fields(Variety))} - _AMOUNTS


def of_whole(built: Built, settings: Settings) -> Sections:
    """A material's control is here if it has been set for all, or if one model has it once."""
    is_model = len({each.owner for each in built.worn}) == 1
    owners = {each.owner for each in built.worn if each.material.wind}
    sections: Sections = {}
    for group, each in _controls(built, built.asset.effects):
        # Leaves have to sway with their branches.
        together = group == Wind.group and len(owners) == 1
        alone = is_model and len(wearing(built.worn, each.name)) == 1
        if is_scene_wide(each.name) or together or alone or each.name in settings:
            sections.setdefault(group, []).append(each)
    if owners:
        sections[Wind.group].append(WIND_MAP)
    light = {Light.group: [PRESET, *parameters_of(Light).values()]}
    species = {title: each for title, each in built.parameters.items() if " " in title}
    own = {title: each for title, each in built.parameters.items() if title not in species}
    return own | sections | species | light


def of_row(built: Built, name: str) -> Sections:
    """Its layer's keys and its materials' effects. A level under a planting has neither."""
    planting: Sections = {"planting": [], "variety": [], "where it grows": []}
    for layer, keys in built.layers.items():
        for each in keys if spelt(layer) == name else ():
            key = each.name.rpartition(".")[2]
            other = "variety" if key in _VARIETY else "where it grows"
            planting["planting" if key in _AMOUNTS else other].append(each)
    worn: Sections = {}
    for group, each in _controls(built, _effects(reached_by(name, built.worn))):
        worn.setdefault(group, []).append(replace(each, name=f"{name}.{each.name}"))
    wind_last = sorted(worn.items(), key=lambda pair: pair[0] == Wind.group)
    return {title: group for title, group in (*planting.items(), *wind_last) if group}


def matching(sections: Sections, sought: str, row: str = "") -> Sections:
    """The controls whose keys hold that text, apart from the row's own name."""
    found = {
        title: [each for each in group if sought in each.name[len(row) :].lower()]
        for title, group in sections.items()
    }
    return {title: group for title, group in found.items() if group}


def in_rows(built: Built, rows: Iterable[Row], sought: str, shown: Sections) -> Sections:
    """What a search finds under each row, but for the controls that are `shown` for all."""
    known, found = {each.name for group in shown.values() for each in group}, {}
    for row in rows:
        for title, group in matching(of_row(built, row.name), sought).items():
            if own := [each for each in group if aim_of(each.name)[1] not in known]:
                found[f"{row.title.replace('_', ' ')}: {title}"] = own
    return found


def _effects(worn: Sequence[Worn]) -> list[Controls]:
    return [effect for each in worn for effect in each.material.effects]


def _controls(built: Built, effects: Iterable[Controls]) -> list[tuple[str, Parameter]]:
    """Each control that acts, after its group. Its default is what the first material has."""
    first: dict[type[Controls], Controls] = {}
    for effect in effects:
        first.setdefault(type(effect), effect)
    found = {
        each.name: (effect.group, replace(each, default=getattr(effect, name)))
        for kind, effect in first.items()
        for name, each in parameters_of(kind).items()
        if each.name in built.controls
    }
    return list(found.values())
