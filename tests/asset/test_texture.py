import numpy as np
import pytest
from hypothesis import given, strategies as st

from assetgen import AssetgenError, Texture


@given(st.floats(-1e300, 1e300) | st.floats(0, 1), st.sampled_from([8, 16]))
def test_floats_are_clipped_and_rounded_to_the_nearest_level(value, bits):
    texture = Texture(np.full((2, 3), value), bits=bits)
    assert texture.pixels.shape == (2, 3, 1)
    assert texture.peak == 2**bits - 1
    assert abs(texture.pixels[0, 0, 0] - np.clip(value, 0, 1) * texture.peak) <= 0.51


def test_booleans_are_black_and_white():
    assert Texture(np.array([[False, True]])).pixels.ravel().tolist() == [0, 255]


def test_alpha_is_the_last_of_two_or_four_channels():
    alphas = [Texture(np.arange(n, dtype=np.uint8)[None, None]).alpha for n in (1, 2, 3, 4)]
    assert alphas == [None, 1, None, 3]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"pixels": np.zeros((2, 2, 5))}, "needs shape"),
        ({"pixels": np.zeros((0, 2))}, "1 to 16,384"),
        ({"pixels": np.zeros((1, 16385))}, "1 to 16,384"),
        ({"pixels": np.zeros((2, 2), np.int64)}, "not int64"),
        ({"pixels": np.full((2, 2), np.nan)}, "NaN"),
        ({"use": "color"}, "Did you mean 'colour'"),
        ({"name": "../up"}, "cannot name"),
        ({"bits": 12}, "8 or 16"),
    ],
)
def test_bad_input_is_named(change, words):
    with pytest.raises(AssetgenError, match=words):
        Texture(**{"pixels": np.zeros((2, 2))} | change)
