"""Layers of rules, on small levels."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from scipy.spatial import KDTree

import assetgen as ag
from assetgen import Asset, AssetgenError, Material, Mesh, Part, Random, Texture, geometry
from assetgen.geometry import Layer
from assetgen.nature.planting.level import Level
from assetgen.nature.planting.plan_grid import PlanGrid
from assetgen.nature.planting.plant import Planting
from tests.caps import capped

BLADE = ag.make("grass_strand", settings={"segments": 1})


def block(low, high, name=""):
    mesh = geometry.box(*np.subtract(high, low))
    return Part(geometry.transform(mesh, geometry.poses(at=low)), name=name)


def sheet(heights=((0, 0), (0, 0)), side=20, name="", y=0):
    return Part(geometry.heightfield(np.add(heights, y), side, side), name=name)


def village(house_x=3, names=("Ground", "Path", "House")):
    return Asset(
        block((-10, -1, -10), (10, 0, 10), names[0]),
        block((-1, 0, -10), (1, 0.02, 10), names[1]),
        block((house_x, 0, -2), (house_x + 4, 3, 2), names[2]),
    )


def layer(name="grass", **keys):
    return Layer(
        **{"name": name, "plants": BLADE, "density": None if "count" in keys else 20} | keys
    )


def roots(level, *layers, **options):
    """(3, n) for each scatter."""
    grown = geometry.plant(Random(), level, layers, **options)
    found = [each.instances.records["position"].T for each in grown]
    return found[0] if len(layers) == 1 else found


def from_house(x, z, house_x=3):
    return np.hypot((abs(x - house_x - 2) - 2).clip(0), (abs(z) - 2).clip(0))


LAKE = Asset(sheet([[-2, 2]] * 2, name="Terrain"), sheet(name="Lake"))


@pytest.mark.parametrize("names", [("Ground", "Path", "House"), ("a", "b", "c"), None])
def test_nothing_grows_on_under_or_inside_what_stands_on_the_ground(names):
    level = village(names=names or ("", "", ""))
    if names is None:
        level = Asset(Part(geometry.merge(*(part.mesh for part in level.parts))))
    x, y, z = roots(level, layer())
    assert (y == 0).all()
    assert 1 <= abs(x).min() < 1.02 and 0 < from_house(x, z).min() < 0.05
    assert len(x) == pytest.approx(20 * (400 - 40 - 16), rel=0.01)


def test_on_and_avoid_choose_surfaces():
    assert (roots(village(), layer(), on="house")[1] == 3).all()
    assert (roots(village(), layer(on="House"), on=["Ground"])[1] == 3).all()
    assert set(roots(village(), layer(), on=["*"], avoid=["Path"])[1]) == {0, 3}
    with pytest.raises(AssetgenError, match="Did you mean 'House'"):
        roots(village(), layer(), avoid=["Hous"])


def test_ground_grows_under_an_island_but_not_inside_a_hill_nor_twice_in_one_place():
    island, hill = block((-8, 4, -8), (-2, 5, -2), "land"), block((2, -1, 2), (8, 1, 8), "land")
    level = Asset(sheet(name="land"), sheet(name="land"), island, hill)
    counts = dict(zip(*np.unique(roots(level, layer())[1], return_counts=True), strict=True))
    assert counts == pytest.approx({0: 20 * 364, 1: 20 * 36, 5: 20 * 36}, rel=0.03)


def test_a_sky_dome_shelters_nothing_and_a_tower_without_a_floor_does():
    sky = sheet(y=90, name="sky")
    sky = sky.replace(mesh=Mesh(sky.mesh.positions, sky.mesh.triangles[:, ::-1]))
    x, _, z = roots(Asset(sheet(name="ground"), sky, sheet(side=4, y=60, name="top")), layer())
    assert len(x) == pytest.approx(20 * 384, rel=0.01) and np.maximum(abs(x), abs(z)).min() >= 2


@settings(max_examples=5, deadline=None, derandomize=True)
@given(st.floats(2, 5))
def test_moving_a_house_changes_only_the_plants_near_it(house_x):
    layers = [
        layer("posts", density=1, footprint=0.3, margin=0.5, plants="grass_strand", variants=2),
        layer(clear_of="posts", clearance=0.2, patches=3),
    ]

    def far_plants(at):
        for scatter in geometry.plant(Random(), village(at), layers):
            records = scatter.instances.records
            x, _, z = records["position"].T
            far = np.minimum(from_house(x, z), from_house(x, z, house_x)) > 3
            yield scatter.name, {each.tobytes() for each in records[far]}

    before = dict(far_plants(3))
    assert before == dict(far_plants(house_x)) and min(map(len, before.values())) > 30


@pytest.mark.parametrize("side", [20, 2000])
@pytest.mark.parametrize("amount", [{"count": 2000}, {"density": 20, "local": False}])
def test_where_is_read_inside_a_face(side, amount):
    disc = layer(where=lambda x, y, z: np.hypot(x, z) < 6, **amount)
    x, _, z = roots(Asset(sheet(side=side)), disc)
    assert 5.9 < np.hypot(x, z).max() < 6 and np.histogram2d(x, z, 2)[0].min() > 450


def test_where_finds_rows_that_no_vertex_lies_in():
    ground = geometry.heightfield(np.zeros((9, 9)), 14.5, 14.5)
    placed = geometry.scatter(
        Random(), ground, count=3000, where=lambda x, y, z: abs((z + 0.25) % 0.5 - 0.25) < 0.03
    )
    assert len(np.unique(np.rint(placed.records["position"][:, 2] * 2))) == 29


def test_a_margin_is_kept_from_obstacles_thin_walls_and_the_edge():
    wall = Part(Mesh([[-5, 0, -3], [-5, 0, 3], [-5, 2, 0]], [[0, 1, 2]]), name="wall")
    level = village()
    x, _, z = roots(level.replace(parts=[*level.parts, wall]), layer(margin=1))
    from_wall = np.hypot(x + 5, (abs(z) - 3).clip(0))
    for gap in (from_house(x, z), abs(x) - 1, 10 - abs(z), from_wall):
        assert 0.98 < gap.min() < 1.15


def test_a_margin_is_kept_from_a_cliff_in_the_ground():
    terraces = Asset(
        block((-10, 0, -10), (0, 1, 10), "land"), block((0, 0, -10), (10, 5, 10), "land")
    )
    assert 1.9 < abs(roots(terraces, layer(margin=2))[0]).min() < 2.15


def test_a_vast_plain_round_the_level_is_left_as_its_horizon():
    level = Asset(sheet(np.zeros((5, 5)), name="Grass"), sheet(side=2000, y=-1, name="OuterGround"))
    assert (roots(level, layer())[1] == 0).all()


def test_footprints_stay_apart_within_and_between_layers():
    big, small = roots(Asset(sheet()), layer("a", footprint=1), layer("b", footprint=0.3))
    assert KDTree(big.T).query(big.T, 2)[0][:, 1].min() >= 2 and big.shape[1] > 40
    assert 1.3 <= KDTree(big.T).query(small.T)[0].min() < 1.4


@pytest.mark.parametrize("rows", [0.1, 6])
def test_dense_rows_with_a_footprint_cost_no_more_than_the_plants_that_fit(rows):
    with capped():
        x, _, z = roots(Asset(sheet(side=60)), layer(density=500, rows=rows, footprint=2))
    apart = np.hypot(x - x[:, None], z - z[:, None])[np.triu_indices(len(x), 1)]
    assert apart.min() >= 4 and len(x) > 90


def test_a_vanishing_footprint_changes_nothing():
    plain, spaced = (roots(Asset(sheet(side=4)), layer(footprint=each)) for each in (0, 1e-320))
    assert np.array_equal(plain, spaced)


def test_distances_to_layers_and_surfaces():
    trees, ferns, verge = roots(
        village(),
        layer("trees", density=0.05),
        layer("ferns", near="trees", distance=(0.5, 2)),
        layer("verge", near="Path", distance=(0, 1), clear_of="trees", clearance=1),
    )
    apart = KDTree(trees.T).query(ferns.T)[0]
    assert 0.5 <= apart.min() < 0.55 and 1.8 < apart.max() <= 2
    assert 1.8 < abs(verge[0]).max() < 2.1 and KDTree(trees.T).query(verge.T)[0].min() >= 1


def test_water_keeps_plants_out_draws_them_and_floats_them():
    dry, reeds, lilies = roots(
        LAKE,
        layer(),
        layer("reeds", near="water", distance=(0, 2), depth=0.4),
        layer("lilies", floats=True, depth=1),
    )
    assert -0.01 < dry[0].min() < 0.05
    assert -2.01 < reeds[0].min() < -1.9 and 1.7 < reeds[0].max() < 2.1
    np.testing.assert_allclose(lilies[1], 0, atol=1e-5)
    assert -5.01 < lilies[0].min() < -4.9 and lilies[0].max() < 0
    assert roots(Asset(LAKE.parts[0]), layer(), water_level=1)[0].min() == pytest.approx(
        5, abs=0.05
    )


def test_rows_are_straight_and_keep_the_density():
    x, _, z = roots(Asset(sheet(side=21)), layer(rows=3, row_angle=90, density=1))
    assert len(np.unique(x.round(3))) == 7 and len(z) == pytest.approx(441, rel=0.03)


@pytest.mark.parametrize("cover", [0.2, 0.7])
def test_patches_cover_their_share(cover):
    x, _, z = roots(Asset(sheet(side=60)), layer(patches=4, patch_cover=cover, density=10))
    assert len(x) / 36_000 == pytest.approx(cover, abs=0.06)
    assert (np.histogram2d(x, z, 60)[0] == 0).mean() > 0.4 * (1 - cover)


def test_vertex_colours_choose_the_ground_between_vertices():
    mesh = sheet().mesh
    redness = (mesh.positions[:, :1] + 10) / 20
    level = Asset(Part(mesh.replace(tints=redness * (1, -1, 0) + (0, 1, 0))))
    assert roots(level, layer(painted="red"))[0].mean() == pytest.approx(10 / 3, abs=0.2)
    assert -10 <= roots(level, layer(colour="#00ff00", colour_tolerance=0.4))[0].max() < -7


def test_a_levels_own_maps_are_masks():
    east, south = (Texture(np.array(p), "mask") for p in ([[0.0, 1.0]], [[0.0], [1.0]]))
    level = Asset(sheet(), east.replace(name="grass"), south.replace(name="flow"))
    usual, named = roots(level, layer(), layer("wet", mask="flow"))
    assert usual[0].min() >= 0 > usual[2].min() and named[2].min() >= 0 > named[0].min()


def test_a_layer_by_the_water_takes_sand_but_neither_rock_nor_paths():
    # From west to east: sand, a path, bare rock and steep turf.
    strips = {"grass": (0, 0, 0, 1), "path": (0, 1, 0, 0), "slope": (0.1, 0.1, 0.5, 0.5)}
    maps = [Texture(np.array([row], float), "mask", name=name) for name, row in strips.items()]
    level = Asset(sheet(), *maps, sheet(side=1, name="Lake", y=0.1))
    keys = {"near": ["water"], "distance": (0, 30)}
    usual, steep = roots(level, layer(**keys), layer("steep", slope=(0, 60), **keys))
    assert set(usual[0] // 5 + 2) == {0, 3} and set(steep[0] // 5 + 2) == {0, 2, 3}


def test_no_foot_floats_on_a_slope():
    post = Asset(
        Part(geometry.transform(geometry.box(1, 2, 1), geometry.poses(at=(-0.5, 0, -0.5))))
    )
    hill = Asset(sheet([[-5, 5]] * 2))
    (grown,) = geometry.plant(Random(), hill, [layer(plants=post, density=0.3, tilt=10)])
    stood = geometry.Land(Random(), lambda x, z: x / 2, 10, 8).stand("post", post, (1, 1, 2, 45))
    foot = np.array([[x, 0, z, 1] for x in (-0.5, 0.5) for z in (-0.5, 0.5)])
    for each in (grown, stood):
        x, y, _, _ = (each.instances.matrices() @ foot.T).transpose(1, 0, 2)
        highest = (y - x / 2).max(axis=1)
        assert highest.max() < 1e-3 and highest.min() > -0.25


def test_weights_and_variants_share_the_plants():
    mix = layer(plants="grass_strand:3, fern(size=64)", variants=2, density=10)
    grown = geometry.plant(Random(), Asset(sheet()), [mix])
    assert [len(each.instances) for each in grown] == pytest.approx(
        [1500, 1500, 500, 500], rel=0.12
    )
    first, second = (each.levels[0][0].mesh.positions for each in grown[2:])
    assert not np.array_equal(first, second)


def test_a_layer_with_no_place_is_noted_and_most_thins_a_large_one():
    planting = Planting(Random(), Level(village()))
    (grass,) = planting.grow_all([layer("lilies", floats=True), layer(most=2500)])
    assert len(grass.instances) == pytest.approx(5 * 344, rel=0.02)
    assert "no water" in planting.notes[0] and "grass 5." in planting.notes[1]
    with pytest.raises(AssetgenError, match="Nothing can grow"):
        roots(village(), layer(min_height=9))


def test_roots_take_the_colour_of_ground_that_an_effect_paints():
    base = Texture(np.full((4, 4, 3), (0.6, 0.4, 0.2)), tiles=True)
    worn = Material(ag.Ground(shore_height=-9), maps={"base": base})
    (grass,) = geometry.plant(
        Random(), Asset(sheet().replace(material=worn)), [layer(plants="grass_strand")]
    )
    assert grass.levels[0][0].material.surface.root_colour == "#996633"


def test_a_layer_can_be_read_on_a_grid():
    lawn = village().parts[0].replace(material=Material(ag.Plain(tint="#00ff00")))
    level = Asset(lawn, *village().parts[1:], block((-8, 4, -8), (-4, 5, -4), "ground"))
    grid = PlanGrid(-11, -11, 0.5, (44, 44))
    maps = Planting(Random(), Level(level)).habitat(layer()).maps(grid)
    at = grid.cells(np.array([-6, -6, 5, 10.7]), np.array([6, -6, 0, 0]))
    np.testing.assert_array_equal(maps.height[at], [0, 5, 0, np.nan])
    assert maps.density[at].tolist() == [1, 1, 0, 0]
    assert maps.stacked[at].tolist() == [False, True, False, False]
    assert Level(level).part_of[maps.faces[at][:2]].tolist() == [0, len(level.parts) - 1]


def test_layers_grow_within_and_outside_the_patches_of_another():
    level, woods = Asset(sheet(side=60)), layer("woods", patches=10, patch_cover=0.5, density=4)
    ferns, lawn = layer("ferns", within="woods", density=4), layer(outside="woods", density=4)
    ferns, trees, lawn = (
        np.histogram2d(x, z, 20)[0].ravel() for x, _, z in roots(level, ferns, woods, lawn)
    )
    assert np.corrcoef(trees, ferns)[0, 1] > 0.9 and np.corrcoef(trees, lawn)[0, 1] < -0.9
    strayed = roots(level, woods.replace(strays=0.5)).shape[1]
    assert strayed == pytest.approx((trees.sum() + 4 * 3600) / 2, rel=0.02)
    with pytest.raises(AssetgenError, match=r"layer with patches 'wood'.*'woods'"):
        roots(level, woods, layer(within="wood"))


def test_patches_do_not_repeat_across_a_large_level():
    x, _, z = roots(Asset(sheet(side=400)), layer(patches=5, density=1))
    counts = np.histogram2d(x, z, 200)[0]
    assert max(np.corrcoef(counts[n:].flat, counts[:-n].flat)[0, 1] for n in range(6, 60)) < 0.75


def test_a_small_level_gets_patches_and_plants_to_suit():
    x, _, _ = roots(Asset(sheet()), layer(patches=500, patch_cover=0.5, patches_across=5))
    assert len(x) / 8000 == pytest.approx(0.5, abs=0.15)
    assert roots(Asset(sheet()), layer(density=0.05, least=70)).shape[1] == pytest.approx(80, abs=9)


def test_a_wall_margin_is_kept_from_a_house_and_not_from_a_path():
    x, _, z = roots(village(house_x=5), layer(wall_margin=3))
    assert 2.9 < from_house(x, z, 5).min() < 3.2 and abs(x).min() < 1.05


def test_a_painted_path_keeps_a_margin_and_a_map_has_a_distance():
    stripe = np.zeros((20, 20))
    stripe[:, 9:11] = 1
    level = Asset(sheet(), Texture(stripe, "mask", name="path"))
    assert 2.9 < abs(roots(level, layer(margin=2))[0]).min() < 3.2
    assert 2.5 < abs(roots(level, layer(near="path", distance=(0, 2)))[0]).max() <= 3.05


def test_masks_in_vertex_colours_do_not_blacken_roots():
    mesh = sheet(np.zeros((5, 5))).mesh
    level = Asset(Part(mesh.replace(tints=(mesh.positions[:, :1] > 6) * np.array([1.0, 0, 0]))))
    assert 5 < roots(level, layer(unpainted="red"))[0].max() < 7.5
    (grass,) = geometry.plant(Random(), level, [layer(plants="grass_strand")])
    red, green, _ = bytes.fromhex(grass.levels[0][0].material.surface.root_colour[1:7])
    assert green > red > 50


def test_a_fine_mesh_gets_the_same_plants_as_a_coarse_one():
    sparse = layer(density=0.3, patches=9)
    coarse, fine = (roots(Asset(sheet(np.zeros((n, n)), side=100)), sparse).T for n in (2, 129))
    assert len(coarse) == len(fine) and KDTree(coarse).query(fine)[0].max() < 1e-3


def test_plants_stand_at_places_and_others_keep_away():
    slope = Asset(sheet([[-2, 2]] * 2))
    heroes = Layer("heroes", BLADE, places=[(5, 1), (-5, 0, 2, 90)], footprint=3)
    placed, grass = geometry.plant(Random(), slope, [heroes, layer(footprint=0.2)])
    records = placed.instances.records
    np.testing.assert_allclose(records["position"], [(5, 1, 1), (-5, -1, 0)], atol=1e-5)
    assert records["scale"].tolist() == [1, 2]
    assert KDTree(grass.instances.records["position"]).query(records["position"])[0].min() > 3.1
    with pytest.raises(AssetgenError, match="no ground at X = 50"):
        roots(slope, heroes.replace(places=[(50, 0)]))
    with pytest.raises(AssetgenError, match="Each of places"):
        heroes.replace(places=[1, 2])


def test_ingredients_are_the_mix_that_their_text_is():
    typed = [ag.ingredient("grass_strand", 3, height=0.2), "grass_strand"]
    one, other = (
        geometry.plant(Random(), village(), [layer(plants=plants)])
        for plants in (typed, "grass_strand(height=0.2):3, grass_strand")
    )
    for first, second in zip(one, other, strict=True):
        assert first.name == second.name
        np.testing.assert_array_equal(first.instances.records, second.instances.records)
        np.testing.assert_array_equal(*(s.levels[0][0].mesh.positions for s in (first, second)))


def test_a_layer_grows_only_in_its_seasons():
    layers = [layer("bulbs", seasons="spring"), layer()]
    assert len(geometry.plant(Random(), village(), layers)) == 1
    assert len(geometry.plant(Random(), village(), layers, season="spring")) == 2


def test_solid_things_blend_into_our_own_ground_only():
    post = layer(plants=Asset(block((0, 0, 0), (0.2, 2, 0.2))), density=0.1)
    floor = ag.textures.ground_material(Random(), size=16)
    (bedded,) = geometry.plant(Random(), Asset(sheet().replace(material=floor)), [post])
    material = bedded.levels[0][0].material
    assert material.layers[0].foot > 0 and material.maps == {"base": floor.maps["base"]}
    assert not geometry.plant(Random(), Asset(sheet()), [post])[0].levels[0][0].material.layers


def test_a_large_part_beside_the_ground_and_in_its_texture_is_ground_too():
    worn = Material(texture=Texture(np.full((2, 2, 3), 0.5)))
    west, east, shed = (
        part.replace(material=worn)
        for part in (
            sheet(name="Terrain"),
            sheet(name="Plane"),
            block((0, 0, 0), (2, 2, 2), "Cube"),
        )
    )
    x, y, _ = roots(Asset(west, east.replace(at=(20, 0, 0)), shed), layer())
    assert x.max() > 29 and y.max() < 1
