"""A bundle of planting for the user's level."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from assetgen.asset import Asset, Random
from assetgen.authoring.mixes import ingredient, without_folders
from assetgen.authoring.palette import PALETTE, using_palette
from assetgen.authoring.reads import recording
from assetgen.authoring.settings import Settings, parse_settings
from assetgen.bundle.manifest import DRESS, FILE, Origin, digest, level_bundle
from assetgen.bundle.pack import pack
from assetgen.commands.build import (
    BUILD_SETTINGS,
    WINDMAP_SET,
    Bundle,
    build,
    bundle_folder,
)
from assetgen.commands.levels import level_named, open_level, path_from
from assetgen.commands.make import SEED, adjusted
from assetgen.commands.own_model import Converted, converted_bundle
from assetgen.commands.rebuild import rebuild_of
from assetgen.commands.target import is_model
from assetgen.core.limits import name_from
from assetgen.core.parameters import Parameter
from assetgen.core.paths import OUTPUTS
from assetgen.core.threads import one_blas_thread
from assetgen.formats.images import load_image
from assetgen.formats.models.model import SCALE, as_names
from assetgen.nature.planting.layer import Layer
from assetgen.nature.planting.plant import Planting
from assetgen.nature.planting.rules import Rules, RulesLike, load_rules, rules_file
from assetgen.nature.planting.stand_in import as_shown, is_blank
from assetgen.nature.planting.viewpoint import viewpoint

_SHARED = ("season", "style")
_MOST_NAMES_SHOWN = 6
_USUAL_WIDTHS = 5, 2500


def dress(
    level: Path | str,
    rules: RulesLike,
    *,
    on: Iterable[str] | str = (),
    avoid: Iterable[str] | str = (),
    up: str | None = None,
    scale: float | str = 1.0,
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
    """Writes the bundle `out/name`: plants that line up with a level, and no copy of the level.

    `level` is a model file, a bundle or a recipe. It becomes the bundle `out/name_level` for a
    `walk`, and a recipe does so for any engine. `on` names the surfaces that are ground, and
    `avoid` those that are not. `up` and `scale` are as for `windmap`, and the rest as for `build`.
    """
    path = level_named(level)[1]
    name = bundle_name(level) if name is None else name
    paths = paths_from(bundle_folder(out, name), path, rules)
    order = Dressing(level, rules, name, settings, paths, on, avoid, up, scale, seed)
    plan = rebuild_of(bundle_folder(out, name), engines, preview, compact, walk)
    has_level = plan.walks if path else bool(plan.engines)
    # First, so that a name with no room for `_level` is refused before any planting.
    level_folder = bundle_folder(out, level_bundle(name)) if has_level else None
    bundle = converted_bundle(order.planted, plan, force, dry_run)
    if not level_folder:
        return bundle
    if path:
        beside = rebuild_of(level_folder, "godot", False, plan.compact)
        ground = converted_bundle(order.level_alone, beside, force, dry_run)
    else:
        recipe = ingredient(str(level))
        ground = build(
            recipe.recipe,
            seed=seed,
            settings=recipe.settings,
            name=level_folder.name,
            out=out,
            engines=plan.engines,
            preview=False,
            compact=plan.compact,
            force=force,
            dry_run=dry_run,
        )
    notes = (*bundle.notes, f"Its level is the bundle {ground.folder}.", *ground.notes)
    return replace(bundle, notes=notes, replaced=(*bundle.replaced, *ground.replaced))


def bundle_name(level: Path | str) -> str:
    """The usual name of a level's planting, which differs from that of the level's bundle."""
    title = name_from(level_named(level)[0]).strip(" .-") or "level"
    return f"{title}_planting"


def paths_from(folder: Path, level: Path | None, rules: RulesLike) -> dict[str, str | None]:
    """The ways from a bundle to its level and its rules, of those that are files."""
    is_file = not isinstance(rules, Rules) and str(rules).lower().endswith(".toml")
    return {
        "level_path": path_from(folder, level) if level else None,
        "rules_path": path_from(folder, rules_file(str(rules))) if is_file else None,
    }


def settings_of(rules: Rules) -> list[Parameter]:
    """Those that dressing by these rules takes, besides a build's and the stock controls."""
    return [*PALETTE.values(), *_shared_parameters(rules).values(), *rules.settings.values()]


@dataclass(frozen=True)
class Dressing:
    """The arguments of `dress` that decide what is planted."""

    level: Path | str
    rules: RulesLike
    name: str
    settings: Settings | None
    paths: Mapping[str, str | None]
    """From `paths_from`."""
    on: Iterable[str] | str = ()
    avoid: Iterable[str] | str = ()
    up: str | None = None
    scale: float | str = 1.0
    seed: int | str = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "on", as_names(self.on))
        object.__setattr__(self, "avoid", as_names(self.avoid))

    def origin(self) -> Origin:
        return self._origin(self._parsed(load_rules(self.rules)))

    def planted(self) -> Converted:
        seed = SEED.parse(self.seed)
        with recording() as reads, one_blas_thread():
            rules = load_rules(self.rules)
            parsed = self._parsed(rules)
            rules = rules.tuned(parsed)
            opened = open_level(self.level, seed, self.up, self.scale)
            planting = Planting(
                Random(seed),
                opened.to_plant(),
                [*self.on] or rules.on or (),
                [*self.avoid, *(rules.avoid or ())],
                rules.water_level,
                {key: parsed[key] for key in _SHARED if key in parsed},
            )
            notes = [
                *opened.notes,
                *_ground_note(planting),
                *(_size_note(planting) if opened.model else ()),
            ]
            own = rules.settings
            others = {key: value for key, value in parsed.items() if key not in own}
            with using_palette(others):
                grown = planting.grow_all([*map(_with_mask_loaded, rules.layers)])
            notes += _blank_note(planting) if opened.model else []
            shot = opened.asset.shot or viewpoint(planting.site(), grown)
            asset = adjusted(Asset(*grown, shot=shot, light=opened.asset.light), others)
        windmap_set = parsed.get(WINDMAP_SET.name, WINDMAP_SET.default)
        packed = pack(asset, self.name, self._origin(parsed), windmap_set)
        notes += planting.notes
        shown = opened.under(asset)
        return Converted(packed, asset, others, [*reads.files], notes, shown)

    def level_alone(self) -> Converted:
        """A level that is a file or a bundle, as the planting's pictures show it."""
        seed, path = SEED.parse(self.seed), level_named(self.level)[1]
        assert path
        opened = open_level(self.level, seed, self.up, self.scale)
        level = opened.asset
        if opened.model:
            level = level.replace(parts=[*map(as_shown, level.parts)])
        origin = Origin(recipe="level", seed=seed, parameters={"level": path.name}, effects={})
        inputs = opened.model.files if opened.model and is_model(path) else [path / FILE]
        return Converted(pack(level, level_bundle(self.name), origin), level, {}, inputs, ())

    def _parsed(self, rules: Rules) -> dict[str, Any]:
        return parse_settings(self.settings, [*BUILD_SETTINGS, *settings_of(rules)])

    def _origin(self, parsed: Settings) -> Origin:
        rules, path = self.rules, level_named(self.level)[1]
        made: dict[str, Any] = {
            "level": path.name if path else without_folders(str(self.level)),
            "rules": None if isinstance(rules, Rules) else Path(rules).name,
            **self.paths,
            "on": self.on,
            "avoid": self.avoid,
            "up": self.up,
            "scale": SCALE.parse(self.scale),
        }
        files = {"level": path} if path and is_model(self.level) else {}
        files |= {} if isinstance(rules, Rules) else {"rules": rules_file(rules)}
        tuning = {
            key: without_folders(value) if isinstance(value, str) else value
            for key, value in sorted(parsed.items())
            if key != WINDMAP_SET.name and not key.startswith("camera.")
        }
        return Origin(
            recipe=DRESS,
            seed=SEED.parse(self.seed),
            parameters=made,
            effects=tuning,
            inputs={key: digest(file.name, file.read_bytes()) for key, file in files.items()},
        )


def _with_mask_loaded(layer: Layer) -> Layer:
    if not Path(layer.mask).suffix:
        return layer
    return layer.replace(mask="", masks=(*layer.masks, load_image(layer.mask, "mask")))


def _shared_parameters(rules: Rules) -> dict[str, Parameter]:
    """The settings that go to every plant that takes them, if any does."""
    recipes = [
        each.recipe for layer in rules.layers for each in layer.mix if not isinstance(each, Asset)
    ]
    return {key: each.settings[key] for each in recipes for key in _SHARED if key in each.settings}


def _ground_note(planting: Planting) -> list[str]:
    """Says what was taken for ground, where that was a choice."""
    ground, level = planting.site().ground, planting.level
    if planting.on or ground.all() or not (names := level.names_of(ground)):
        return []
    more = len(names) - _MOST_NAMES_SHOWN
    listed = ", ".join(names[:_MOST_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")
    return [f"Planted on {listed}. --on and --avoid choose other surfaces."]


def _blank_note(planting: Planting) -> list[str]:
    level = planting.level
    worn = np.unique(level.part_of[planting.site().ground])
    if not all(is_blank(level.parts[index]) for index in worn):
        return []
    return ["The ground has no colour, so roots blend into turf. `apply ground` can paint it."]


def _size_note(planting: Planting) -> list[str]:
    site = planting.site()
    width = float((site.high - site.low)[::2].max())
    if _USUAL_WIDTHS[0] <= width <= _USUAL_WIDTHS[1]:
        return []
    return [f"The ground is {width:,.1f} m across. If it was not modelled in metres, give --scale."]
