"""Whatever a species file's declarations allow gives a sound bundle or a clear refusal.

For a long run, set the environment variable DRAWS.
"""

import random
from pathlib import Path

import pytest

import assetgen as ag
from assetgen.authoring.species import KEYS, values_of
from assetgen.authoring.species_files import species_text
from tests.caps import capped
from tests.recipes.drawing import DRAWS, any_settings, any_value, require_clear

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]


@pytest.mark.parametrize("seed", range(DRAWS))
def test_any_species_file(seed):
    rng = random.Random(seed)
    forms = {key: any_value(rng, each.kind) for key, each in KEYS.items() if key.endswith(".form")}
    species = ag.Species("any").tuned(forms)
    keys = [key for key in values_of(species) if key not in forms]
    species = species.tuned({key: any_value(rng, KEYS[key].kind) for key in keys})
    Path("species").mkdir()
    Path("species/any.toml").write_text(species_text(species), "utf-8")
    assert ag.load_species("any") == species

    parameters = ag.load_recipe("tree").parameters
    settings = any_settings(rng, parameters, {"size": 128, "triangles": 1500}) | {"species": "any"}
    print(values_of(species), settings)
    try:
        with capped():
            bundle = ag.build("tree", settings=settings, preview=False)
    except ag.AssetgenError as error:
        require_clear(error, [*KEYS, *parameters])
    else:
        assert ag.check(bundle.folder).faults == []
    low_poly = ag.make("tree", settings={"species": "any", "style": "lowpoly"})
    triangles = sum(len(part.mesh.triangles) for part in low_poly.parts)
    assert triangles <= (220 if species.plant.height < 3 else 450)
