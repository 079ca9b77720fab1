"""Whatever the light's and the effects' controls allow gives a sound bundle and a picture.

For a long run, set the environment variable DRAWS.
"""

import random

import numpy as np
import pytest

import assetgen as ag
from assetgen import geometry
from assetgen.authoring.settings import LIGHT_SETTINGS, by_key, tuned
from assetgen.bundle.models import supplied
from assetgen.effects import STOCK_EFFECTS
from tests.bundle.supplied.models import model, saved
from tests.caps import capped
from tests.recipes.drawing import DRAWS, any_settings, require_clear
from tests.shader import picture

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]

FLOOR = geometry.heightfield(np.zeros((2, 2)), 4, 4)
ROOF = FLOOR.replace(positions=FLOOR.positions / 2 + (0, 1, 0))


@pytest.mark.parametrize("effect", ["moss", "snow", "sand", "floating", "facets", "pbr"])
def test_any_effect_on_a_users_model(monkeypatch, effect):
    monkeypatch.setattr(supplied, "_SKIN_SIZE", 32)
    porch, built = saved(model(Floor=FLOOR, Roof=ROOF)), 0
    controls = by_key(STOCK_EFFECTS[effect]) | LIGHT_SETTINGS
    controls.pop("snow.cap", None)
    for seed in range(DRAWS // 5):
        settings = any_settings(random.Random(f"{effect}{seed}"), controls)
        print(f"{seed=}, {settings}")
        try:
            with capped():
                bundle = ag.apply(
                    effect, porch, settings=settings, engines="godot,three,unity", preview=False
                )
        except ag.AssetgenError as error:
            require_clear(error, settings)
        else:
            assert ag.check(bundle.folder).faults == []
            built += 1
    assert built


@pytest.mark.usefixtures("gl")
def test_no_light_puts_holes_in_the_picture():
    """A shader's NaN is drawn black, which nothing is in white air and under a white sky."""
    white = {"light.sky_colour": "#ffffff", "light.fog_colour": "#ffffff"}
    bright = {"light.ambient": 1, "light.exposure": 2, "light.contact": 1}
    shot = ag.Shot((0, 0.6, 3), (0, 0.6, 0), 80)
    porch = ag.Asset(ag.Part(FLOOR), ag.Part(ROOF), shot=shot)
    for seed in range(2 * DRAWS):
        settings = any_settings(random.Random(seed), LIGHT_SETTINGS) | white | bright
        assert picture(tuned(porch, settings), size=(32, 32))[..., :3].max(2).min() > 0, settings
