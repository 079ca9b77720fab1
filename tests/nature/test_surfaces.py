from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from assetgen import AssetgenError, Random
from assetgen.bundle.checks.measures import measure_texture
from assetgen.images.painting.shapes import scatter
from assetgen.textures import SurfaceKind, surface

KINDS = get_args(SurfaceKind)


@settings(max_examples=30)
@given(st.sampled_from(KINDS), st.integers(16, 130), st.integers(0, 999), st.floats(0, 3))
def test_both_maps_tile_and_pass_the_checks_at_any_size(kind, size, seed, bumpiness):
    for texture in surface(Random(seed), kind, size, bumpiness=bumpiness):
        assert texture.tiles and texture.pixels.shape == (size, size, 3)
        assert [str(each) for each in measure_texture(kind, texture) if not each.ok] == []


@pytest.mark.parametrize("kind", KINDS)
def test_size_changes_only_the_resolution_and_the_seed_the_pattern(kind):
    def coarse(seed, size):
        green = surface(Random(seed), kind, size)[0].pixels[..., 1]
        return green.reshape(32, size // 32, 32, -1).mean(axis=(1, 3)).ravel()

    likeness = np.corrcoef([coarse(0, 256), coarse(0, 128), coarse(1, 128)])[0]
    assert likeness[1] > 0.85 and likeness[2] < 0.4


def test_the_controls_do_what_they_say():
    colour, normal = (each.pixels for each in surface(Random(), "sand", 64))
    flat_colour, flat = surface(Random(), "sand", 64, contrast=0, bumpiness=0, tint="#ff8000")
    assert flat_colour.pixels[..., 0].std() < colour[..., 0].std() / 2
    assert not flat_colour.pixels[..., 2].any()
    assert np.ptp(flat.pixels, axis=(0, 1)).max() == 0 and np.ptp(normal[..., 1]) > 40
    down = surface(Random(), "sand", 64, green="down")[1].pixels
    assert np.abs(down[..., 1].astype(int) + normal[..., 1] - 255).max() <= 1


def test_a_scattered_thing_keeps_its_area_across_the_tiles_edge():
    for seed in range(8):
        height = scatter(Random(seed), 128, 1, (0.3, 0.3), lambda x, y, _: 1 - x * x - y * y)
        assert (height > 0).mean() == pytest.approx(np.pi * 0.09, rel=0.02)
        assert height.max() == pytest.approx(0.3, rel=0.01)


@pytest.mark.parametrize(("kind", "size", "named"), [("mos", 64, "moss"), ("moss", 5000, "4096")])
def test_mistakes_are_named(kind, size, named):
    with pytest.raises(AssetgenError, match=named):
        surface(Random(), kind, size)
