"""Runs a recipe to an asset in memory."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from assetgen.asset import Asset, Random
from assetgen.authoring.discovery import RecipeLike, load_recipe
from assetgen.authoring.palette import PALETTE, using_palette
from assetgen.authoring.reads import Reads, note, recording, unrecorded
from assetgen.authoring.recipe import Recipe
from assetgen.authoring.settings import (
    WIND_MAP,
    Settings,
    is_control,
    parse_settings,
    tuned,
)
from assetgen.bundle.checks.measures import measure_asset
from assetgen.bundle.manifest import Origin, digest
from assetgen.core.errors import AssetgenError
from assetgen.core.parameters import Parameter, param
from assetgen.core.threads import one_blas_thread

# JavaScript reads the manifest too, and holds whole numbers exactly up to here.
SEED = Parameter("seed", Annotated[int, param("Picks the random choices", 0, 2**53 - 1)], 0)


@dataclass(frozen=True)
class Order:
    """A recipe with a validated seed and settings, not yet run."""

    recipe: Recipe
    seed: int
    settings: dict[str, Any]
    reads: Reads = field(default_factory=Reads, compare=False)
    """What loading the recipe read, and then what `run` read, even if it failed."""

    @property
    def origin(self) -> Origin:
        with using_palette(self.settings):
            parameters = self.recipe.values(self._among(self.recipe.settings))
        effects = self._among(
            [
                *sorted(filter(is_control, self.settings)),
                WIND_MAP.name,
                *(p.name for p in PALETTE.values()),
            ]
        )
        inputs = {}
        for key, path in self.inputs.items():
            # A bundle is passed on, and a path tells of its maker's machine.
            if key in parameters or key in effects:
                (parameters if key in parameters else effects)[key] = path.name
            if path.is_file():
                inputs[key] = digest(path.name, path.read_bytes())
        for key in self._files_in_mixes():
            from assetgen.authoring.mixes import without_folders

            parameters[key] = without_folders(parameters[key])
        return Origin(
            recipe=self.recipe.name,
            seed=self.seed,
            parameters=parameters,
            effects=effects,
            inputs=inputs,
        )

    @property
    def inputs(self) -> dict[str, Path]:
        """The files that settings name, by setting."""
        files = (each for each in (*self.recipe.parameters.values(), WIND_MAP) if each.is_file)
        paths = {
            each.name: each.parse(self.settings.get(each.name, each.default)) for each in files
        }
        for key, named in self._files_in_mixes().items():
            paths |= {f"{key}.{n}": path for n, path in enumerate(named, 1)}
        return {key: Path(path) for key, path in paths.items() if path}

    def _files_in_mixes(self) -> dict[str, list[Path]]:
        found = {}
        for name, each in self.recipe.parameters.items():
            if each.holds == "recipes":
                from assetgen.authoring.mixes import file_of, files_named

                if words := files_named(self.settings.get(name, each.default) or ""):
                    found[name] = [*map(file_of, words)]
        return found

    @one_blas_thread()
    def run(self) -> Asset:
        with unrecorded():
            named = self.inputs
        with recording(self.reads), using_palette(self.settings):
            # The bundle records their hashes, whether or not the recipe opens them.
            for path in named.values():
                note("content", path)
            asset = self.recipe(Random(self.seed), **self._among(self.recipe.settings))
            asset = adjusted(asset, self.settings)
        if faults := [str(finding) for finding in measure_asset(asset) if not finding.ok]:
            raise AssetgenError(f"{self.recipe.name} made a faulty asset. {'; '.join(faults)}.")
        return asset

    def _among(self, keys: Iterable[str]) -> dict[str, Any]:
        return {key: self.settings[key] for key in keys if key in self.settings}


def adjusted(asset: Asset, settings: Settings) -> Asset:
    """A copy with the effect settings applied, and the user's gust map in place of its own."""
    asset = tuned(asset, settings)
    if path := settings.get(WIND_MAP.name):
        if not any(material.wind for material in asset.materials):
            raise AssetgenError(f"{WIND_MAP.name} would do nothing: no material here has wind.")
        from assetgen.formats.images import load_image

        kept = [texture for texture in asset.loose_textures if texture is not asset.wind_map]
        asset.loose_textures = (*kept, load_image(path, "wind", tiles=True, name="wind_map"))
    return asset


def order(
    recipe: RecipeLike, seed: int | str, settings: Settings | None, *others: Parameter
) -> Order:
    """`others` are the calling command's own settings."""
    with recording() as reads:
        found = load_recipe(recipe)
        note("content", found.file)
        parsed = parse_settings(settings, [*others, *PALETTE.values(), *found.settings.values()])
    return Order(found, SEED.parse(seed), parsed, reads)


def make(recipe: RecipeLike, *, seed: int = 0, settings: Settings | None = None) -> Asset:
    """The checked asset of a recipe, with nothing written.

    >>> len(make("grass_strand", settings={"segments": 1}).parts[0].mesh.triangles)
    1
    """
    return order(recipe, seed, settings).run()
