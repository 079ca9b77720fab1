"""The wind's properties, read back from the real vertex shader."""

import numpy as np
import pytest
from hypothesis import example, given, settings, strategies as st

from assetgen import Foliage, Material, Part, SceneWind, Texture, Wind, geometry, make
from assetgen.asset.bounds import swaying_bounds
from tests.shader import steady, vertices

pytestmark = pytest.mark.usefixtures("gl")

UP = np.array([0.0, 1.0, 0.0])


def blowing(mesh, **response):
    return Part(mesh, Material(Foliage(), wind=Wind(**response)))


def straight(height=1.0, segments=8):
    return geometry.blades(geometry.strands(height=height, width=0.001, segments=segments), 0)


def stock_strand(**settings):
    return make("grass_strand", settings=settings).parts[0].mesh


def stock_card():
    return make("grass_card", settings={"size": 64}).parts[0].mesh


def centre_line(points):
    pairs = (points[..., 0:-1:2, :] + points[..., 1:-1:2, :]) / 2
    return np.concatenate([pairs, points[..., -1:, :]], axis=-2)


def length(points):
    return np.linalg.norm(np.diff(centre_line(points), axis=-2), axis=-1).sum(axis=-1)


def placed(mesh, poses):
    return mesh.positions @ poses[:, :3, :3].transpose(0, 2, 1) + poses[:, None, :3, 3]


def scattered(count=48, scale=1.0):
    rng = np.random.default_rng(1)
    at = rng.uniform(-6, 6, (count, 3)) * (1, 0, 1)
    return geometry.poses(at=at, turn=np.linspace(0, 360, count), scale=scale)


@pytest.mark.parametrize("gust", [0.0, 0.3, 1.0])
@pytest.mark.parametrize("vertical_bend", [-1.0, 0.0, 1.0, -1.3])
def test_a_straight_strand_follows_the_documented_arc(gust, vertical_bend):
    mesh = straight(height=2)
    part = blowing(mesh, bend_strength=0.6, lean=0.3, vertical_bend=vertical_bend, flutter=0)
    moved, _ = vertices(part, wind=SceneWind(direction=90), wind_map=steady(gust))

    s = centre_line(mesh.positions)[:, 1]
    a = np.clip((2 * gust - 1) * 0.6 + 0.3, -0.8, 0.8) * np.pi / 2 * 0.9 * s / 2
    chord = s * np.sinc(a / np.pi)
    y = s + vertical_bend * (s - chord * np.cos(a))
    expected = np.stack([0 * s, y, -chord * np.sin(a)], axis=1)
    np.testing.assert_allclose(centre_line(moved[0]), expected, atol=2e-4)


@pytest.mark.parametrize("make_mesh", [stock_strand, stock_card])
def test_weight_zero_does_not_move(make_mesh):
    mesh, poses = make_mesh(), scattered()
    moved, _ = vertices(blowing(mesh, bend_strength=4, lean=1, flutter=1), poses=poses, time=1.3)
    travel = np.linalg.norm(moved - placed(mesh, poses), axis=-1)
    assert travel[:, mesh.sway.weight == 0].max() < 2e-6
    assert travel[:, mesh.sway.weight > 0.8].mean() > 0.1


@settings(max_examples=60)
@given(
    height=st.floats(0.01, 10),
    slenderness=st.floats(0.02, 0.2),
    bend=st.floats(0, 140),
    twist=st.floats(-180, 180),
    segments=st.integers(4, 12),
    strength=st.floats(0, 4),
    lean=st.floats(-1, 1),
    max_bend=st.floats(0, 1),
    scale=st.floats(0.1, 20),
    hanging=st.booleans(),
)
@example(0.5, 0.07, 0, 0, 4, 4, 1, 1, 1, False)
@example(0.5, 0.07, 45, 35, 4, 4, 0, 0.8, 5, False)
@example(0.5, 0.2, 140, 180, 4, 4, 0, 1, 1, False)
@example(0.5, 0.07, 140, 0, 4, 4, 0, 1, 1, True)
def test_a_stock_strand_keeps_its_length_and_stays_above_ground(
    height, slenderness, bend, twist, segments, strength, lean, max_bend, scale, hanging
):
    width = np.clip(height * slenderness, 0.001, 1)
    mesh = stock_strand(height=height, width=width, bend=bend, twist=twist, segments=segments)
    mesh = geometry.hang(mesh) if hanging else mesh
    response = {"bend_strength": strength, "lean": lean, "max_bend": max_bend, "flutter": 1}
    part = blowing(mesh, vertical_bend=1 if hanging else -1, **response)
    moved, _ = vertices(part, poses=scattered(scale=scale), time=0.7)
    assert np.abs(length(moved) / (length(mesh.positions) * scale) - 1).max() < 0.03
    if not hanging:
        assert moved[:, -1, 1].min() > 0.05 * height * scale


@pytest.mark.parametrize("stretch", [0.8, 2.0])
def test_length_holds_on_instances_scaled_in_height_alone(stretch):
    mesh, poses = stock_strand(), scattered() @ np.diag([1, stretch, 1, 1])
    moved, _ = vertices(blowing(mesh, bend_strength=4), poses=poses)
    assert np.abs(length(moved) / length(placed(mesh, poses)) - 1).max() < 0.03


def test_an_exaggerated_dip_stops_at_the_ground():
    moved, _ = vertices(blowing(stock_card(), lean=1, max_bend=1, vertical_bend=-4))
    assert moved[..., 1].min() > -1e-6
    assert moved[0, -1, 1] < 0.01


@pytest.mark.parametrize("vertical_bend", [1, -1])
def test_hanging_strands_swing_downwind_and_lift(vertical_bend):
    mesh = geometry.hang(straight())
    moved, _ = vertices(blowing(mesh, lean=0.5, vertical_bend=vertical_bend), wind_map=steady(0.5))
    shift = moved[0, -1] - mesh.positions[-1]
    assert shift[0] > 0.5 and shift[1] > 0.2


def test_instances_bend_the_same_way_whatever_their_rotation():
    mesh, poses = straight(), geometry.poses(at=(3, 0, -2), turn=np.arange(0, 360, 30))
    moved, _ = vertices(blowing(mesh, lean=0.4), poses=poses, wind=SceneWind(direction=37), time=2)
    shifts = (moved - placed(mesh, poses))[:, -1]
    assert np.ptp(shifts, axis=0).max() < 1e-4
    assert np.degrees(np.arctan2(-shifts[0, 2], shifts[0, 0])) == pytest.approx(37, abs=6)


@pytest.mark.parametrize(("direction", "speed"), [(0, 3.0), (125, 1.7), (-60, 9.0)])
def test_gusts_travel_downwind_at_the_set_speed(direction, speed):
    wind = SceneWind(direction=direction, speed=speed, scale=20)
    heading = np.array([np.cos(np.radians(direction)), 0, -np.sin(np.radians(direction))])
    along = np.arange(0, 20, 0.01)
    poses = geometry.poses(at=along[:, None] * heading)
    front = np.exp(-((np.linspace(-0.5, 0.5, 256) / 0.05) ** 2)) * np.ones((4, 1))
    wind_map = Texture(front, "wind", tiles=True, bits=16)

    def front_at(time):
        part = blowing(straight(segments=1), flutter=0)
        moved, _ = vertices(part, poses=poses, wind=wind, wind_map=wind_map, time=time)
        push = (moved[:, -1] - poses[:, :3, 3]) @ heading
        return np.average(along, weights=(push - push.min()) ** 2)

    assert (front_at(0.7) - front_at(0.2)) / 0.5 == pytest.approx(speed, rel=0.01)


@pytest.mark.parametrize("period", [3600.0, 4.0, 2.55])
def test_motion_loops_in_any_direction(period):
    part, wind = blowing(stock_strand(), flutter=1), SceneWind(direction=33, speed=2.37, scale=7.7)

    def at(time):
        return vertices(part, poses=scattered(), wind=wind, time=time, period=period)[0]

    assert np.abs(at(period) - at(0)).max() < 5e-4
    # Approaching the wrap there is no jump either.
    assert np.abs(at(period - 0.001) - at(0)).max() < 5e-3
    assert np.abs(at(0.4) - at(0)).max() > 0.05


def test_still_air_does_not_move_and_flutter_does():
    def travel(speed, flutter):
        part, wind = blowing(stock_strand(), flutter=flutter), SceneWind(speed=speed)
        a, b = (vertices(part, wind=wind, wind_map=steady(1), time=t)[0] for t in (0, 0.3))
        return np.abs(a - b).max()

    assert travel(speed=0, flutter=1) == 0
    assert travel(speed=3, flutter=0) < 1e-6
    assert travel(speed=3, flutter=1) > 0.02


def test_unison_makes_a_plant_move_as_one():
    row = geometry.transform(straight(segments=1), geometry.poses(at=np.c_[range(6)] * (1, 0, 0)))

    def spread(unison):
        moved, _ = vertices(blowing(row, unison=unison))
        return np.ptp((moved[0] - row.positions)[2::3], axis=0).max()

    assert spread(1) < 1e-5 and spread(0) > 0.1


@pytest.mark.parametrize("direction", [0, 45, 90, 270])
@pytest.mark.parametrize("bend", [0, 60])
def test_normals_follow_the_bend(direction, bend):
    mesh = stock_strand(bend=bend, roundness=0, segments=32)
    part = blowing(mesh, lean=0.5, flutter=0)
    moved, normals = vertices(part, wind=SceneWind(direction=direction), wind_map=steady(0.5))
    tangents = np.gradient(centre_line(moved[0]), axis=0)
    tangents /= np.linalg.norm(tangents, axis=1, keepdims=True)
    assert np.abs((tangents * centre_line(normals[0])).sum(axis=1)).max() < 0.05
    np.testing.assert_allclose(np.linalg.norm(normals, axis=-1), 1, atol=1e-3)


def test_up_normals_lean_with_the_gust():
    _, normals = vertices(blowing(stock_card(), lean=0.3, flutter=0), wind_map=steady(0.5))
    assert normals[0, 0] == pytest.approx(UP, abs=1e-5)
    assert normals[0, -1, 0] == pytest.approx(np.sin(0.3 * 0.9 * np.pi), abs=1e-3)


@given(
    kind=st.sampled_from(["strand", "hanging", "card"]),
    max_bend=st.floats(0, 1),
    vertical_bend=st.floats(-4, 4),
)
def test_the_manifests_bounds_hold_the_sway(kind, max_bend, vertical_bend):
    mesh = stock_card() if kind == "card" else stock_strand(bend=100)
    mesh = geometry.hang(mesh) if kind == "hanging" else mesh
    part = blowing(mesh, bend_strength=4, max_bend=max_bend, vertical_bend=vertical_bend)
    poses = scattered()
    moved, _ = vertices(part, poses=poses)
    local = (moved - poses[:, None, :3, 3]) @ poses[:, :3, :3]
    low, high = swaying_bounds([part])
    assert (local >= low - 1e-4).all() and (local <= high + 1e-4).all()
