import numpy as np
import pytest
from hypothesis import given, strategies as st

from assetgen import Random, Texture, geometry


@given(
    width=st.integers(1, 40),
    height=st.integers(1, 40),
    segments=st.integers(1, 9),
    seed=st.integers(0, 999),
)
def test_a_trimmed_card_holds_the_corners_of_every_visible_pixel(width, height, segments, seed):
    rng = np.random.default_rng(seed)
    rgba = np.zeros((height, width, 4), np.uint8)
    rows, columns = rng.integers(0, (height, width), (5, 2)).T
    rgba[rows, columns] = 1
    for card in geometry.card_levels([segments, 1], planes=1, trim_to=Texture(rgba)):
        (left, v), (right, _) = card.uvs[-2::-2].T, card.uvs[::-2].T
        for edge in (rows / height, (rows + 1) / height):
            assert edge.min() >= v[0] - 1e-6
            assert (np.interp(edge, v, left) <= columns / width + 1e-6).all()
            assert (np.interp(edge, v, right) >= (columns + 1) / width - 1e-6).all()


def test_each_level_is_the_card_that_is_made_alone():
    tuft = Texture(np.tri(32)[..., None].repeat(4, axis=2))
    options = {"width": 2.5, "planes": 3, "trim_to": tuft, "vary": Random(1)}
    for rows, level in zip((5, 2, 1), geometry.card_levels((5, 2, 1), **options), strict=True):
        alone = geometry.crossed_cards(segments=rows, **options)
        assert np.array_equal(level.triangles, alone.triangles)
        assert level.positions == pytest.approx(alone.positions)
        assert level.channels() == pytest.approx(alone.channels())
