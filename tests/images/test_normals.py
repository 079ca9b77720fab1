import numpy as np
import pytest

from assetgen import AssetgenError
from assetgen.textures import normal_map


def vectors(texture):
    return texture.pixels / texture.peak * 2 - 1


@pytest.mark.parametrize(("green", "sign"), [("up", 1), ("down", -1)])
@pytest.mark.parametrize("bits", [8, 16])
def test_a_plane_has_its_own_normal_up_to_its_edges(green, sign, bits):
    # 4 m by 3 m, rising by 0.5 rightwards and by 0.25 towards the top of the image.
    height = 0.5 * np.arange(8) * 0.5 - 0.25 * np.arange(12)[:, None] * 0.25
    texture = normal_map(height, metres=(4, 3), tiles=False, green=green, bits=bits)
    normal = np.array([-0.5, -0.25 * sign, 1])
    assert np.abs(vectors(texture) - normal / np.linalg.norm(normal)).max() <= 1.01 / texture.peak
    assert (texture.green, texture.peak) == (green, 2**bits - 1)


def test_slopes_wrap_so_the_edge_is_like_anywhere_else():
    height = np.random.default_rng(0).random((400, 500)) * 0.01
    moved = normal_map(np.roll(height, (7, 11), (0, 1)))
    np.testing.assert_array_equal(moved.pixels, np.roll(normal_map(height).pixels, (7, 11), (0, 1)))


@pytest.mark.parametrize("shape", [(1, 1), (2, 1), (2, 5)])
@pytest.mark.parametrize("tiles", [True, False])
def test_flat_is_the_usual_blue(shape, tiles):
    assert (normal_map(np.ones(shape), tiles=tiles).pixels == (128, 128, 255)).all()


def test_whole_number_heights_do_not_wrap_round():
    height = np.random.default_rng(0).integers(0, 255, (9, 9), np.uint8)
    whole, real = (normal_map(each, metres=900).pixels for each in (height, height.astype(float)))
    np.testing.assert_array_equal(whole, real)


@pytest.mark.parametrize(
    ("height", "options", "message"),
    [
        (np.ones(4), {}, "rows and columns"),
        (np.full((4, 4), np.nan), {}, "NaN"),
        (np.ones((4, 4)), {"metres": 0}, "more than 0 metres"),
        (np.ones((4, 4)), {"bits": 12}, "8 or 16"),
    ],
)
def test_mistakes_are_named(height, options, message):
    with pytest.raises(AssetgenError, match=message):
        normal_map(height, **options)
