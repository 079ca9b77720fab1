import numpy as np
import pytest
from hypothesis import given, strategies as st
from PIL import Image, ImageDraw

from assetgen import Random, geometry, textures
from assetgen.images.packed import over, pack, unpack
from assetgen.images.painting.ribbons import Ribbons


@pytest.mark.parametrize("start", np.radians([0, 40, 90, 180, 265]))
@pytest.mark.parametrize(("turn", "half_width"), [(0, 3.3), (2.5, 4.0), (-2.0, 0.3)])
def test_ribbon_coverage_matches_heavy_supersampling(start, turn, half_width):
    size, fine = 96, 32
    angle = start + turn * np.linspace(0, 1, 41)
    tangent = np.stack([np.cos(angle), np.sin(angle)], axis=1)
    spine = np.cumsum(tangent * 1.5, axis=0)
    spine += size / 2 - spine.mean(axis=0)
    widths = half_width * np.sin(np.linspace(0, np.pi, 41))
    spans = Ribbons(spine[None], widths[None], size).spans(slice(0, size))
    assert spans.fragments(*spans.solid()).coverage() == pytest.approx(1, abs=1e-4)
    pixel, span = np.hstack([spans.solid(), spans.edges()])
    assert len(np.unique(pixel)) == len(pixel)
    coverage = spans.fragments(pixel, span).coverage()
    drawn = np.bincount(pixel, coverage, size * size).reshape(size, size)

    side = np.gradient(spine, axis=0)[:, ::-1] * (-1, 1) / 1.5 * widths[:, None]
    outline = np.concatenate([spine + side, (spine - side)[::-1]]) * fine
    image = Image.new("L", (size * fine,) * 2)
    ImageDraw.Draw(image).polygon(outline.ravel().tolist(), fill=255)
    assert np.abs(drawn - np.asarray(image.reduce(fine)) / 255).max() < 0.15
    assert drawn.sum() == pytest.approx(np.trapezoid(2 * widths, dx=1.5), rel=0.02)


def test_the_nearer_blade_covers_the_farther():
    def crossing(near):
        depth = np.array([near, -near])
        pair = geometry.strands(
            width=0.08, tilt=25, heading=[90, -90], root=np.c_[[-0.1, 0.1], [0, 0], depth]
        )
        return textures.paint(Random(), pair, 128, textures.BladeColours(variation=1)).pixels

    one, other = crossing(0.1), crossing(-0.1)
    assert np.abs(one[..., 3].astype(int) - other[..., 3]).max() <= 1
    for pixels, step in ((one, (-6, 3)), (other, (-6, -3))):
        # The colour at the crossing continues along the nearer blade.
        y = 60 + np.argmin((pixels[60:90, :, 3] == 255).sum(axis=1))
        here = pixels[y, 64, :3].astype(int)
        along, across = (pixels[y + 3 * step[0], 64 + 3 * side * step[1], :3] for side in (1, -1))
        assert np.abs(here - along).sum() < np.abs(here - across).sum()


@given(width=st.integers(1, 70), height=st.integers(1, 70), seed=st.integers(0, 999))
def test_bleed_fills_every_clear_pixel_and_changes_no_other(width, height, seed):
    rng = np.random.default_rng(seed)
    rgba = rng.integers(100, 256, (height, width, 4), np.uint8)
    visible = rng.random((height, width)) < 0.03
    visible[-1, -1] = True
    rgba[~visible] = 0
    before = rgba.copy()
    bled = textures.bleed(rgba)
    assert np.array_equal(rgba, before) and np.array_equal(bled[..., 3], rgba[..., 3])
    assert np.array_equal(bled[visible], rgba[visible]) and bled[..., :3].min() >= 100


def test_bleed_gives_an_edge_its_own_colour():
    rgba = np.zeros((64, 64, 4), np.uint8)
    rgba[:, 31], rgba[:, 35] = (200, 0, 0, 255), (0, 0, 200, 40)
    bled = textures.bleed(rgba)
    assert (bled[:, [30, 32], 0] == 200).all() and (bled[:, [34, 36], 2] == 200).all()


def test_blending_in_packed_words_matches_the_over_operator():
    rng = np.random.default_rng(0)
    top, under = rng.integers(0, 256, (2, 500, 4), np.uint8)
    share = rng.uniform(0.01, 1, (500, 1)).astype(np.float32)
    alpha = share + under[:, 3:] / 255 * (1 - share)
    colour = (top[:, :3] * share + under[:, :3] * (alpha - share)) / alpha
    found = unpack(over(pack(top), share[:, 0], pack(under)))
    assert np.abs(found - np.hstack([colour, alpha * 255])).max() <= 1
