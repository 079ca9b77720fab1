import numpy as np
import pytest

from assetgen.nature.land.nearby import LineSearch


@pytest.mark.parametrize("reach", [0.02, 1.5, 400])
def test_the_search_finds_what_measuring_every_pair_does(reach):
    stream = np.random.default_rng(3)
    samples = stream.normal(0.3, 0.4, (200, 2)).cumsum(axis=0) - 900
    x, z = (samples.repeat(10, axis=0) + stream.normal(0, reach, (2000, 2))).T
    apart = np.hypot(x[:, None] - samples[:, 0], z[:, None] - samples[:, 1])
    places, away, nearest = LineSearch(samples).within(x, z, reach)
    assert 0 < len(places) < len(x)
    assert np.array_equal(places, np.flatnonzero(apart.min(axis=1) < reach))
    assert np.array_equal(nearest, apart.argmin(axis=1)[places])
    assert np.allclose(away, apart.min(axis=1)[places])
