import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from scipy.spatial import KDTree

from assetgen import AssetgenError, Mesh, Random, Texture, geometry
from assetgen.geometry import Variety

FLAT = geometry.heightfield(np.zeros((2, 2)), 8, 8)
# Level for X under 0, then a 45 degree ramp.
RAMP = geometry.heightfield([[0, 0, 4]] * 2, 8, 8)


def roots(ground=FLAT, seed=0, **options):
    return geometry.scatter(Random(seed), ground, **options).records["position"].astype(float)


def nearest(points, area):
    return KDTree(points).query(points, 2)[0][:, 1] / (area / len(points)) ** 0.5


def ups(instances):
    return instances.matrices()[:, :3, 1] / instances.records["scale"][:, None]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 99), st.integers(1, 3000), st.integers(1, 5), st.floats(-3, 3))
def test_any_triangles_get_the_exact_count_on_their_surface(seed, count, faces, magnitude):
    import trimesh

    size = 10**magnitude
    corners = np.random.default_rng(seed).normal(size=(faces * 3, 3)) * size
    ground = Mesh(corners, np.arange(faces * 3).reshape(-1, 3))
    points = roots(ground, seed, count=count, slopes=(0, 180)) / size
    assert len(np.unique(points, axis=0)) == count
    gaps = [
        np.linalg.norm(trimesh.triangles.closest_point([face] * count, points) - points, axis=1)
        for face in ground.positions.reshape(-1, 3, 3) / size
    ]
    assert np.min(gaps, axis=0).max() < 1e-5


@pytest.mark.parametrize("segments", [1, 7, 200])
def test_spacing_is_even_whatever_the_triangles(segments):
    points = roots(geometry.heightfield(np.zeros((segments + 1,) * 2), 8, 8), count=10_000)
    # By chance the mean would be 0.5, and the deviation of these counts 10.
    assert nearest(points, 64).mean() > 0.75
    assert np.percentile(nearest(points, 64), 0.1) > 0.5
    assert np.histogram2d(*points.T[::2], 10, [(-4, 4)] * 2)[0].std() < 4


def test_no_shift_lays_the_pattern_on_itself():
    image = np.histogram2d(*roots(count=10_000).T[::2], 512, [(-4, 4)] * 2)[0]
    spectrum = np.fft.rfft2(image - image.mean())
    likeness = np.fft.irfft2(np.abs(spectrum) ** 2).ravel()
    assert likeness[1:].max() < 0.07 * likeness[0]


def test_density_is_per_square_metre_of_surface():
    x = roots(RAMP, density=200)[:, 0]
    assert (x < 0).sum() == pytest.approx(32 * 200, rel=0.02)
    assert (x > 0).sum() == pytest.approx(32 * 2**0.5 * 200, rel=0.02)


def test_a_mask_sets_the_density_with_its_top_row_at_minus_z():
    points = roots(density=400, masks=[Texture(np.array([[1, 0], [0.25, 0.5]]), "mask")])
    counts = np.histogram2d(*points.T[::-2], 2, [(-4, 4)] * 2)[0]
    np.testing.assert_allclose(counts, [[6400, 0], [1600, 3200]], rtol=0.04)


def test_slope_and_height_limits_keep_the_count():
    assert roots(RAMP, count=500, slopes=(0, 44))[:, 0].max() <= 0
    assert roots(RAMP, count=500, slopes=(1, 45))[:, 0].min() >= 0
    y = roots(RAMP, count=500, heights=(1, 2))[:, 1]
    assert len(y) == 500
    assert 1 <= y.min() < 1.05 and 1.95 < y.max() <= 2


def test_every_storey_is_planted():
    storeys = geometry.transform(FLAT, geometry.poses(at=[(0, 0, 0), (0, 3, 0), (9000, 6, 0)]))
    counts = np.unique(roots(storeys, count=9000)[:, 1], return_counts=True)[1]
    np.testing.assert_allclose(counts, [3000] * 3, rtol=0.03)


def test_chunks_are_compact_and_any_prefix_covers_one():
    placed = geometry.scatter(Random(), FLAT, count=65_536)
    assert len(placed.chunks) == 16
    for chunk in placed.chunks:
        points = placed.records["position"][chunk][:, ::2]
        assert np.ptp(points, axis=0).max() <= 2
        assert np.histogram2d(*points[:400].T, 4)[0].min() > 12


def test_a_mix_follows_its_weights_and_shares_one_spacing():
    mix = geometry.scatter_mix(Random(), FLAT, [8, 1, 1e-9], count=9001)
    np.testing.assert_allclose([len(each) for each in mix], [8000, 1000, 1], atol=1)
    points = np.concatenate([each.records["position"] for each in mix])
    assert len(points) == 9001 and nearest(points, 64).mean() > 0.75


def test_a_rare_kind_does_not_bunch():
    rare = geometry.scatter_mix(Random(), FLAT, [124, 1], count=20_000)[1].records["position"]
    # By chance the deviation would be 3.2.
    assert np.histogram2d(*rare.T[::2], 4, [(-4, 4)] * 2)[0].std() < 1.2


def test_plants_vary_within_their_limits():
    placed = geometry.scatter(Random(), FLAT, count=5000, variety=Variety(2, 0.25, tilt=20))
    scales, tilts = placed.records["scale"], np.degrees(np.arccos(ups(placed)[:, 1].clip(0, 1)))
    assert 1.5 <= scales.min() < 1.7 and 2.3 < scales.max() <= 2.5
    assert 18 < tilts.max() < 20.1
    headings = np.arctan2(*placed.matrices()[:, ::2, 2].T)
    assert np.histogram(headings, 8, (-np.pi, np.pi))[0].min() > 500
    assert placed.tints().std(axis=0).min() > 0.03
    np.testing.assert_allclose(placed.tints().mean(axis=0), 1, atol=0.1)


@pytest.mark.parametrize(("clumping", "low", "high"), [(0, -0.1, 0.1), (0.8, 0.6, 1)])
def test_neighbours_in_clumps_share_height_and_lean(clumping, low, high):
    placed = geometry.scatter(Random(), FLAT, count=10_000, variety=Variety(clumping=clumping))
    points = placed.records["position"]
    neighbour = KDTree(points).query(points, 2)[1][:, 1]
    for trait in (placed.records["scale"], ups(placed)[:, 0]):
        assert low < np.corrcoef(trait, trait[neighbour])[0, 1] < high


def test_aligned_plants_stand_square_to_every_side_of_a_box():
    box = geometry.box(2, 2, 2)
    variety = Variety(tilt=0, align=1)
    placed = geometry.scatter(Random(), box, count=600, slopes=(0, 180), variety=variety)
    outward = placed.records["position"] - box.positions.mean(axis=0)
    np.testing.assert_allclose((ups(placed) * outward).sum(axis=1), 1, atol=1e-3)


def test_only_the_seed_moves_the_roots():
    first = roots(count=300)
    assert np.array_equal(first, roots(count=300, variety=Variety(tilt=5, clump_size=3)))
    assert not np.array_equal(first, roots(seed=1, count=300))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "count or a density"),
        ({"count": 5, "density": 5}, "count or a density"),
        ({"count": 20_000_001}, "20,000,000 instances"),
        ({"density": 1e6}, "20,000,000 instances"),
        ({"density": 1e-4}, "too few"),
        ({"count": 5, "slopes": (10, 20)}, "slope from 10 to 20"),
        ({"count": 5, "heights": (1, None)}, "height from 1"),
        ({"count": 5, "masks": [Texture(np.zeros((2, 2)), "mask")]}, "mask is black"),
    ],
)
def test_what_cannot_be_scattered_is_named(options, cause):
    with pytest.raises(AssetgenError, match=cause):
        roots(**options)
