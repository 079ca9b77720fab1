"""A bundle of planting for the user's level."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from assetgen.asset import Asset, Random
from assetgen.authoring.mixes import files_named, quoted, reworded
from assetgen.authoring.palette import PALETTE, using_palette
from assetgen.authoring.reads import recording, unrecorded
from assetgen.authoring.settings import Settings, parse_settings
from assetgen.bundle.manifest import Origin, digest
from assetgen.bundle.pack import pack
from assetgen.commands.animate import animate
from assetgen.commands.build import (
    BUILD_SETTINGS,
    OUTPUTS,
    WINDMAP_SET,
    Bundle,
    add_previews,
    bundle_folder,
    written,
)
from assetgen.commands.levels import DRESS, open_level, overview, path_from, standing_on
from assetgen.commands.make import SEED, adjusted
from assetgen.commands.rebuild import rebuild_of
from assetgen.core.limits import name_from
from assetgen.core.parameters import Parameter
from assetgen.core.threads import one_blas_thread
from assetgen.formats.images import load_image
from assetgen.formats.models.model import SCALE, as_names
from assetgen.nature.planting.layer import Layer
from assetgen.nature.planting.level import Level
from assetgen.nature.planting.plant import Planting
from assetgen.nature.planting.rules import Rules, RulesLike, load_rules, rules_file
from assetgen.renderer.backend import choose_backend

_SHARED = ("season", "style")
_MOST_NAMES_SHOWN = 6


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
    compact: bool = False,
    force: bool = False,
    dry_run: bool = False,
) -> Bundle:
    """Writes the bundle `out/name`: plants that line up with a level, and no copy of the level.

    `level` is a model file, a bundle or a recipe. `on` names the surfaces that are ground, and
    `avoid` those that are not. `up` and `scale` are as for `windmap`, and the rest as for `build`.
    """
    seed, on, avoid = SEED.parse(seed), as_names(on), as_names(avoid)
    with recording() as reads, one_blas_thread():
        chosen = load_rules(rules)
        shared, own = _shared_parameters(chosen), chosen.settings
        known = [*BUILD_SETTINGS, *PALETTE.values(), *shared.values(), *own.values()]
        parsed = parse_settings(settings, known)
        chosen = chosen.tuned(parsed)
        opened = open_level(level, seed, up, scale)
        if name is None:
            name = name_from(opened.name).strip(" .-") or "level"
            # The level's own bundle has that name.
            name += "" if opened.model else "_planting"
        with unrecorded():
            plan = rebuild_of(bundle_folder(out, name), engines, preview, compact)
            if drawn := plan.draws and not dry_run:
                choose_backend()
        planting = Planting(
            Random(seed),
            Level(opened.asset, opened.parts_named if opened.model else None),
            on or chosen.on or (),
            [*avoid, *(chosen.avoid or ())],
            chosen.water_level,
            {key: parsed[key] for key in shared if key in parsed},
        )
        notes = [*opened.notes, *_ground_note(planting)]
        others = {key: value for key, value in parsed.items() if key not in own}
        with using_palette(others):
            grown = planting.grow_all([*map(_with_mask_loaded, chosen.layers)])
        asset = adjusted(Asset(*grown, shot=opened.asset.shot or overview(grown)), others)

    is_file = not isinstance(rules, Rules) and str(rules).lower().endswith(".toml")
    made: dict[str, Any] = {
        "level": opened.path.name if opened.path else _without_folders(str(level)),
        "level_path": opened.path and path_from(plan.folder, opened.path),
        "rules": None if isinstance(rules, Rules) else Path(rules).name,
        "rules_path": path_from(plan.folder, rules_file(str(rules))) if is_file else None,
        "on": on,
        "avoid": avoid,
        "up": up,
        "scale": SCALE.parse(scale),
    }
    files = {"level": opened.path} if opened.model and opened.path else {}
    files |= {} if isinstance(rules, Rules) else {"rules": rules_file(rules)}
    tuning = {
        key: _without_folders(value) if isinstance(value, str) else value
        for key, value in sorted(parsed.items())
        if key != WINDMAP_SET.name and not key.startswith("camera.")
    }
    origin = Origin(
        recipe=DRESS,
        seed=seed,
        parameters=made,
        effects=tuning,
        inputs={key: digest(file.name, file.read_bytes()) for key, file in files.items()},
    )
    packed = pack(asset, name, origin, parsed.get(WINDMAP_SET.name, WINDMAP_SET.default))
    animate(packed, asset, parsed)
    if drawn:
        add_previews(packed, standing_on(opened.asset, asset), others, plan.loop, plan.thumbnail)
    bundle = written(plan, packed, asset, reads.files, force, dry_run)
    return replace(bundle, notes=(*notes, *planting.notes, *bundle.notes))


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


def _without_folders(text: str) -> str:
    files = files_named(text)
    return reworded(text, lambda word, _: quoted(Path(word).name) if word in files else None)
