"""The push's properties, read back from the real vertex shader."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from assetgen import AssetgenError, Push, geometry
from assetgen.asset.bounds import swaying_bounds
from assetgen.effects.push.effect import MAX_INTERACTORS, Footprint, Interactor
from assetgen.renderer.view import View
from tests.effects.test_wind import blowing, length, placed, stock_card, stock_strand, straight
from tests.shader import steady, vertices

pytestmark = pytest.mark.usefixtures("gl")

CALM = {"bend_strength": 0, "lean": 0, "flutter": 0}
RECOVERY = Push().recovery


def lawn(count=600, side=3.0, slope=0.0, origin=(0, 0, 0)):
    """Turned and scaled instances on a plane that rises along X."""
    rng = np.random.default_rng(2)
    x, z = rng.uniform(-side, side, (2, count))
    at = np.stack([x, slope * x, z], axis=1) + origin
    return geometry.poses(at=at, turn=rng.uniform(0, 360, count), scale=rng.uniform(0.3, 3, count))


def bends(poses, response=None, **view):
    """Each instance's XZ bend in quarter turns, from the angle of a straight blade's chord."""
    mesh = straight()
    points, _ = vertices(blowing(mesh, **CALM | (response or {})), poses=poses, **view)
    chord = points[:, -1] - poses[:, :3, 3]
    aside = np.linalg.norm(chord[:, ::2], axis=1, keepdims=True)
    turns = np.arctan2(aside, chord[:, 1:2]) / (np.pi / 2 * mesh.sway.weight[-1])
    return chord[:, ::2] / np.maximum(aside, 1e-9) * turns


def formula(poses, interactor, risen=0.0):
    offset = poses[:, :3, 3] - interactor.position
    share = np.clip(np.linalg.norm(offset, axis=1) / interactor.radius + risen, 0, 1)
    away = offset[:, ::2] / np.linalg.norm(offset[:, ::2], axis=1, keepdims=True)
    return away * (interactor.power * (1 - share**2 * (3 - 2 * share)))[:, None]


def size(bend):
    return np.linalg.norm(bend, axis=1)


def walked(seconds, slope=0.0, origin=(0, 0, 0), power=0.7):
    """Footprints along X at 2 m/s, which end at the origin at time 10."""
    return tuple(
        Footprint(Interactor(np.add(origin, (-2 * age, -2 * age * slope, 0)), 1, power), 10 - age)
        for age in np.arange(0, seconds, 0.02)
    )


@pytest.mark.parametrize("slope", [0, 0.7])
def test_it_matches_the_formula_on_slopes_for_turned_and_scaled_instances(slope):
    poses, player = lawn(slope=slope), Interactor((0.5, 0.5 * slope, -0.3), 2, 0.75)
    wanted = formula(poses, player)
    assert size(wanted).max() > 0.7
    assert bends(poses, interactors=(player,)) == pytest.approx(wanted, abs=2e-3)


def test_nothing_moves_outside_the_radius():
    poses, part = lawn(), blowing(stock_strand())
    alone, _ = vertices(part, poses=poses)
    pushed, _ = vertices(part, poses=poses, interactors=(Interactor((0, 0, 0), 1.5, 10),))
    away, moved = size(poses[:, :3, 3]), np.abs(pushed - alone).max(axis=(1, 2))
    assert not moved[away > 1.5].any()
    assert moved[away < 1.4].min() > 0.01


def test_nothing_moves_under_an_interactor_that_flies_high_above():
    bird, far = Interactor((0, 1.01, 0)), Interactor((9, 0, 9))
    bend = bends(
        lawn(), interactors=(bird, far), trail=(Footprint(bird, 0, 1.01), Footprint(bird, 0))
    )
    assert size(bend).max() < 1e-5


@pytest.mark.parametrize("height", [0, 0.5])
def test_no_nan_directly_under_one(height):
    player = Interactor((2, height, 3))
    poses = geometry.poses(at=[(2, 0, 3), (2 + 1e-6, 0, 3)])
    view = {"interactors": (player,), "trail": (Footprint(player, 0),)}
    assert np.isfinite(vertices(blowing(straight()), poses=poses, **view)).all()


def test_every_interactor_has_its_own_radius_and_power():
    rng = np.random.default_rng(3)
    crowd = tuple(
        Interactor((x, 0, z), rng.uniform(0.4, 1.5), rng.uniform(0.1, 0.4))
        for x, z in rng.uniform(-3, 3, (MAX_INTERACTORS, 2))
    )
    poses = lawn(2000)
    shares = [formula(poses, each) for each in crowd]
    assert MAX_INTERACTORS >= 16 and min(size(each).max() for each in shares) > 0.05
    assert bends(poses, {"max_bend": 1}, interactors=crowd) == pytest.approx(sum(shares), abs=2e-3)
    with pytest.raises(AssetgenError, match="32 interactors"):
        View(interactors=(*crowd, crowd[0]))


def test_wind_and_push_are_summed_and_then_clamped_once():
    poses, player = lawn(), Interactor((0, 0, 0), 3, 1.5)
    total = formula(poses, player) + np.array([1.2, 0])
    wanted = total * np.minimum(0.6 / size(total), 1)[:, None]
    response = {"bend_strength": 1.2, "max_bend": 0.6}
    bend = bends(poses, response, wind_map=steady(1), interactors=(player,))
    assert size(wanted).min() < 0.3
    assert bend == pytest.approx(wanted, abs=2e-3)


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.floats(0.1, 10), st.floats(0, 4), st.integers(4, 12))
def test_a_pushed_blade_keeps_its_length_root_and_bounds(power, strength, segments):
    part = blowing(stock_strand(segments=segments), bend_strength=strength)
    poses, rest = lawn(100, 1.5), part.mesh.positions
    view = {"interactors": (Interactor((0, 0, 0), 2, power),), "trail": walked(1), "time": 10}
    points, _ = vertices(part, poses=poses, **view)
    assert length(points) == pytest.approx(length(placed(part.mesh, poses)), rel=0.03)
    assert points[:, :2] == pytest.approx(placed(part.mesh, poses)[:, :2], abs=1e-5)
    assert points[:, -1, 1].min() > 0
    local = (points - poses[:, None, :3, 3]) @ np.linalg.inv(poses[:, :3, :3]).transpose(0, 2, 1)
    low, high = swaying_bounds([part])
    assert (local >= low - 1e-4).all() and (local <= high + 1e-4).all()
    assert np.abs(local - rest).max() > 0.01


def test_a_card_is_pushed_as_one():
    mesh = stock_card()
    part = blowing(mesh, **CALM, unison=1)
    (points,), _ = vertices(part, interactors=(Interactor((-0.1, 0, 0)),))
    tips = mesh.sway.weight == mesh.sway.weight.max()
    assert (points - mesh.positions)[tips, 0].min() > 0.1


@pytest.mark.parametrize("origin", [(0, 0, 0), (900, 300, -700)])
@pytest.mark.parametrize("slope", [0, 0.5])
def test_a_fresh_footprint_bends_plants_as_its_interactor_did(slope, origin):
    poses, player = lawn(slope=slope, origin=origin), Interactor(origin, 2.5, 0.75)
    beside = size(poses[:, :3, 3] - origin) > 0.3
    bend = bends(poses, trail=(Footprint(player, 5),), time=5)
    assert bend[beside] == pytest.approx(formula(poses, player)[beside], abs=0.03)


def test_trodden_plants_rise_steadily_over_the_recovery_time():
    poses, player = geometry.poses(at=(0.1, 0, 0)), Interactor((0, 0, 0), 1, 0.75)
    ages = np.linspace(0, RECOVERY, 9)
    seen = [bends(poses, trail=(Footprint(player, 5),), time=5 + age)[0, 0] for age in ages]
    wanted = [formula(poses, player, age / RECOVERY)[0, 0] for age in ages]
    assert seen == pytest.approx(wanted, abs=0.01)
    assert seen[0] > 0.7 and seen[-1] == pytest.approx(0, abs=1e-6)
    assert size(bends(poses, trail=(Footprint(player, 5),), time=4.9)) < 1e-6


def test_a_trail_parts_the_grass_and_leaves_the_rest_alone():
    poses = lawn(6000, 7, origin=(-6, 0, 0))
    (x, _, z), bend = poses[:, :3, 3].T, bends(poses, trail=walked(RECOVERY + 1), time=10)
    on_it = (abs(z) > 0.03) & (abs(z) < 0.3) & (x < 0) & (x > -3)
    assert (bend[on_it, 1] * np.sign(z[on_it])).min() > 0.1
    assert size(bend[abs(z) > 1.02]).max() < 1e-5
    assert size(bend[x < -2 * RECOVERY]).max() < 1e-5


def test_standing_on_a_footprint_does_not_push_twice():
    poses, player = lawn(side=1), Interactor((0, 0, 0), 1, 0.3)
    both = bends(poses, interactors=(player,), trail=(Footprint(player, 0),))
    assert size(both) == pytest.approx(size(formula(poses, player)), abs=0.005)


def test_a_bird_does_not_wipe_out_the_trail_below_it():
    poses, bird = lawn(side=1), Footprint(Interactor((0, 3, 0)), 11, clearance=3)
    alone = bends(poses, trail=walked(0.5), time=11)
    assert size(alone).max() > 0.4
    assert bends(poses, trail=(*walked(0.5), bird), time=11) == pytest.approx(alone, abs=1e-6)


@pytest.mark.parametrize("bad", [((0, 0),), ((0, np.nan, 0),), ((0, 0, 0), 0)])
def test_a_bad_interactor_is_refused(bad):
    with pytest.raises(AssetgenError, match="interactor"):
        Interactor(*bad)


def test_the_map_is_never_that_of_an_earlier_frame():
    poses, trail = lawn(side=1), walked(2)
    first = bends(poses, trail=trail, time=10)
    for _ in range(10):
        assert size(bends(poses, interactors=(Interactor((0, 0, 0), 2, 0),))).max() < 1e-5
        assert np.array_equal(bends(poses, trail=trail, time=10), first)
