"""What the viewer can open, how each is built again, and the command that exports it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from assetgen.asset import Asset, Material, Part, Scatter
from assetgen.asset.light import PRESET
from assetgen.authoring.discovery import load_recipe
from assetgen.authoring.material_names import Worn, worn_in
from assetgen.authoring.palette import PALETTE
from assetgen.authoring.settings import (
    LIGHT_SETTINGS,
    WIND_MAP,
    Settings,
    aim_of,
    controls_of,
    parse_settings,
)
from assetgen.bundle.load import open_bundle
from assetgen.bundle.manifest import DRESS, Manifest, Origin, is_dressing
from assetgen.commands.build import BUILD_SETTINGS, WINDMAP_SET
from assetgen.commands.dress import Dressing, bundle_name, settings_of
from assetgen.commands.make import SEED, order
from assetgen.commands.target import is_bundle, is_model, subject
from assetgen.commands.words import dress_words, located, options, own_model_words
from assetgen.core.parameters import Parameter
from assetgen.engines.walking import WALKER
from assetgen.nature.planting.rules import load_rules
from assetgen.preview.layouts import layout_for
from assetgen.renderer.footing import Footing
from assetgen.renderer.layout import Layout


@dataclass(frozen=True, eq=False)
class Built:
    asset: Asset
    """Before the panel's effect controls, so that each can be reset."""
    parameters: dict[str, list[Parameter]] = field(default_factory=dict)
    """Those that need a rebuild, by heading."""
    layers: dict[str, list[Parameter]] = field(default_factory=dict)
    """Likewise, by planting layer."""
    level: tuple[Sequence[Part], Sequence[Scatter]] | None = None
    """What a planting stands on, which is shown but is neither tuned nor exported."""
    given: Settings = field(default_factory=dict)
    """A bundle's settings of named materials, which still outrank a new one for all of them."""
    titles: dict[Material, str] = field(default_factory=dict)
    """For the list, where a material's own name is only a number."""

    def shown(self, asset: Asset) -> Asset:
        """The asset, or a tuned copy of it, on its level."""
        if not self.level:
            return asset
        return asset.replace(parts=self.level[0], scatters=(*self.level[1], *asset.scatters))

    @cached_property
    def layout(self) -> Layout:
        return layout_for(self.shown(self.asset))

    @cached_property
    def footing(self) -> Footing:
        return Footing(self.layout, WALKER.wades)

    @cached_property
    def worn(self) -> list[Worn]:
        return worn_in(self.asset)

    @cached_property
    def controls(self) -> dict[str, Parameter]:
        return controls_of(self.asset)

    @cached_property
    def build_keys(self) -> set[str]:
        groups = (*self.parameters.values(), *self.layers.values(), [WIND_MAP, *PALETTE.values()])
        return {each.name for group in groups for each in group}


class Source:
    """A model file. The other kinds build on this."""

    engines: Sequence[str] = ()
    """Those that an export keeps, wherever it goes."""

    def __init__(self, target: Path | str) -> None:
        self.target, self.name = target, Path(target).stem

    def opened(self, seed: int | str | None, settings: Settings) -> tuple[int | None, Settings]:
        """The seed, if it can change, and the typed settings. Raises what `build` would."""
        return None, subject(self.target, seed, settings)[1] if settings or seed is not None else {}

    def build(self, seed: int | None, settings: Settings) -> Built:
        return _of_model(self._loaded(settings))

    def _loaded(self, settings: Settings) -> Asset:
        return subject(self.target, None, _among(settings, [WIND_MAP]))[0]

    def words(self, seed: int | None, settings: Settings, out: Path) -> list[str]:
        return ["windmap", str(self.target), *options(None, settings), "--out", str(out)]

    def dressing(self) -> "tuple[DressingSource, int, Settings] | None":
        """The level and rules that a bundle was planted from, with its seed and settings."""
        return None


class RecipeSource(Source):
    def opened(self, seed: int | str | None, settings: Settings) -> tuple[int | None, Settings]:
        job = order(self.target, 0 if seed is None else seed, settings, *BUILD_SETTINGS)
        self.name = job.recipe.name
        return job.seed, job.settings

    def build(self, seed: int | None, settings: Settings) -> Built:
        recipe = load_recipe(self.target)
        groups = {"recipe": list(recipe.parameters.values())}
        for key, each in recipe.species_keys(settings).items():
            groups.setdefault(key.rpartition(".")[0].replace(".", " "), []).append(each)
        taken = [WIND_MAP, *PALETTE.values(), *(each for one in groups.values() for each in one)]
        return Built(order(recipe, seed or 0, _among(settings, taken)).run(), groups)

    def words(self, seed: int | None, settings: Settings, out: Path) -> list[str]:
        return ["build", str(self.target), *options(seed, settings), "--out", str(out)]


class BundleSource(Source):
    def __init__(self, target: Path | str) -> None:
        super().__init__(target)
        with open_bundle(target) as (self._folder, self._manifest):
            self.name = self._folder.resolve().name

    @property
    def engines(self) -> Sequence[str]:  # type: ignore[override]
        return self._manifest.engines

    def build(self, seed: int | None, settings: Settings) -> Built:
        with open_bundle(self.target) as (_, self._manifest):
            origin, count = self._manifest.origin, len(self._manifest.scatters)
        asset, model = self._loaded(settings), self._manifest.model
        if is_dressing(origin):
            built = _on_its_level(asset, count)
        else:
            built = _of_model(asset) if model and model.supplied else Built(asset)
        return replace(built, given={k: v for k, v in origin.effects.items() if aim_of(k)[0]})

    def words(self, seed: int | None, settings: Settings, out: Path) -> list[str]:
        origin, model = self._manifest.origin, self._manifest.model
        if PRESET.name in settings:
            # The window shows the preset as it is, and not under the bundle's own changes.
            origin = msgspec.structs.replace(origin, effects=under_preset(origin.effects))
        if model and is_dressing(origin):
            return dress_words(self._folder, origin, model.windmap_set, settings, out)
        if model and (model.supplied or origin.recipe == "apply"):
            return own_model_words(self._folder, origin, model.windmap_set, settings, out)
        settings = {**origin.parameters, **origin.effects, **settings, **_windmap(self._manifest)}
        name = ["--name", self.name]
        return ["build", origin.recipe, *options(origin.seed, settings), *name, "--out", str(out)]

    def dressing(self) -> "tuple[DressingSource, int, Settings] | None":
        origin = self._manifest.origin
        if not is_dressing(origin) or not origin.parameters.get("rules"):
            return None
        source = DressingSource(self._folder, origin.parameters)
        source.engines = self.engines
        return source, origin.seed, origin.effects | _windmap(self._manifest)


class DressingSource(Source):
    def __init__(self, folder: Path, made: dict[str, Any]) -> None:
        """`made` has `dress`'s arguments, as the manifest of the bundle in `folder` holds them."""
        super().__init__(located(folder, made, "level"))
        self._folder, self._made, self.name = folder, made, folder.resolve().name
        self._rules = located(folder, made, "rules")

    def opened(self, seed: int | str | None, settings: Settings) -> tuple[int | None, Settings]:
        parsed = parse_settings(settings, [*BUILD_SETTINGS, *settings_of(load_rules(self._rules))])
        return SEED.parse(0 if seed is None else seed), parsed

    def build(self, seed: int | None, settings: Settings) -> Built:
        rules = load_rules(self._rules)
        taken, keys = settings_of(rules), rules.settings
        choices = {key: self._made[key] for key in ("on", "avoid", "up", "scale")}
        own = _among(settings, [WIND_MAP, *taken])
        planted = Dressing(self.target, rules, self.name, own, {}, seed=seed or 0, **choices)
        made = planted.planted()
        assert made.shown
        layers = {
            layer.name: [
                replace(each, default=getattr(layer, key.rpartition(".")[2]))
                for key, each in keys.items()
                if key.rpartition(".")[0] == layer.name
            ]
            for layer in rules.layers
        }
        shared = [each for each in taken if "." not in each.name and each.name not in keys]
        shared.append(replace(keys["water_level"], default=rules.water_level))
        built = _on_its_level(made.shown, len(made.asset.scatters))
        return replace(built, parameters={"planting": shared}, layers=layers)

    def words(self, seed: int | None, settings: Settings, out: Path) -> list[str]:
        origin = Origin(recipe=DRESS, seed=seed or 0, parameters=self._made, effects={}, inputs={})
        windmap_set = settings.get(WINDMAP_SET.name, WINDMAP_SET.default)
        return dress_words(self._folder, origin, windmap_set, settings, out)


def source_of(target: Path | str, rules: Path | str | None) -> Source:
    if rules is not None:
        made = {"level": target, "rules": rules, "on": (), "avoid": (), "up": None, "scale": 1}
        return DressingSource(Path(bundle_name(target)), made)
    if is_model(target):
        return Source(target)
    return BundleSource(target) if is_bundle(target) else RecipeSource(target)


def under_preset(settings: Settings) -> dict[str, Any]:
    """Those that a light preset leaves. Where the fog lies belongs to the ground, and stays."""
    dropped = LIGHT_SETTINGS.keys() - {"light.fog_level"}
    return {key: value for key, value in settings.items() if key not in dropped}


def _on_its_level(shown: Asset, planted: int) -> Built:
    """Tells a planting, whose scatters come last, from its level."""
    level = shown.parts, shown.scatters[:-planted]
    return Built(shown.replace(parts=(), scatters=shown.scatters[-planted:]), level=level)


def _of_model(model: Asset) -> Built:
    """A user's model is exported with the materials that it has, so only those can be named."""
    parts, *lods = (
        [part.replace(name="") for part in level] for level in (model.parts, *model.lods)
    )
    titles = {part.material: part.name for part in reversed(model.all_parts) if part.name}
    return Built(model.replace(parts=parts, lods=lods), titles=titles)


def _windmap(manifest: Manifest) -> dict[str, Any]:
    chosen = manifest.model.windmap_set if manifest.model else WINDMAP_SET.default
    return {} if chosen == WINDMAP_SET.default else {WINDMAP_SET.name: chosen}


def _among(settings: Settings, parameters: Iterable[Parameter]) -> dict[str, Any]:
    return {each.name: settings[each.name] for each in parameters if each.name in settings}
