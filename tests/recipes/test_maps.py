import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import inspect
from PIL import Image

import assetgen as ag
from assetgen.textures.waves import SEAS


def pixels(recipe, **given):
    return ag.make(recipe, settings={"size": 64} | given).textures[0].pixels


def any_settings(recipe):
    def values(kind):
        match kind:
            case inspect.LiteralType():
                return st.sampled_from(kind.values)
            case inspect.IntType():
                return st.integers(kind.ge, kind.le)
        return st.floats(kind.ge, kind.le)

    parameters = ag.load_recipe(recipe).parameters
    optional = {name: values(each.kind) for name, each in parameters.items() if name != "size"}
    return st.fixed_dictionaries({"size": st.integers(16, 160)}, optional=optional)


@pytest.mark.parametrize(
    "recipe", ["water_normal", "foam_mask", "caustics", "coverage_mask", "packed_masks"]
)
def test_it_builds_a_bundle_that_checks(recipe):
    bundle = ag.build(recipe, settings={"size": 96, "bits": 16}, preview=False)
    assert ag.check(bundle.folder).ok
    main = bundle.manifest.textures[recipe]
    assert (main.width, main.bits, main.tiles, main.colour_space) == (96, 16, True, "linear")


@pytest.mark.parametrize("recipe", ["foam_mask", "coverage_mask", "caustics"])
@settings(max_examples=10)
@given(data=st.data(), seed=st.integers(0, 99), coverage=st.floats(0.01, 1))
def test_any_mask_hits_its_coverage(recipe, data, seed, coverage):
    chosen = data.draw(any_settings(recipe)) | {"coverage": coverage}
    (mask,) = ag.make(recipe, seed=seed, settings=chosen).textures
    assert (mask.pixels > mask.peak / 2).mean() == pytest.approx(coverage, abs=0.01)
    assert mask.pixels.mean() / mask.peak == pytest.approx(coverage, abs=0.01)


@given(data=st.data(), seed=st.integers(0, 99))
def test_any_water_passes_the_checks_or_is_refused_clearly(data, seed):
    try:
        asset = ag.make("water_normal", seed=seed, settings=data.draw(any_settings("water_normal")))
    except ag.AssetgenError as error:
        assert any(cause in str(error) for cause in (" must be ", "no waves", "would clip"))
    else:
        height = asset.textures[1].pixels
        assert height.min() > 0 and height.max() < 65_535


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
