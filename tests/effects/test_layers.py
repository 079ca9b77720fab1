"""Layered wind's properties, read back from the real vertex shader."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from assetgen import Asset, Coverage, Foliage, Plain, Random, Scatter, SceneWind, geometry
from assetgen.asset.bounds import chunk_bounds, swaying_bounds
from assetgen.effects.push.effect import Interactor
from tests.effects.layered_plant import ALONG, blowing, length, lines, plant, ribbon
from tests.shader import picture, steady, vertices

pytestmark = pytest.mark.usefixtures("gl")

REST = plant().positions
GALE = {"bend_strength": 4, "lean": 1, "max_bend": 1, "trunk_sway": 1, "branch_sway": 1}
SHARE = st.floats(0, 1)
RESPONSES = st.fixed_dictionaries(
    {"bend_strength": st.floats(0, 4), "lean": st.floats(-1, 1)}
    | dict.fromkeys(("max_bend", "flutter", "trunk_sway", "branch_sway", "leaf_flutter"), SHARE)
)
MOMENTS = {"time": st.floats(0, 3600), "direction": st.floats(-360, 360)}


@settings(max_examples=50)
@given(response=RESPONSES, scale=st.floats(0.1, 3), far=st.floats(-500, 500), **MOMENTS)
def test_the_plant_holds_together(response, scale, far, time, direction):
    poses = geometry.poses(at=[(far, 0, far / 2)], turn=far, scale=scale)
    wind = SceneWind(direction=direction)
    moved, normals = vertices(blowing(**response), poses=poses, wind=wind, time=time)
    trunk, branches, leaves, vines = now = lines(moved[0])

    assert np.abs(trunk[0, 0] - poses[0, :3, 3]).max() < 1e-4
    for held, holder in (
        (branches[:, 0], trunk[0, 6:11]),
        (leaves[:, 0], branches[:, 8]),
        (vines[:, 0], branches[:, -1]),
    ):
        assert np.linalg.norm(held - holder, axis=-1).max() < 1e-3
    for line, rest in zip(now, lines(REST), strict=True):
        np.testing.assert_allclose(length(line), scale * length(rest), rtol=0.03)
    np.testing.assert_allclose(np.linalg.norm(normals, axis=-1), 1, atol=1e-3)


@settings(max_examples=50)
@given(response=RESPONSES, pushed=st.booleans(), **MOMENTS)
def test_bounds_hold(response, pushed, time, direction):
    part = blowing(**response)
    view = {"wind": SceneWind(direction=direction), "time": time}
    view["interactors"] = (Interactor((1, 2, 1), radius=9, power=10),) * pushed
    low, high = swaying_bounds([part])
    moved, _ = vertices(part, **view)
    assert (moved >= low - 1e-4).all() and (moved <= high + 1e-4).all()

    ground = geometry.heightfield(np.zeros((2, 2)), 1, 1)
    scatter = Scatter([[part]], geometry.scatter(Random(), ground, count=3))
    moved, _ = vertices(part, poses=scatter.instances.matrices(slice(None)), **view)
    boxes = chunk_bounds(scatter)
    assert (moved >= boxes[:, 0].min(0) - 1e-4).all() and (moved <= boxes[:, 1].max(0) + 1e-4).all()


@pytest.mark.parametrize("direction", [0, 70, 200])
def test_vine_tips_rise_downwind_in_a_gust(direction):
    moved, _ = vertices(blowing(), wind=SceneWind(direction=direction), wind_map=steady(1))
    shift = lines(moved[0] - REST)[3][:, -1]
    downwind = np.cos(np.radians(direction)), 0, -np.sin(np.radians(direction))
    assert shift[:, 1].min() > 0.05
    assert (shift @ downwind).min() > 1


@pytest.mark.parametrize(
    ("control", "first"), [("trunk_sway", 0), ("branch_sway", 1), ("leaf_flutter", 2)]
)
def test_each_control_moves_its_own_layer_and_none_below(control, first):
    a, b = (vertices(blowing(**{control: value}), time=0.4)[0][0] for value in (0, 1))
    changes = [np.abs(each).max() for each in lines(a - b)]
    assert max(changes[:first], default=0) == 0 and changes[first] > 0.02


def test_branches_swing_out_of_step():
    same = [ribbon((0.0, rise, 0.0), ALONG * (3, 1, 0), 0.0) for rise in (2, 2.3, 2.8, 3.1, 3.9)]
    part = blowing(geometry.merge(*same), trunk_sway=0)
    frames = [vertices(part, wind_map=steady(0.5), time=t)[0][0] for t in np.arange(0, 8, 0.2)]
    heights = np.array(frames).reshape(len(frames), 5, -1, 3)[:, :, -1, 1]
    assert heights.std(axis=0).min() > 0.01
    assert np.corrcoef(heights.T)[np.triu_indices(5, 1)].mean() < 0.3


@pytest.mark.parametrize("period", [3600.0, 4.0, 2.55])
def test_motion_loops(period):
    part, wind = blowing(), SceneWind(direction=33, speed=2.37, scale=7.7)
    start, before, end, later = (
        vertices(part, wind=wind, time=time, period=period)[0]
        for time in (0, period - 0.001, period, 0.4)
    )
    assert np.abs(end - start).max() < 5e-4 and np.abs(before - start).max() < 0.01
    assert np.abs(later - start).max() > 0.05


def test_still_air_does_not_move():
    a, b = (vertices(blowing(), wind=SceneWind(speed=0), time=time)[0] for time in (0, 0.3))
    np.testing.assert_array_equal(a, b)


def test_normals_follow():
    mesh = plant()
    moved, normals = vertices(blowing(**GALE), wind_map=steady(1), time=0.3)
    tangents = [np.gradient(line, axis=-2) for line in lines(moved[0])]

    def skew(normals):
        pairs = zip(tangents, lines(normals), strict=True)
        return np.array(
            [np.abs((t * n).sum(-1) / np.linalg.norm(t, axis=-1)).mean() for t, n in pairs]
        )

    assert (skew(normals[0]) < 0.5 * skew(mesh.normals)).all()


def test_a_walker_parts_vines_and_leaves_but_not_the_trunk():
    part = blowing(bend_strength=0, lean=0)
    _, _, leaves, vines = lines(REST)

    def shifts(at):
        return lines(vertices(part, interactors=(Interactor(tuple(at)),))[0][0] - REST)

    trunk, branches, _, swung = shifts(vines[0, -1] - (0.3, 0.3, 0))
    assert swung[0, -1, 0] > 0.2 and np.abs(swung[1:]).max() < 1e-5
    assert max(np.abs(trunk).max(), np.abs(branches).max()) < 1e-5
    assert np.abs(shifts(leaves[0, 0] - (0.3, 0, 0))[2][0, -1]).max() > 0.1
    assert np.abs(shifts((0.1, 2.8, 0))[0]).max() < 1e-5


@pytest.mark.parametrize("surface", [Plain(), Coverage()])
def test_bark_moves_as_foliage_does(surface):
    moved = vertices(blowing(surface=surface), time=1.0)[0]
    np.testing.assert_array_equal(moved, vertices(blowing(), time=1.0)[0])
    assert np.abs(moved - REST).max() > 0.1


def test_a_turned_mesh_moves_as_a_turned_instance():
    poses = geometry.poses(turn=70)
    posed = vertices(blowing(), poses=poses, time=1.0)[0]
    baked = vertices(blowing(geometry.transform(plant(), poses)), time=1.0)[0]
    np.testing.assert_allclose(baked, posed, atol=1e-3)


def scattered(part):
    ground = geometry.heightfield(np.zeros((2, 2)), 4, 4)
    return Asset(Scatter([[part]], geometry.scatter(Random(), ground, count=4)))


def slab():
    """The plant with a trunk broad enough to fill pixels."""
    mesh = plant()
    mesh.positions[13:26, 2] += 2
    return mesh


def test_scattered_copies_take_the_layers():
    def shot(sway):
        asset = scattered(blowing(slab(), trunk_sway=sway, lean=0.5))
        return picture(asset, backdrop=False, zoom=0.8)[..., 3]

    assert np.abs(shot(1) - shot(0)).sum() > 0.1 * shot(0).sum() > 0


@pytest.mark.parametrize("surface", [Foliage(), Plain(), Coverage()])
@pytest.mark.parametrize("show", [Asset, scattered])
@pytest.mark.slow
def test_vertex_tints_show(surface, show):
    def colour(tint):
        mesh = replace(slab(), tints=np.broadcast_to(tint, REST.shape))
        shot = picture(show(blowing(mesh, surface)), backdrop=False, mode="unlit")
        return shot[shot[..., 3] == 1, :3].mean(axis=0)

    np.testing.assert_allclose(colour((1, 0.2, 1)) / colour((1, 1, 1)), (1, 0.48, 1), atol=0.05)
