"""The light as a value and a setting, from a recipe to a bundle and back."""

import math
import re
from dataclasses import fields
from typing import get_args

import numpy as np
import pytest

import assetgen as ag
from assetgen import AssetgenError, Light, geometry
from assetgen.asset.light import Preset
from assetgen.asset.sky import Sky, low_ground_of, sky_of, sky_over
from assetgen.effects.shader import common

LIBRARY = """
[[assets]]
recipe = "grass_strand"
set = { light.fog = 2 }
sweep = { light = ["dusk", "night"] }
"""


def slab(side=2, height=0, **scene):
    return ag.Asset(ag.Part(geometry.heightfield(np.full((3, 3), height), side, side)), **scene)


@ag.recipe
def evening() -> ag.Asset:
    return slab(light=Light.preset("dusk", exposure=1, fog_level=7))


def test_a_setting_changes_one_control_of_the_recipes_own_light():
    assert ag.make(evening, settings={"light.fog": "9"}).light == evening().light.replace(fog=9)


def test_a_preset_replaces_all_but_the_fogs_level_and_controls_go_on_top_in_any_order():
    for settings in ({"light.fog": 9, "light": "Night"}, {"light": "night", "light.fog": 9}):
        made = ag.make(evening, settings=settings)
        assert made.light == Light.preset("night", fog=9, fog_level=7)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"light": "dawn"}, "light cannot be 'dawn'.*dusk"),
        ({"light.fogg": 1}, "Did you mean 'light.fog'"),
        ({"light.sun_elevation": -5}, "from 1 to 90 degrees"),
        ({"light.sun_colour": "red"}, "a colour like"),
    ],
)
def test_a_wrong_setting_names_the_cause(settings, message):
    with pytest.raises(AssetgenError, match=message):
        ag.make(evening, settings=settings)


def test_a_recipes_own_parameter_called_light_stays_its_own():
    @ag.recipe
    def lamp(light: float = 1.0) -> ag.Asset:
        return slab(light)

    made = ag.make(lamp, settings={"light": 6, "light.preset": "mist"})
    assert np.ptp(made.parts[0].mesh.positions[:, 0]) == 6
    assert made.light == Light.preset("mist")


def test_a_shots_sun_counts_until_there_is_a_light():
    asset = slab(shot=ag.Shot((0, 1, 5), (0, 0, 0), sun=(450, 30)))
    assert sky_over(asset).to_sun == pytest.approx((math.sqrt(0.75), 0.5, 0), abs=1e-5)
    assert asset.replace(light=Light()).lit_by == Light()


def test_bundles_keep_it_through_windmap_and_apply(tmp_path):
    options = {"out": tmp_path, "preview": False}
    built = ag.build(evening, **options)
    assert ag.load_bundle(built.folder).light == evening().light
    model = ag.build("grass_strand", **options).folder / "grass_strand.glb"
    windy = ag.windmap(model, name="windy", settings={"light": "night"}, **options)
    assert ag.load_bundle(windy.folder).light == Light.preset("night")
    snowy = ag.apply("snow", windy.folder, name="snowy", settings={"light.mist": 1}, **options)
    assert ag.load_bundle(snowy.folder).light == Light.preset("night", mist=1)


@pytest.mark.slow
def test_each_job_of_a_library_gets_its_own(tmp_path):
    file = tmp_path / "lit.toml"
    file.write_text(LIBRARY)
    ag.build_library(file, out=tmp_path / "out", preview=False)
    found = {ag.load_bundle(each.parent).light for each in tmp_path.glob("out/*/manifest.json")}
    assert found == {Light.preset(name, fog=2) for name in ("dusk", "night")}


def test_fog_lies_on_a_landscapes_low_ground_and_at_the_foot_of_anything_else():
    assert sky_over(slab(100, height=812)).fog_level == 812
    assert sky_over(slab(100, height=812, light=Light(fog_level=3))).fog_level == 3
    assert low_ground_of(ag.make("grass_strand")) == 0


def test_colours_follow_the_sun_without_a_jump():
    skies = [sky_of(Light(sun_elevation=degrees)) for degrees in np.arange(1, 60, 0.25)]
    for name in ("sunlight", "horizon", "glow", "ambient_above"):
        assert np.abs(np.diff([getattr(each, name) for each in skies], axis=0)).max() < 0.04
    warmth = np.array([each.sunlight[0] / each.sunlight[2] for each in skies])
    assert (np.diff(warmth) < 1e-4).all() and warmth[0] > 5 * warmth[-1]


@pytest.mark.parametrize("name", get_args(Preset))
def test_black_colours_give_finite_numbers(name):
    black = dict.fromkeys(("sun_colour", "sky_colour", "fog_colour"), "#000000")
    sky = sky_of(Light.preset(name, **black))
    assert sky.sunlight == sky.zenith == sky.horizon == (0, 0, 0)
    assert np.isfinite(np.hstack([*sky.uniforms.values()])).all()


def test_the_shaders_struct_has_the_same_fields_in_the_same_order():
    struct = re.search(r"struct Sky \{(.*?)\}", common("sky").text, re.DOTALL)[1]
    assert re.findall(r"(\w+);", struct) == [each.name for each in fields(Sky)]
