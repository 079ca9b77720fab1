import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy import ndimage

from assetgen import AssetgenError, Random
from assetgen.textures import caustics, foam, noise, patches, with_coverage


@given(
    size=st.sampled_from([16, 97, 800]),
    fraction=st.floats(0, 1),
    softness=st.floats(0, 1),
    skew=st.floats(0.1, 40),
)
def test_coverage_is_the_share_above_half_and_the_mean(size, fraction, softness, skew):
    field = np.exp(noise(Random(), size) * skew)
    mask = with_coverage(field, fraction, softness)
    assert (mask > 0.5).mean() == pytest.approx(fraction, abs=0.005)
    assert mask.mean() == pytest.approx(fraction, abs=0.005)
    assert mask.flat[field.argmax()] == mask.max() and mask.flat[field.argmin()] == mask.min()


@pytest.mark.parametrize("make", [foam, patches])
def test_a_moving_threshold_thins_it_evenly(make):
    field = make(Random(), 128)
    for threshold in np.linspace(0.05, 0.95, 10):
        assert (field > threshold).mean() == pytest.approx(1 - threshold, abs=0.005)


@pytest.mark.parametrize("make", [foam, patches, caustics])
def test_size_changes_only_the_resolution(make):
    small, large = (make(Random(2), size) for size in (256, 768))
    assert np.corrcoef(small.ravel(), large[1::3, 1::3].ravel())[0, 1] > 0.98
    assert np.corrcoef(small.ravel(), make(Random(3), 256).ravel())[0, 1] < 0.4


def pieces(mask):
    labels, _ = ndimage.label(mask, np.ones((3, 3)))
    return np.sort(np.bincount(labels.ravel())[1:])


def test_thin_foam_is_one_lace_round_holes_of_many_sizes():
    lace = foam(Random(), 512) > 0.6
    assert pieces(lace)[-1] > 0.9 * lace.sum()
    holes = pieces(~lace)
    assert len(holes) > 200 and holes[-10] > 20 * np.median(holes)
    assert len(pieces(foam(Random(), 512, bubbles=0) < 0.6)) < 60


def test_caustics_are_a_thin_bright_net_that_focus_sharpens():
    net, soft = caustics(Random(), 256), caustics(Random(), 256, focus=0.2)
    assert np.median(net) < 0.1 and net.max() > 0.95 and soft.std() < 0.5 * net.std()
    lit = net > 0.15
    assert pieces(lit)[-1] > 0.6 * lit.sum()
    blobs = soft > np.quantile(soft, 1 - lit.mean())
    thin, thick = (ndimage.binary_erosion(each, iterations=4).sum() for each in (lit, blobs))
    assert thin < 0.5 * thick


@pytest.mark.parametrize(
    ("field", "fraction"), [(np.eye(4), 1.2), (np.ones(4), 0.5), (np.full((4, 4), np.nan), 0.5)]
)
def test_mistakes_are_refused(field, fraction):
    with pytest.raises(AssetgenError):
        with_coverage(field, fraction)
