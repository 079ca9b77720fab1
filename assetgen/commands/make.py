"""Runs a recipe to an asset in memory."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from assetgen.asset import Asset, Random
from assetgen.authoring.discovery import RecipeLike, load_recipe
from assetgen.authoring.recipe import Recipe
from assetgen.authoring.settings import Settings, by_key, parse_settings, tuned
from assetgen.bundle.manifest import Origin
from assetgen.bundle.measures import measure_asset
from assetgen.effects import EFFECTS
from assetgen.errors import AssetgenError
from assetgen.parameters import Parameter, param

# JavaScript reads the manifest too, and holds whole numbers exactly up to here.
SEED = Parameter("seed", Annotated[int, param("Picks the random choices", 0, 2**53 - 1)], 0)


@dataclass(frozen=True)
class Order:
    """A recipe with a validated seed and settings, not yet run."""

    recipe: Recipe
    seed: int
    settings: dict[str, Any]

    @property
    def origin(self) -> Origin:
        return Origin(
            recipe=self.recipe.name,
            seed=self.seed,
            parameters=self.recipe.values(self._among(self.recipe.parameters)),
            effects=self._among(by_key(*EFFECTS)),
        )

    def run(self) -> Asset:
        asset = self.recipe(Random(self.seed), **self._among(self.recipe.parameters))
        asset = tuned(asset, self.settings)
        if faults := [str(finding) for finding in measure_asset(asset) if not finding.ok]:
            raise AssetgenError(f"{self.recipe.name} made a faulty asset. {'; '.join(faults)}.")
        return asset

    def _among(self, keys: Iterable[str]) -> dict[str, Any]:
        return {key: self.settings[key] for key in keys if key in self.settings}


def order(
    recipe: RecipeLike, seed: int | str, settings: Settings | None, *others: Parameter
) -> Order:
    """`others` are the calling command's own settings."""
    found = load_recipe(recipe)
    parsed = parse_settings(settings, [*others, *found.parameters.values()])
    return Order(found, SEED.parse(seed), parsed)


def make(recipe: RecipeLike, *, seed: int = 0, settings: Settings | None = None) -> Asset:
    """The checked asset of a recipe, with nothing written.

    >>> len(make("grass_strand", settings={"segments": 1}).parts[0].mesh.triangles)
    1
    """
    return order(recipe, seed, settings).run()
