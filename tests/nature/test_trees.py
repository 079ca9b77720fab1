import itertools

import numpy as np
import pytest
import trimesh

from assetgen import AssetgenError, Random
from assetgen.authoring import project
from assetgen.geometry import Habit, Tree

SPECIES = ["oak", "birch", "pine", "palm", "willow", "bush"]
every_species = pytest.mark.parametrize("species", SPECIES)


def distances(points, branches):
    """From each point to the nearest centre line."""
    start = branches.paths[:, :-1].reshape(-1, 3)
    step = np.diff(branches.paths, axis=1).reshape(-1, 3)
    offset = points[:, None] - start
    along = ((offset * step).sum(axis=2) / (step * step).sum(axis=1)).clip(0, 1)
    return np.linalg.norm(offset - along[..., None] * step, axis=2).min(axis=1)


@every_species
def test_any_tree_keeps_its_budget_and_is_sound(species):
    draw = np.random.default_rng(1)
    for seed, budget in enumerate(np.geomspace(120, 30_000, 30).astype(int)):
        habit = Habit(*draw.uniform((0.6, 0.5, 0), (1.5, 1.8, 2)))
        tree = Tree(Random(seed), species, draw.uniform(1, 40), habit, draw.choice([0, 0.25, 1]))
        meshes = tree.meshes(budget)
        assert meshes.triangles <= budget
        for mesh in filter(None, meshes):
            assert not mesh.slivers().any()
            assert np.allclose(np.linalg.norm(mesh.normals, axis=1), 1, atol=1e-4)
            assert mesh.tints.min() > 0 and mesh.tints.max() <= 1


@every_species
def test_branches_start_inside_their_parents_and_end_in_points(species):
    for segments in ([4, 2, 1, 1], [12, 6, 3, 2]):
        trunk, *rest = Tree(Random(2), species).frame(segments).orders
        for parents, children in zip([trunk, *rest], rest, strict=False):
            assert distances(children.paths[:, 0], parents).max() < 1e-9
            assert children.radii[:, 0].max() < parents.radii.max()
            assert not children.radii[:, -1].any()


@every_species
def test_a_tree_is_as_tall_as_asked_and_stands_still_on_its_foot(species):
    for seed in range(4):
        wood, leaves = Tree(Random(seed), species, height=5).meshes()
        assert leaves.positions[:, 1].max() == pytest.approx(5, rel=0.12)
        assert leaves.positions[:, 1].min() > -0.02
        foot = wood.sway.weight == 0
        assert wood.positions[foot, 1].min() < -0.1 and wood.positions[foot, 1].max() < 0.03
        assert not wood.sway.stem.any()
        for mesh in (wood, leaves):
            base = mesh.positions - mesh.sway.stem - mesh.sway.limb
            assert np.allclose(base[:, 1].clip(0), mesh.sway.rise, atol=1e-4)


def test_roots_flare():
    points = Tree(Random(0), habit=Habit(crookedness=0)).meshes().wood.positions
    reach, y = np.hypot(points[:, 0], points[:, 2]), points[:, 1]
    assert reach[y < 0.01].max() > 1.6 * reach[(y > 0.7) & (y < 1.4)].max()


@pytest.mark.parametrize("species", ["oak", "birch", "bush"])
def test_a_crown_faces_outward_and_is_dark_inside(species):
    leaves = Tree(Random(0), species).meshes().leaves
    outward = (leaves.positions - leaves.positions.mean(axis=0)) / leaves.positions.std(axis=0)
    assert ((outward * leaves.normals).sum(axis=1) > 0).mean() > 0.75
    depth, light = np.linalg.norm(outward, axis=1), leaves.tints[:, 1]
    assert light[depth < 1.2].mean() < 0.75 * light[(depth > 2) & (outward[:, 1] > 0)].mean()


def test_only_the_willow_hangs():
    assert not Tree(Random(0), "oak").meshes().leaves.sway.hanging.any()
    sway = Tree(Random(0), "willow").meshes().leaves.sway
    assert sway.hanging.all() and (sway.stem[sway.weight > 0.89, 1] < -0.5).all()


@every_species
def test_the_collider_is_a_closed_solid_on_the_ground(species):
    collider = Tree(Random(1), species).collider()
    assert trimesh.Trimesh(collider.positions, collider.triangles).is_volume
    assert collider.positions[:, 1].min() == 0


@pytest.mark.parametrize(
    ("settings", "triangles", "cause"),
    [
        ({"species": "elm"}, 8000, "elm"),
        ({"height": 0}, 8000, "height"),
        ({"leafiness": 2}, 8000, "leafiness"),
        ({}, 10, "triangles"),
    ],
)
def test_a_bad_tree_is_refused(settings, triangles, cause):
    with pytest.raises(AssetgenError, match=cause):
        Tree(Random(0), **settings).meshes(triangles)


@pytest.mark.parametrize("species", project.SPECIES.within(project.SPECIES.stock))
def test_every_stock_species_is_sound_at_any_age_and_health(species):
    for age, health, budget in ((0, 1, 300), (0.5, 1, 3000), (1, 0.4, 1000), (0.7, 0, 120)):
        tree = Tree(Random(3), species, age=age, health=health)
        meshes = tree.meshes(budget)
        assert meshes.triangles <= budget
        assert not any(mesh.slivers().any() for mesh in filter(None, meshes))
        assert (meshes.leaves is None) == (health == 0)
        assert bool(len(tree.frame().clumps)) <= (health > 0)


@pytest.mark.parametrize("species", ["oak", "palm", "bamboo", "saguaro"])
def test_a_foot_is_closed_under_the_ground(species):
    wood = Tree(Random(0), species).meshes(3000).wood
    solid = trimesh.Trimesh(wood.positions, wood.triangles)
    rims = solid.edges_sorted[trimesh.grouping.group_rows(solid.edges_sorted, require_count=1)]
    assert not (solid.vertices[rims][..., 1] <= 0).any()
    assert wood.positions[:, 1].min() < -0.05


def test_age_changes_the_shape_and_not_only_the_size():
    frames = [Tree(Random(0), height=8, age=age).frame() for age in (0, 0.5, 1)]
    for measure in (
        lambda frame: np.ptp(frame.orders[-1].paths[..., 0]),
        lambda frame: frame.orders[0].radii.max(),
        lambda frame: len(frame.orders[-1]),
    ):
        sapling, mature, veteran = map(measure, frames)
        assert 1.3 * sapling < mature < veteran / 1.05


@pytest.mark.parametrize("species", ["oak", "beech", "spruce"])
def test_crowding_lifts_and_narrows_the_crown(species):
    alone, crowded = (
        Tree(Random(0), species, height=16, crowding=each).meshes(2000).leaves.positions
        for each in (0, 1)
    )
    assert np.percentile(crowded[:, 1], 5) > np.percentile(alone[:, 1], 5) + 2
    assert np.ptp(crowded[:, 0]) < 0.9 * np.ptp(alone[:, 0])
    assert crowded[:, 1].max() == pytest.approx(16, rel=0.1)


def test_poor_health_sheds_leaves_and_then_breaks_wood():
    trees = [Tree(Random(0), health=health) for health in (1, 0.6, 0.3, 0)]
    areas = [tree.meshes().leaves.areas().sum() for tree in trees[:3]]
    assert areas[0] > 1.3 * areas[1] > 2 * areas[2]
    whole, dead = trees[0].frame().orders, trees[3].frame().orders
    assert dead[0].paths[..., 1].max() < 0.9 * whole[0].paths[..., 1].max()
    for parents, children in itertools.pairwise(dead):
        assert distances(children.paths[:, 0], parents).max() < 1e-9
