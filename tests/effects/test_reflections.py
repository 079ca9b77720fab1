"""What water mirrors, its glints and its rings, read back from the real shaders."""

import numpy as np
import pytest
from scipy.ndimage import binary_dilation, binary_erosion

from assetgen import Asset, Light, Material, Part, Plain, Shot, geometry
from assetgen.effects.push.effect import Footprint, Interactor
from tests.effects.test_flow import at, stream
from tests.effects.test_water import FLAT, RIPPLES, bed, even, shot, tile
from tests.shader import picture

pytestmark = [pytest.mark.usefixtures("gl"), pytest.mark.slow]

MIRROR = FLAT.replace(smoothness=1, foam_amount=0, shallow_colour="#000000", deep_colour="#000000")
EYE_HEIGHT = Shot((0, 1.7, 10), (0, 1.2, 0), 60)
SIZE = (240, 180)
# Each is a centre and a size: a near post, a wide crown in the air, and a far tower.
THINGS = [
    ((-2, 0.6, 3), (0.6, 1.2, 0.6)),
    ((1, 3.5, -6), (4, 1.5, 0.3)),
    ((22, 7, -45), (6, 14, 2)),
]


def things(up=1):
    red, box = Material(Plain(tint="#ff0000")), geometry.box(1, 1, 1)
    unit = box.positions - (box.positions.min(axis=0) + box.positions.max(axis=0)) / 2
    return [
        Part(box.replace(positions=unit * size + np.multiply(centre, (1, up, 1))), red)
        for centre, size in THINGS
    ]


def seen(*parts, light=None, camera=EYE_HEIGHT, **view):
    return picture(Asset(*parts, shot=camera, light=light), size=SIZE, **view)[..., :3]


def is_red(pixels):
    return pixels[..., 0] > 1.5 * pixels[..., 2] + 0.03


def lake(water=MIRROR, **maps):
    return tile(water, 300, **maps), bed(-3, side=300)


def mirror_image():
    """Where the things would be, upside down under the water, and no upright one hides them."""
    upright, under = (is_red(seen(*things(up), mode="unlit", backdrop=False)) for up in (1, -1))
    return under & ~upright, upright


def test_things_are_mirrored_where_they_should_be_with_no_holes():
    wanted, upright = mirror_image()
    shown = is_red(seen(*lake(), *things()))
    assert wanted.sum() > 1000 and shown[binary_erosion(wanted, iterations=2)].all()
    # The crown counts as thicker than it is, so it reaches five or six pixels further.
    assert not (shown & ~binary_dilation(wanted | upright, iterations=7)).any()


def test_without_reflection_there_is_only_sky():
    wanted, _ = mirror_image()
    shown = is_red(seen(*lake(MIRROR.replace(reflection=0)), *things()))
    assert not shown[binary_erosion(wanted)].any()


def test_a_reflection_fades_where_its_ray_leaves_the_picture():
    wall = Part(geometry.box(60, 60, 1), at=(0, -1, -4))
    down = Shot((0, 1.7, 6), (0, 0, -2), 60)
    share = seen(*lake(), wall, camera=down, mode="reflection")[SIZE[1] // 2 :, SIZE[0] // 2, 0]
    assert share[0] > 0.95 and share[-1] < 0.05 and np.abs(np.diff(share)).max() < 0.12


def test_glints_lie_under_the_sun():
    water = FLAT.replace(depth_distance=0.5, normal_strength=0.4)

    def glints(azimuth):
        light = Light(sun_azimuth=azimuth, sun_elevation=20, clouds=0)
        below = seen(*lake(water, normal_map=RIPPLES), light=light)[SIZE[1] * 6 // 10 :]
        return np.nonzero(below[..., 0] > 0.9)[1] / SIZE[0]

    left, right, behind = map(glints, (-160, 160, 0))
    assert left.mean() < 0.35 and right.mean() > 0.65 and not len(behind)


@pytest.mark.parametrize("foam", [0, 20])
def test_water_and_foam_darken_at_night_as_the_ground_does(foam):
    def dimming(*parts):
        lights = (Light.preset(name, sun_azimuth=0, mist=0) for name in ("night", "noon"))
        night, noon = (seen(*parts, light=each)[-50:].mean() for each in lights)
        return night / noon

    water = lake(FLAT.replace(foam_amount=foam), foam=even(1.0))
    assert dimming(*water) < 1.25 * dimming(bed(0, tint="#4090b0")) < 0.9


def tilts(part, time=0.0, **view):
    return shot(part, bed(-6), mode="normals", elevation=89.9, time=time, **view)[..., 0] - 0.5


def test_rings_spread_from_what_wades_and_not_from_what_flies():
    water, x = tile(FLAT), np.linspace(0.5, 1.6, 111)
    wading = {"interactors": (Interactor((0, -0.4, 0), 1.5, shown=False),)}
    before, after = (tilts(water, time, **wading) for time in (0, 0.1))
    alike = [at(before, x, 0 * x) @ at(after, x + step, 0 * x) for step in (-0.05, 0, 0.05)]
    assert np.abs(before).max() > 0.1 and alike[2] > alike[1] > alike[0]
    flying = (Interactor((0, 1, 0), 1.5, shown=False),)
    assert np.abs(tilts(water, interactors=flying)).max() < 0.01


def test_a_current_sweeps_the_rings_downstream():
    water, wading = stream(lambda _: (1, 0)), (Interactor((0, 0, 0), shown=False),)
    rings = np.abs(tilts(water, interactors=wading) - tilts(water))
    x = np.linspace(1, 2.2, 60)
    assert at(rings, x, 0 * x).mean() > 3 * at(rings, -x, 0 * x).mean() + 0.01


def test_a_wake_follows_the_trail_and_dies_away():
    trail = tuple(Footprint(Interactor((x, 0, 0)), 0) for x in np.linspace(-1, 1, 9))
    fresh, old = (np.abs(tilts(tile(FLAT), time, trail=trail)).max() for time in (1, 6))
    assert fresh > 0.04 and old < 0.01
