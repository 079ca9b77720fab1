import numpy as np
import pytest

from assetgen import Asset, AssetgenError, Material, Part, Random, Water, geometry, make, styled
from assetgen.nature.land.drainage import sampled

WIDTH = 40
Z, X = np.mgrid[-20:20:129j, -20:20:129j]
VALLEY = 0.06 * (12 - Z) + 0.1 * np.abs(X - 4 * np.sin(Z / 6))
CLIFF = 1 + 0.01 * (20 - Z) + 3 * (Z < 0)
ROCK = Asset(Part(geometry.box(1, 1, 1)))


def on(heights, points):
    return sampled(heights, *((points[:, ::-2] + 20) / WIDTH * 128).T)


def rough(seed):
    bumps = np.random.default_rng(seed).uniform(0.1, 0.5, 4)
    return VALLEY + 1 + np.sin(X * bumps[0] + 9 * bumps[1]) * np.sin(Z * bumps[2] + 9 * bumps[3])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("points", [(), [(3, -17)], [(-12, -16), (9, -6), (-8, 4), (2, 16)]])
def test_it_runs_downhill_in_a_bed_whose_banks_hold_it(seed, points):
    ground = rough(seed)
    river = geometry.River(Random(seed), ground, WIDTH, points, breadth=2)
    carved = river.carved(ground, WIDTH)
    line = river.line[np.abs(river.line[:, ::2]).max(axis=1) < 20]
    assert (np.diff(line[:, 1]) <= 0).all() and line[0, 1] > line[-1, 1]
    assert (on(carved, line) < line[:, 1] + 0.02).mean() > 0.97

    water = geometry.lakes(carved, WIDTH, WIDTH, river=river)
    edges = np.sort(water.triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2))
    edges, uses = np.unique(edges, axis=0, return_counts=True)
    shore = water.positions[np.unique(edges[uses == 1])]
    shore = shore[np.abs(shore[:, ::2]).max(axis=1) < 19.9]
    assert (on(carved, shore) > shore[:, 1] - 0.02).all(), "no edge of the water hangs in the air"


def test_it_passes_through_its_points_from_the_higher_end():
    points = np.array([(2, 8), (-6, 0), (5, -15)])
    line = geometry.River(Random(), VALLEY, WIDTH, points).line[:, ::2]
    assert line[0] == pytest.approx((5, -15)) and line[-1] == pytest.approx((2, 8))
    assert np.hypot(*(line - points[1]).T).min() < 0.15


def test_without_points_it_finds_the_valley():
    x, _, z = geometry.River(Random(), VALLEY, WIDTH, breadth=1.5).line.T
    assert np.ptp(z) > 20 and np.median(np.abs(x - 4 * np.sin(z / 6))) < 1


def test_it_prefers_a_stream_that_feeds_the_lake():
    ground = np.minimum(3 + 0.1 * np.abs(X - 8) - 0.1 * Z, 0.4 * np.hypot(X + 14, Z) - 1)
    assert geometry.drainage(ground, WIDTH, 0).course()[-1, 1] > 0
    assert geometry.River(Random(), ground, WIDTH, breadth=1.5).line[-1, 1] == 0


def test_it_is_faster_where_it_falls_or_narrows():
    river = geometry.River(Random(), CLIFF, WIDTH, [(0, -19), (0, 19)], speed=0.5)
    z = river.line[:, 2]
    level = (np.abs(z - 2) > 10) & (np.abs(z) < 18)
    assert np.ptp(river.breadths[level]) > 0.5
    assert (river.speeds * river.breadths)[level] == pytest.approx(0.5 * 3, rel=0.06)
    assert river.speeds[np.abs(z) < 2].max() > 1.4 and np.ptp(river.line[np.abs(z) < 2, 1]) > 2.5


def test_a_steep_slope_becomes_pools_and_falls():
    river = geometry.River(Random(), 0.3 * (22 - Z), WIDTH, [(0, -19), (0, 19)])
    slopes = -np.diff(river.line[:, 1]) / np.diff(river.line[:, 2])
    assert (slopes < 0.03).mean() > 0.5 and slopes.max() > 1.5


def test_river_and_lake_are_one_sheet_in_which_the_flow_dies_away():
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    river = geometry.River(Random(), VALLEY, WIDTH, breadth=2)
    water = geometry.lakes(river.carved(VALLEY, WIDTH), WIDTH, WIDTH, river=river)
    count, (one, other) = len(water.positions), water.triangles[:, [0, 1, 1, 2]].reshape(-1, 2).T
    links = coo_array((np.ones(len(one)), (one, other)), shape=(count, count))
    assert connected_components(links, directed=False)[0] == 1
    assert len(np.unique(water.positions[:, ::2], axis=0)) == count
    (_, y, z), flow = water.positions.T, water.attributes["flow"]
    assert np.abs(flow[z > 18]).max() < 0.02 and not y[z > 18].any()
    assert flow[y > 0.1, 1].mean() > 0.4


def test_falls_are_as_tall_as_asked():
    def tallest(fall):
        river = geometry.River(Random(), 0.3 * (22 - Z), WIDTH, [(0, -19), (0, 19)], fall=fall)
        return (river.line[:-12, 1] - river.line[12:, 1]).max()

    assert tallest(0.5) < 1.5 and 2 < tallest(4) < 6.5


def test_its_shot_looks_up_at_the_fall_from_eye_height():
    river = geometry.River(Random(), CLIFF, WIDTH, [(0, -19), (0, 19)])
    shot = river.shot()
    assert abs(shot.target[2]) < 2 and 6 < shot.eye[2] < 16
    assert shot.eye[1] - np.interp(shot.eye[2], *river.line.T[:0:-1]) == pytest.approx(
        1.6, abs=0.01
    )


def test_boulders_break_the_surface_of_a_long_river_and_get_a_fine_small_map():
    z, x = np.mgrid[-500:500:65j, -500:500:65j]
    land = geometry.Terrain(
        Random(), 0.03 * (450 - z) + 0.1 * np.abs(x), 1000, size=65, segments=400
    )
    with pytest.raises(AssetgenError, match="need a river"):
        land.add_boulders(ROCK, 5)
    river = land.add_river([(0, -480), (40, 0), (0, 480)], 8)
    land.add_boulders(ROCK, 100)
    model = land.model(water=Material(Water()))
    copies = model.scatters[0].instances.records
    (_, feet, along), tops = copies["position"].T, copies["position"][:, 1] + copies["scale"]
    level = np.interp(along, *river.line.T[:0:-1])
    assert len(copies) == 100 and (feet < level).all() and (tops > level).all()
    assert (feet <= land.height(*copies["position"].T[::2])).all(), "none floats"
    maps = model.parts[-1].material.maps
    metres_a_texel = 1000 / (31 * len(maps["flow_index"].pixels))
    assert metres_a_texel < 0.2 and len(maps["flow_map"].pixels) <= 1024


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"breadth": 0.5}, "too narrow"),
        ({"breadth": 11}, "up to 10 m"),
        ({"fall": 0}, "at least 0.03 m"),
        ({"speed": 0}, "speed above 0"),
        ({"points": [(0, 0), (50, 0)]}, "50,0 is off the ground"),
        ({"points": [(0, np.nan)]}, "an X and a Z"),
        ({"points": [(1, 1), (1, 1)]}, "all the same"),
        ({"points": [(0, 19)]}, "at once"),
        ({"points": [(0, 18), (0, 19)]}, "wholly in the lake"),
    ],
)
def test_a_river_that_cannot_be_is_refused(options, message):
    with pytest.raises(AssetgenError, match=message):
        geometry.River(Random(), VALLEY, WIDTH, **options)


@pytest.mark.slow
def test_terrain_keeps_grass_out_of_its_river():
    settings = {"size": 129, "segments": 64, "river": "-26,-24 -20,0 -24,24"}
    asset = make("terrain", settings=settings)
    water = asset.parts[-1].mesh
    middle = water.positions[np.hypot(*water.attributes["flow"].T) > 0.7]
    column, row = np.rint((middle[:, ::2] + 30) / 60 * 128).astype(int).T
    grass = next(each for each in asset.loose_textures if each.name == "grass").pixels
    assert len(middle) > 50 and grass.any() and not grass[row, column].any()
    with pytest.raises(AssetgenError, match="is not a river"):
        make("terrain", settings=settings | {"river": "1,2,3"})


def waterfall(**spray):
    """A river that drops 4 m at Z = 0, straight into a lake."""
    land = geometry.Terrain(Random(), np.where(Z < 0, 4.5, -1.0), WIDTH, size=129)
    land.add_river([(0, -19), (0, 15)], breadth=4, fall=4)
    land.add_spray(**spray)
    return land.model(water=Material(Water()))


def test_a_fall_churns_the_lake_and_sweeps_floating_plants_away():
    model = waterfall()
    (water,) = (part.mesh for part in model.parts if part.name == "water")
    speeds = np.linalg.norm(water.attributes["flow"], axis=1)
    x, y, z = water.positions.T
    assert speeds[(np.hypot(x, z - 3) < 0.5) & (y < 0.01)].min() > 1.5
    assert speeds[z > 15].max() < 0.02
    (pads,) = geometry.plant(
        Random(), model, [geometry.Layer("pads", ROCK, density=3, floats=True)]
    )
    x, _, z = pads.instances.records["position"].T
    assert 1.8 < np.hypot(x, z - 3).min() < 4


def test_spray_stands_at_the_foot_of_falls_that_are_high_enough():
    model = waterfall()
    spray = model.parts[-1]
    x, y, z = spray.mesh.positions.T
    assert spray.name == "spray" and np.abs(x).max() < 4 and np.abs(z).max() < 3
    assert y.min() < 0.3 and 1.5 < y.max() < 4
    assert styled(model, "lowpoly").parts[-1] is spray
    assert "spray" not in {part.name for part in geometry.blocked_out(model).parts}
    assert waterfall(lowest=6).parts[-1].name == "water"
    with pytest.raises(AssetgenError, match="add_river first"):
        geometry.Terrain(Random(), CLIFF, WIDTH).add_spray()


def test_a_broad_river_has_gravel_only_by_the_water():
    river = geometry.River(Random(), CLIFF, WIDTH, [(0, -19), (0, 19)], breadth=9)
    gravel = (river.mask(CLIFF.shape, WIDTH) > 0).sum(axis=1) * WIDTH / 128
    assert 0 < np.median(gravel) - np.median(river.breadths) < 2.5
