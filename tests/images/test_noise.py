from typing import get_args

import numpy as np
import pytest
from hypothesis import given, strategies as st
from opensimplex import OpenSimplex

from assetgen import Random, Texture
from assetgen.bundle.checks.measures import measure_texture
from assetgen.textures import Basis, noise

BASES = get_args(Basis)


def slope(field, axis):
    return np.abs(np.diff(field, axis=axis)).mean()


@given(
    basis=st.sampled_from(BASES),
    size=st.integers(16, 200),
    frequency=st.integers(1, 4),
    octaves=st.integers(1, 3),
    stretch=st.floats(0.5, 8),
    seed=st.integers(0, 99),
)
def test_tiles_and_is_centred_at_any_size(basis, size, frequency, octaves, stretch, seed):
    field = noise(Random(seed), size, basis, frequency=frequency, octaves=octaves, stretch=stretch)
    assert field.shape == (size, size) and field.min() >= 0 and field.max() <= 1
    assert field.mean() == pytest.approx(0.5, abs=1e-3) and np.ptp(field) > 0.5
    assert all(finding.ok for finding in measure_texture("", Texture(field, tiles=True, bits=16)))


@pytest.mark.parametrize("basis", BASES)
def test_size_changes_only_the_resolution(basis):
    small, large = (noise(Random(3), size, basis, octaves=2) for size in (100, 300))
    assert np.corrcoef(small.ravel(), large[1::3, 1::3].ravel())[0, 1] > 0.9999


@pytest.mark.parametrize("basis", BASES)
def test_stretch_octaves_and_seed_do_what_they_say(basis):
    def field(seed=0, **options):
        return noise(Random(seed), 128, basis, **{"frequency": 8, "octaves": 1} | options)

    assert slope(field(), 0) == pytest.approx(slope(field(), 1), rel=0.3)
    assert slope(field(stretch=4), 0) > 2.5 * slope(field(stretch=4), 1)
    assert slope(field(octaves=3, roughness=0.8), 0) > 1.3 * slope(field(), 0)
    assert np.array_equal(field(), field()) and np.abs(field() - field(1)).mean() > 0.05


def test_enlarged_opensimplex_is_the_librarys_noise():
    stream, radius, size = Random().stream("octave 0"), 4 / (2 * np.pi), 50
    noise4 = OpenSimplex(int(stream.integers(2**31))).noise4
    angle = (np.arange(size) + 0.5) / size * 2 * np.pi
    circle = np.stack([np.cos(angle), np.sin(angle)], axis=1) * radius
    down, across = (circle + stream.uniform(0, 64, 2) for _ in range(2))
    direct = np.array([[noise4(*v, *u) for u in across] for v in down])
    direct = 0.5 + 0.5 * (direct - direct.mean()) / np.abs(direct - direct.mean()).max()
    assert np.abs(noise(Random(), size, "opensimplex", octaves=1) - direct).max() < 1 / 255
