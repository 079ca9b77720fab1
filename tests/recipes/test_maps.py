import random

import numpy as np
import pytest
from PIL import Image

import assetgen as ag
from assetgen.nature.water.waves import SEAS
from tests.recipes.drawing import any_settings


def pixels(recipe, **given):
    return ag.make(recipe, settings={"size": 64} | given).textures[0].pixels


@pytest.mark.parametrize(
    "recipe", ["water_normal", "foam_mask", "caustics", "coverage_mask", "packed_masks"]
)
def test_it_builds_a_bundle_that_checks(recipe):
    bundle = ag.build(recipe, settings={"size": 96, "bits": 16}, preview=False)
    assert ag.check(bundle.folder).ok
    main = bundle.manifest.textures[recipe]
    assert (main.width, main.bits, main.tiles, main.colour_space) == (96, 16, True, "linear")


@pytest.mark.parametrize("recipe", ["foam_mask", "coverage_mask", "caustics"])
@pytest.mark.parametrize("seed", range(6))
def test_any_mask_hits_its_coverage(recipe, seed):
    rng = random.Random(seed)
    coverage = [0.01, 1, rng.uniform(0.01, 1)][min(seed, 2)]
    chosen = any_settings(rng, ag.load_recipe(recipe).parameters) | {"coverage": coverage}
    (mask,) = ag.make(recipe, seed=seed, settings=chosen).textures
    assert (mask.pixels > mask.peak / 2).mean() == pytest.approx(coverage, abs=0.01)
    assert mask.pixels.mean() / mask.peak == pytest.approx(coverage, abs=0.01)


@pytest.mark.parametrize("preset", SEAS)
def test_heights_are_never_clipped(preset):
    height = ag.make("water_normal", settings={"size": 64, "preset": preset}).textures[1].pixels
    assert height.min() > 0 and height.max() < 65_535
    with pytest.raises(ag.AssetgenError, match="would clip"):
        pixels("water_normal", preset=preset, height_range=1e-6)


def test_a_value_that_is_set_overrides_the_presets():
    assert np.array_equal(
        pixels("water_normal", preset="calm", **vars(SEAS["ocean"])),
        pixels("water_normal", preset="ocean"),
    )
    assert not np.array_equal(pixels("water_normal", choppiness=0), pixels("water_normal"))


def test_green_down_turns_only_green():
    up, down = (pixels("water_normal", green=way).astype(int) for way in ("up", "down"))
    assert np.array_equal(up[..., ::2], down[..., ::2])
    assert np.abs(up[..., 1] + down[..., 1] - 255).max() <= 1


def test_dispersion_fringes_the_same_net():
    colour = pixels("caustics", dispersion=1)
    assert np.array_equal(colour[..., 1:2], pixels("caustics"))
    assert not np.array_equal(colour[..., 0], colour[..., 2])


def test_packing_takes_our_masks_and_the_users():
    ramp = np.arange(64 * 64, dtype=np.uint16).reshape(64, 64)
    Image.fromarray(ramp).save("my ramp é.png")
    packed = pixels("packed_masks", green="none", blue="foam_mask", alpha_image="my ramp é.png")
    assert np.array_equal(packed[..., :1], pixels("foam_mask") * np.uint16(257))
    assert not packed[..., 1].any() and not np.array_equal(packed[..., 0], packed[..., 2])
    assert np.array_equal(packed[..., 3], ramp)
    with pytest.raises(ag.AssetgenError, match=r"lost\.png"):
        pixels("packed_masks", red_image="lost.png")
