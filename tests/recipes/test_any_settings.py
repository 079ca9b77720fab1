"""Whatever a stock recipe's declarations allow gives a sound bundle or a clear refusal.

For a long run, set the environment variable DRAWS to the number of draws for each recipe.
"""

import random

import pytest

import assetgen as ag
from assetgen.authoring.discovery import files_in
from assetgen.authoring.folders import STOCK
from assetgen.authoring.settings import controls_of
from assetgen.commands.build import WINDMAP_SET
from tests.recipes.drawing import DRAWS, any_settings, require_clear

pytestmark = pytest.mark.slow


def builds(recipe, seed):
    """True for a bundle that passes `check`, and False for a refusal that names a setting."""
    rng = random.Random(f"{recipe}{seed}")
    parameters = ag.load_recipe(recipe).parameters
    settings = any_settings(rng, parameters)
    print(f"{seed=}, {settings=}")
    try:
        # Which effects there are depends on the parameters.
        acting = controls_of(ag.make(recipe, seed=seed, settings=settings))
        controls = any_settings(rng, acting | {WINDMAP_SET.name: WINDMAP_SET})
        print(f"{controls=}")
        settings |= controls
        bundle = ag.build(
            recipe, seed=seed, settings=settings, engines="godot,three,unity", preview=False
        )
    except ag.AssetgenError as error:
        require_clear(error, parameters | settings)
        return False
    assert ag.check(bundle.folder).faults == []
    return True


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("recipe", files_in(STOCK))
def test_any_settings(recipe):
    # A scene builds most of the others, and a terrain may have a thousand tiles.
    is_slow = recipe in ("pond", "river", "meadow", "valley", "terrain")
    seeds = range(DRAWS // 5 if is_slow else DRAWS)
    assert sum(builds(recipe, seed) for seed in seeds) > 0
