"""Opens the level that `dress` plants, and finds it again to show it under a bundle's plants."""

import logging
from dataclasses import dataclass, field
from pathlib import Path

from assetgen.asset import Asset, Part
from assetgen.authoring.mixes import files_named, ingredient
from assetgen.bundle.load import load_bundle, open_bundle
from assetgen.bundle.manifest import is_dressing
from assetgen.commands.libraries import require_one_asset
from assetgen.commands.make import order
from assetgen.commands.target import is_bundle, is_model
from assetgen.commands.words import located
from assetgen.core.errors import AssetgenError
from assetgen.core.paths import relative_path, typed_path
from assetgen.formats.models.loading import asset_of
from assetgen.formats.models.model import UserModel, levels_of, read_model
from assetgen.nature.planting.level import Level, is_water
from assetgen.nature.planting.stand_in import as_shown, holds_masks


@dataclass(frozen=True)
class OpenLevel:
    asset: Asset
    model: UserModel | None = None
    """The user's own file, or its copy in a bundle that `apply` or `windmap` wrote."""
    notes: list[str] = field(default_factory=list)

    def to_plant(self) -> Level:
        """A model's surfaces go by the names in its file, where a node's means all under it."""
        if not (model := self.model):
            return Level(self.asset)
        placed = dict(zip(self.asset.parts, levels_of(model.shown)[0], strict=True))

        def parts_named(name: str) -> set[Part]:
            named = model.named([name])
            return {part for part, each in placed.items() if each in named}

        return Level(self.asset, parts_named, self._material_names())

    def under(self, planting: Asset) -> Asset:
        """The plants with the level under them, for pictures and walks."""
        level, names = self.asset, self._material_names()

        def shown(part: Part) -> Part:
            # Water in a model file is often known only by what its material is called there.
            if part in names and is_water(part, (names[part], part.name)):
                part = part.replace(material=part.material.replace(name="water"))
            return as_shown(part)

        scatters = (*level.scatters, *planting.scatters)
        parts = [*map(shown, level.parts)]
        return planting.replace(parts=parts, scatters=scatters, collider=level.collider)

    def _material_names(self) -> dict[Part, str]:
        if not (model := self.model):
            return {}
        names = map(model.material_name, levels_of(model.shown)[0])
        return dict(zip(self.asset.parts, names, strict=True))


def level_named(level: Path | str) -> tuple[str, Path | None]:
    """A level's name, and its model file or its bundle's folder. A recipe has neither."""
    require_one_asset(level)
    if is_model(level):
        return typed_path(level).stem, typed_path(level)
    if is_bundle(level) and (typed_path(level).exists() or "=" not in str(level)):
        with open_bundle(level) as (folder, manifest):
            return manifest.name, folder
    return ingredient(str(level)).recipe.name, None


def open_level(level: Path | str, seed: int, up: str | None, scale: float | str) -> OpenLevel:
    """A model file, a bundle, or a recipe with any settings in brackets, built with this seed."""
    if is_model(level):
        model = read_model(level, up=up, scale=scale)
        return _of_model(model, asset_of(model))
    if up is not None or scale not in (1, "1"):
        raise AssetgenError("--up and --scale are for a model file.")
    if folder := level_named(level)[1]:
        asset = load_bundle(folder)
        with open_bundle(folder) as (_, manifest):
            stored = manifest.model
        if stored and stored.supplied:
            return _of_model(read_model(folder / stored.file), asset)
        return OpenLevel(asset)
    chosen = ingredient(str(level))
    return OpenLevel(order(chosen.recipe, seed, chosen.settings).run())


def _of_model(model: UserModel, asset: Asset) -> OpenLevel:
    """Its finest LOD, named after its nodes."""
    parts = [
        part.replace(name=placed.title)
        for placed, part in zip(levels_of(model.shown)[0], asset.parts, strict=True)
    ]
    level = asset.replace(parts=parts, lods=())
    return OpenLevel(level, model, [*model.notes, *_masks_note(level)])


def _masks_note(level: Asset) -> list[str]:
    names = dict.fromkeys(part.name or "the level" for part in level.parts if holds_masks(part))
    if not names:
        return []
    return [
        f"The vertex colours of {', '.join(names)} look like masks for your own shader, so roots "
        "and previews do without them. A layer's `painted` and `unpainted` read them."
    ]


def path_from(folder: Path, path: Path) -> str:
    """The way from a bundle to an input. It holds while the two move together."""
    return relative_path(folder.resolve(), path.resolve())


def with_its_level(bundle: Path | str) -> Asset:
    """A bundle's asset. If `dress` made it, and its level is still there, it stands on that."""
    asset = load_bundle(bundle)
    with open_bundle(bundle) as (folder, manifest):
        made = manifest.origin.parameters
    if not is_dressing(manifest.origin):
        return asset
    level = located(folder, made, "level")
    if made["level_path"]:
        # A bundle may be a stranger's, so nothing that it names is run as Python or fetched.
        far = str(made["level_path"]).startswith(("//", "\\\\"))
        if far or not Path(level).exists() or not (is_model(level) or Path(level).is_dir()):
            return asset
        source: Path | str = Path(level)
    elif ".py" in level.lower() or files_named(level) or not level[:1].isalpha():
        return asset
    else:
        source = level
    try:
        opened = open_level(source, manifest.origin.seed, made.get("up"), made.get("scale", 1))
    except AssetgenError as error:
        logging.getLogger("assetgen").warning("The plants are shown without their level. %s", error)
        return asset
    return opened.under(asset)
