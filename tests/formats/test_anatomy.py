"""What `windmap` finds in a model, and how the model then moves."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings, strategies as st
from scipy.spatial import KDTree

import assetgen as ag
from assetgen.formats.gust_map import default_wind_map
from assetgen.formats.models.model import read_model
from assetgen.meshes.blowing import blown
from assetgen.meshes.strain import strain
from tests.bundle.supplied.models import HALF, built, glb_of, model, ribbon, saved
from tests.bundle.supplied.test_documents import assert_valid
from tests.effects import layered_plant
from tests.shader import vertices

merge = ag.geometry.merge
GREEN, GREY = [0.1, 0.4, 0.05, 1], [0.3, 0.3, 0.3, 1]


def solid(shape, at=(0, 0, 0)):
    return ag.Mesh(shape.vertices + at, shape.faces)


def lathe(*profile, at=(0, 0, 0)):
    shape = trimesh.creation.revolve(np.array(profile, float), sections=8)
    return ag.Mesh(shape.vertices[:, [1, 2, 0]] + at, shape.faces)


def pole(height, radius=0.01, at=(0, 0, 0)):
    return lathe((0, 0), *((radius, y) for y in np.linspace(0, height, 9)), (0, height), at=at)


def ball(radius, at):
    return solid(trimesh.creation.icosphere(2, radius), at)


def rod(start, end, radius):
    return solid(trimesh.creation.cylinder(radius, segment=[start, end], sections=5))


def scaled(mesh, factor):
    return mesh.replace(positions=mesh.positions * factor)


def oak():
    """A trunk with four loose branches, each with a leaf on its tip."""
    ways = np.array([[1, 0, 0], [0, 0, 1], [-1, 0, 0], [0, 0, -1]])
    starts = np.array([[0, 2 + 0.7 * n, 0] for n in range(4)])
    tips = starts + 2 * ways + (0, 0.8, 0)
    leaves = [
        ag.Mesh([tip, tip + 0.4 * way + (0, 0.15, 0), tip + 0.4 * way - (0, 0.15, 0)], [[0, 1, 2]])
        for tip, way in zip(tips, ways, strict=True)
    ]
    branches = [rod(*ends, 0.05) for ends in zip(starts, tips, strict=True)]
    return {"trunk": pole(6, 0.2), "branches": merge(*branches), "leaves": merge(*leaves)}


def painted(glb, *colours):
    for entry, colour in zip(glb.document["materials"], colours, strict=True):
        entry["pbrMetallicRoughness"] = {"baseColorFactor": colour}
    return glb


def result(glb, **options):
    bundle = built(glb, **options)
    return bundle.notes, ag.load_bundle(bundle.folder).parts


def travel(part):
    """Each vertex's movement at some moments."""
    seconds = np.arange(12) * 4.3
    moved = blown(part.mesh, part.material.wind, ag.SceneWind(), default_wind_map(), seconds)
    return moved - part.mesh.positions


def furthest(part):
    return np.linalg.norm(travel(part), axis=2).max(axis=0)


def assert_keeps_its_shape(parts):
    found = strain(parts, ag.SceneWind(), default_wind_map())
    assert np.percentile(found.stretch, 95) < 0.05 and found.stretch.max() < 0.15
    assert found.tear < 1e-5


@pytest.mark.parametrize("factor", [0.3, 1, 5, 100])
def test_a_crown_of_any_size_sways_and_keeps_its_shape(factor):
    tree = scaled(merge(pole(6.2, 0.3), ball(3, (0, 9, 0))), factor)
    notes, parts = result(model(tree=tree))
    assert_keeps_its_shape(parts)
    assert 0.02 < furthest(parts[0]).max() / (12 * factor) < 0.2
    assert ("--scale 0.01" in notes[-1]) == (factor == 100)
    assert parts[0].mesh.layered == (factor < 100)


def test_scale_gives_the_model_its_size():
    notes, (part,) = result(model(reed=pole(200)), scale=0.01)
    assert notes == ("Found 1 soft plant, 2 m tall.",)
    assert part.mesh.positions[:, 1].max() == pytest.approx(2)


def test_every_plant_is_rooted_and_feels_one_gust():
    feet = [(0, 0, 0), (2, 0.01, 0), (5, 0.6, 1)]
    stalks = [pole(height, at=at) for height, at in zip((1, 0.4, 1), feet, strict=True)]
    notes, parts = result(model(**{f"s{n}": each for n, each in enumerate(stalks)}))
    assert notes == ("Found 3 soft plants, up to 1 m tall.",)
    for part, foot in zip(parts, feet, strict=True):
        sway, positions = part.mesh.sway, part.mesh.positions
        assert sway.weight[positions[:, 1] < foot[1] + 1e-4].max() < 1e-5
        assert sway.weight.max() == pytest.approx(0.9)
        np.testing.assert_allclose(positions - sway.stem - foot, 0, atol=1e-5)


def test_a_leaf_that_hangs_under_the_foot_is_not_the_root():
    leaf = merge(rod((0, 0.5, 0), (0.5, 0.5, 0), 0.01), rod((0.5, 0.5, 0), (0.5, -0.05, 0), 0.01))
    notes, (stalk, _) = result(model(stalk=pole(1), leaf=leaf))
    assert notes == ("Found 1 soft plant, 1 m tall.",)
    assert not stalk.mesh.sway.weight[stalk.mesh.positions[:, 1] == 0].any()


@pytest.mark.parametrize(
    ("base", "colour"),
    [
        (lathe((0, 0), (0.12, 0), (0.17, 0.35), (0, 0.35)), [0.8, 0.2, 0.05, 1]),
        (lathe((0, 0), (1.5, 0), (0.7, 0.3), (0, 0.35)), GREEN),
        (solid(trimesh.creation.box((2, 0.35, 2)), (0, 0.175, 0)), GREEN),
    ],
    ids=["pot", "hill", "tile"],
)
def test_what_a_plant_stands_in_keeps_still(base, colour):
    glb = painted(model(a=base, b=pole(0.7, at=(0, 0.15, 0))), colour, GREEN)
    notes, (under, plant) = result(glb)
    assert notes[0].endswith("1 rigid part.") and furthest(under).max() == 0
    moved, height = furthest(plant), plant.mesh.positions[:, 1]
    assert moved[height < 0.34].max() < 1e-6 and moved.max() > 0.05


def test_leaves_that_trail_over_a_pot_move():
    pot = lathe((0, 0), (0.12, 0), (0.17, 0.6), (0, 0.6))
    trailing = ribbon((0, 0.58), (0.1, 0.8), (0.4, 0.75), (0.5, 0.4))
    _, (_, leaf) = result(painted(model(a=pot, b=trailing), GREY, GREEN))
    assert leaf.mesh.sway.weight[0] == 0 and leaf.mesh.sway.weight[-1] > 0.8


def test_colour_tells_a_bush_from_a_rock_and_still_settles_the_rest():
    glb = painted(model(a=ball(0.5, (0, 0.5, 0)), b=ball(0.5, (2, 0.5, 0))), GREEN, GREY)
    assert [furthest(part).max() > 0 for part in result(glb)[1]] == [True, False]
    notes, parts = result(saved(glb, "thing.glb"), still="A")
    assert "no plant" in notes[0] and not any(furthest(part).any() for part in parts)


def test_what_touches_moves_together():
    outer = ((0.05, y) for y in np.linspace(0, 2, 9))
    sleeve = lathe((0, 0), *outer, (0.045, 2), (0.045, 1.25), (0, 1.25))
    _, (part,) = result(model(sleeve=sleeve))
    a, b = KDTree(part.mesh.positions).query_pairs(0.006, output_type="ndarray").T
    assert len(a) and np.abs(travel(part)[:, a] - travel(part)[:, b]).max() < 0.003


def test_a_tree_has_a_trunk_limbs_and_leaves():
    notes, parts = result(model(**oak()))
    assert notes == ("Found 1 woody plant, 6 m tall, with 4 limbs and 4 leaves.",)
    trunk, branches, leaves = (part.mesh for part in parts)
    assert not trunk.sway.limb.any() and not branches.sway.stem.any()
    bases = (branches.positions - branches.sway.limb).reshape(4, -1, 3)
    np.testing.assert_allclose(bases[:, 0, 1], 2 + 0.7 * np.arange(4), atol=0.15)
    assert np.linalg.norm(leaves.sway.stem, axis=1).reshape(4, 3)[:, 1:].min() > 0.3
    tips = KDTree(branches.positions).query(leaves.positions[::3])[1]
    assert np.abs(travel(parts[2])[:, ::3] - travel(parts[1])[:, tips]).max() < 0.03
    assert_keeps_its_shape(parts)


def test_grass_is_softer_than_the_tree_beside_it():
    _, (tree, blade) = result(model(tree=merge(*oak().values()), blade=pole(1, 0.002, (4, 0, 0))))
    assert furthest(blade).max() > 2 * furthest(tree).max() / 6


def turned_oak():
    """As an FBX converter leaves it: each node with a quarter turn, a scale and its own origin."""
    meshes, origins = oak(), [(0, 0, 0), (0, 2, 1), (1, 3, 0)]
    for (name, mesh), origin in zip(meshes.items(), origins, strict=True):
        x, y, z = (mesh.positions - origin).T / 100
        meshes[name] = ag.Mesh(np.column_stack([x, -z, y]), mesh.triangles)
    glb = model(**meshes)
    for node, origin in zip(glb.document["nodes"], origins, strict=True):
        node |= {"rotation": [-HALF, 0, 0, HALF], "scale": [100] * 3, "translation": [*origin]}
    glb.document["nodes"][0]["children"] = [glb.add("nodes", {"translation": [0, 0, 0.06]})]
    return glb


@pytest.mark.slow
def test_a_trees_nodes_are_stood_upright_at_one_origin():
    bundle = built(turned_oak())
    assert_valid(bundle.folder)
    after = read_model(bundle.folder / "plant.glb").shown
    for (placed, mesh), wanted in zip(after.items(), oak().values(), strict=True):
        np.testing.assert_allclose(placed.matrix, np.eye(4), atol=1e-6)
        np.testing.assert_allclose(mesh.positions, wanted.positions, atol=1e-5)
    marker = glb_of(bundle).document["nodes"][3]
    assert marker["matrix"][12:15] == pytest.approx([0, 6, 0], abs=1e-5)


def test_an_animated_trees_nodes_stay_and_it_bends_as_one():
    glb = turned_oak()
    glb.add("animations", {"samplers": [], "channels": [{"target": {"node": 1}}]})
    bundle = built(glb)
    assert glb_of(bundle).document["nodes"][1]["scale"] == [100] * 3
    assert not any(part.mesh.layered for part in ag.load_bundle(bundle.folder).parts)


@settings(max_examples=15, deadline=None)
@given(st.integers(0, 999), st.floats(0.01, 1000), st.sampled_from(["surface", "height"]))
def test_any_heap_of_pieces_is_rooted_and_sways(seed, scale, mode):
    rng = np.random.default_rng(seed)
    heap = merge(*(rod(*ends, 0.01) for ends in pairwise(rng.random((9, 3)))))
    _, (part,) = result(model(heap=scaled(heap, scale)), mode=mode, force=True)
    assert part.mesh.sway.weight[part.mesh.positions[:, 1].argmin()] == 0
    assert part.mesh.sway.weight.max() == pytest.approx(0.9)


@pytest.mark.slow
@pytest.mark.parametrize("layered", [False, True])
def test_the_measured_wind_is_the_shaders(gl, layered):
    mesh = layered_plant.plant()
    mesh = mesh.replace(positions=mesh.positions + np.array([9, 0, -7]))
    if not layered:
        curl = np.full((len(mesh.positions), 2), 0.2)
        mesh = mesh.replace(sway=mesh.sway.replace(limb=None, rise=None, curl=curl))
    part, scene = layered_plant.blowing(mesh), ag.SceneWind(direction=40, strength=1.5)
    measured = blown(mesh, part.material.wind, scene, default_wind_map(), np.array([1.3, 7.9]))
    drawn = [vertices(part, wind=scene, time=time)[0][0] for time in (1.3, 7.9)]
    assert np.abs(measured - mesh.positions).max() > 0.5
    np.testing.assert_allclose(measured, drawn, atol=0.01)


def bundle_of(mesh, **wind):
    @ag.recipe
    def made():
        """A strip."""
        return ag.Asset(ag.Part(mesh, ag.Material(wind=ag.Wind(**wind))))

    return {each.check for each in ag.check(ag.build(made, preview=False).folder).faults}


def test_check_finds_a_tear():
    lower, upper = ribbon((0, 0), (0, 1)), ribbon((0, 1), (0, 2))
    by_height = ag.geometry.sway_by_height
    assert not bundle_of(by_height(merge(lower, upper)))
    assert bundle_of(
        merge(
            by_height(lower),
            by_height(upper.replace(positions=upper.positions - (0, 1, 0))).replace(
                positions=upper.positions
            ),
        )
    ) == {"wind tearing"}


def test_check_measures_a_smear_and_faults_it_in_a_users_model():
    crown = ag.geometry.sway_by_height(ball(3, (0, 40, 0)))
    smeared = crown.replace(sway=crown.sway.replace(stem=crown.positions * (0, 1, 0)))
    assert not bundle_of(smeared)
    report = ag.check(built(Path("outputs/made/made.glb"), mode="keep", name="own").folder)
    assert [each.check for each in report.faults] == ["wind stretch"]
