"""Flowing water, read back from the real shaders."""

from functools import cache

import numpy as np
import pytest
from scipy.ndimage import map_coordinates

from assetgen import AssetgenError, Material, Part, Random, Texture, Water, Wind, geometry, textures
from assetgen.renderer.layout import Placement
from tests.effects.test_water import FLAT, NOISE, RIPPLES, SIDE, bed, rays, shot
from tests.shader import vertices

pytestmark = [pytest.mark.usefixtures("gl"), pytest.mark.slow]

FOAM = Texture(textures.foam(Random(), 128), "foam", tiles=True)
BEND = np.array([-5.0, 0.0])


def stream(flow, water=FLAT, foam=FOAM, slope=0.0):
    mesh = geometry.heightfield(np.tile(np.linspace(-5, 5, 41) * slope, (41, 1)), 10, 10)
    if flow:
        places = mesh.positions[:, ::2]
        mesh = mesh.with_attributes(flow=np.broadcast_to(flow(places), places.shape))
    return Part(mesh, Material(water, normal_map=RIPPLES, maps={"foam": foam, "caustics": NOISE}))


def round_the_bend(speed):
    def flow(places):
        out = places - BEND
        return speed * out[:, ::-1] * (-1, 1) / np.maximum(np.hypot(*out.T), 0.1)[:, None]

    return flow


def from_above(part, mode, time, period=8):
    return shot(part, bed(-6), mode=mode, elevation=89.9, time=time, period=period)[..., 0]


@cache
def to_pixels():
    eye, ray = rays(89.9)
    places = (eye - ray * eye[1] / ray[..., 1:2])[..., ::2].reshape(-1, 2)
    pixels = np.mgrid[:SIDE, :SIDE].reshape(2, -1).T
    return np.linalg.lstsq(np.c_[places, np.ones(len(places))], pixels, rcond=None)[0]


def at(picture, x, z):
    """The picture's values at places on the water."""
    return map_coordinates(picture, (np.c_[x, z, np.ones_like(x)] @ to_pixels()).T, order=1)


@pytest.mark.parametrize(("mode", "speed"), [("normals", 0.6), ("normals", 1.5), ("foam", 2.0)])
@pytest.mark.parametrize("start", [0.1, 2.42, 7.9])
def test_features_go_round_a_bend_at_the_set_speed(mode, speed, start):
    part, seconds = stream(round_the_bend(speed)), 0.16
    before, after = (from_above(part, mode, time) for time in (start, start + seconds))
    for side in (-0.2, 0.2):
        radius, angle = np.mgrid[4:6:40j, side - 0.15 : side + 0.15 : 40j].reshape(2, -1)

        def seen(picture, onward=0.0, outward=0.0, radius=radius, angle=angle):
            out, turned = radius + outward * seconds, angle + onward * seconds / radius
            return at(picture, BEND[0] + out * np.cos(turned), out * np.sin(turned))

        first = seen(before)
        tried = [(speed * a, speed * b) for a in np.arange(-1, 2, 0.1) for b in (-0.25, 0, 0.25)]
        alike = [np.corrcoef(first, seen(after, *each))[0, 1] for each in tried]
        assert tried[np.argmax(alike)] == pytest.approx((speed, 0), abs=0.11 * speed)
        assert max(alike) > 0.7


@pytest.mark.parametrize("mode", ["normals", "foam"])
def test_it_does_not_pulse(mode):
    fine = FLAT.replace(refraction_scale=2, foam_scale=1.5)
    part = stream(round_the_bend(2.0), fine)
    frames = np.array([from_above(part, mode, time) for time in np.arange(0, 1.1, 0.125)])
    # A plain cross-fade loses 29% of its contrast twice a second.
    for measure in (frames.std(axis=(1, 2)), frames.mean(axis=(1, 2))):
        assert measure.min() > max(0.87 * measure.max(), 0.01)


@pytest.mark.parametrize("period", [0.4, 3.1, 3600])
def test_the_loop_closes(period):
    part = stream(round_the_bend(1.5), Water())
    first, last, later = (from_above(part, "shaded", t, period) for t in (0, period - 1e-3, 0.2))
    assert np.abs(first - last).mean() < 0.06 * np.abs(first - later).mean()


def test_where_the_flow_ends_it_is_the_still_water():
    dying = stream(lambda places: places[:, :1].clip(0) * (0, 1), Water())
    still, mixed = (from_above(each, "normals", 1.3) for each in (stream(None, Water()), dying))
    change = np.abs(still - mixed).mean(axis=0)
    assert change[: SIDE // 2 - 3].max() == 0 and change[-30:].min() > 0.02
    assert np.abs(np.diff(change)).max() < 0.4 * change.max(), "it fades in"


def test_flow_turns_with_its_node():
    turned = Placement(stream(lambda _: (1, 0)), geometry.poses(turn=90))
    wanted = from_above(stream(lambda _: (0, -1)), "normals", 0.3)
    assert np.abs(from_above(turned, "normals", 0.3) - wanted).max() < 0.01


def test_fast_and_steep_water_is_white():
    slow, fast, falling = (
        from_above(stream(lambda _, speed=speed: (-speed, 0), slope=slope), "foam", 0.3).mean()
        for speed, slope in ((0.6, 0), (2.2, 0), (2.2, 0.8))
    )
    assert slow < 0.05 and slow + 0.1 < fast < falling - 0.2


def test_waves_leave_running_water_alone():
    part = stream(lambda _: (1, 0), Water(wave_amplitude=0.5))
    assert vertices(part, time=0.7)[0][0] == pytest.approx(part.mesh.positions, abs=1e-5)


def test_the_stems_of_a_swaying_mesh_are_not_taken_for_flow():
    mesh = geometry.sway_by_height(geometry.box(2, 2, 2))
    calm = Wind(lean=0)
    rough, flat = (
        vertices(Part(mesh, Material(water, wind=calm)), time=0.7)[0]
        for water in (Water(wave_amplitude=0.5), FLAT)
    )
    assert np.linalg.norm(rough - flat, axis=-1).min() > 0.01


def velocity(part, x, z):
    """Of the ripples round a place, from two frames."""
    seconds = 0.12
    before, after = (from_above(part, "normals", time) for time in (0.44, 0.44 + seconds))
    dx, dz = np.mgrid[-0.2:0.2:15j, -0.2:0.2:15j].reshape(2, -1)
    first, tried = at(before, x + dx, z + dz), np.mgrid[-2:2:21j, -2:2:21j].reshape(2, -1).T
    later = (at(after, x + dx + a * seconds, z + dz + b * seconds) for a, b in tried)
    return tried[np.argmax([np.corrcoef(first, each)[0, 1] for each in later])]


def test_the_flow_map_parts_the_ripples_round_a_rock_finer_than_the_mesh():
    fine = FLAT.replace(refraction_scale=2)
    sheet = geometry.heightfield(np.zeros((2, 2)), 10, 10).with_attributes(flow=[(0, 1)] * 4)
    plain = stream(None, fine).replace(mesh=sheet)
    parted = geometry.flow_round(plain, [(0.5, 0)], [1])
    assert velocity(plain, -0.4, -0.9) == pytest.approx((0, 1), abs=0.21)
    assert velocity(parted, -0.4, -0.9)[0] < -0.3 and velocity(parted, 1.4, -0.9)[0] > 0.3
    assert velocity(parted, -0.8, -0.1)[1] > 1.25 and velocity(parted, 0.5, -1.3)[1] < 0.65


@pytest.mark.parametrize("turn", [0, 90])
def test_foam_trails_behind_a_rock(turn):
    parted = geometry.flow_round(stream(lambda _: (0, 1)), [(0, 0)], [0.4])
    placed = Placement(parted, geometry.poses(turn=turn))
    foam = np.mean([from_above(placed, "foam", time) for time in (0.3, 1.3, 2.3)], axis=0)
    aside, onward = np.mgrid[-0.5:0.5:20j, 0.9:1.8:20j].reshape(2, -1)
    behind, before = (at(foam, *(aside, way * onward)[:: -1 if turn else 1]) for way in (1, -1))
    assert behind.mean() > 0.05 + 2 * before.mean()


@pytest.mark.parametrize(
    ("flow", "centres", "radii", "message"),
    [
        (None, [(0, 0)], [1], "mesh has flow"),
        (lambda _: (0, 1), [(0, 0)], [1, 2], "for each radius"),
        (lambda _: (0, 1), [(0, 0)], [0], "above 0"),
    ],
)
def test_a_flow_map_that_cannot_be_is_refused(flow, centres, radii, message):
    with pytest.raises(AssetgenError, match=message):
        geometry.flow_round(stream(flow), centres, radii)
