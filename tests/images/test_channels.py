import numpy as np
import pytest

from assetgen import AssetgenError, Random, Texture
from assetgen.textures import noise, pack_channels


def mask(size=32, seed=0, **options):
    return Texture(noise(Random(seed), size), "mask", **{"tiles": True} | options)


def test_channels_keep_their_values_at_the_greatest_depth():
    red, alpha = mask(), mask(seed=1, bits=16, tiles=False)
    packed = pack_channels(red, alpha=alpha)
    black = np.zeros_like(alpha.pixels)
    expected = np.dstack([red.pixels * np.uint16(257), black, black, alpha.pixels])
    np.testing.assert_array_equal(packed.pixels, expected, strict=True)
    assert not packed.tiles and packed.colour_space == "linear"
    assert pack_channels(red).pixels.shape == (32, 32, 3) and pack_channels(red).tiles


@pytest.mark.parametrize(("size", "step"), [(16, 4), (128, 1)])
def test_resampling_wraps_round_a_tile(size, step):
    tile = mask(64)
    moved = Texture(np.roll(tile.pixels, step, (0, 1)), "mask", tiles=True)
    packed = pack_channels(tile, moved, size=size).pixels.astype(int)
    assert np.abs(np.roll(packed[..., 0], step * size // 64, (0, 1)) - packed[..., 1]).max() <= 1


def test_mistakes_are_named():
    with pytest.raises(AssetgenError, match="nothing to pack"):
        pack_channels()
    with pytest.raises(AssetgenError, match="one channel"):
        pack_channels(Texture(np.ones((4, 4, 3))))
