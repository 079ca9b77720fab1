"""Sky, fog, shadows and contact shading, on the real shaders."""

from dataclasses import replace

import numpy as np
import pytest

from assetgen import Asset, Light, Material, Part, Plain, Shot, geometry, make
from assetgen.asset.mesh import Mesh
from assetgen.asset.sky import sky_of
from assetgen.core.colours import to_linear
from assetgen.preview.layouts import layout_for
from assetgen.renderer.view import View
from tests.shader import picture

pytestmark = [pytest.mark.usefixtures("gl"), pytest.mark.slow]

SIZE = 160
GREY, BLACK = (Material(Plain(tint=tint, roughness=1)) for tint in ("#a0a0a0", "#000000"))
GROUND = Part(geometry.heightfield(np.zeros((3, 3)), 2000, 2000), GREY, "ground")
CLEAR = Light(fog=0, clouds=0, contact=0, sun_azimuth=180, sun_elevation=45)


def wall(x, z, width, high, low=0, material=GREY):
    """It faces +Z."""
    corners = [(-1, low), (1, low), (1, high), (-1, high)]
    points = np.array([(x + side * width / 2, y, z) for side, y in corners], float)
    return Part(Mesh(points, np.array([[0, 1, 2], [0, 2, 3]])), material)


def seen(light, eye, target, *parts, lens=40, size=SIZE):
    asset = Asset(GROUND, *parts, shot=Shot(eye, target, lens), light=light)
    return to_linear(picture(asset, size=(size, size))[..., :3])


def middle(pixels):
    return pixels[SIZE // 2 - 1 : SIZE // 2 + 1, SIZE // 2 - 1 : SIZE // 2 + 1].mean(axis=(0, 1))


@pytest.mark.parametrize("name", ["noon", "dusk", "mist"])
def test_nothing_depends_on_how_far_away_the_cameras_target_is(name):
    parts = wall(-2, -8, 2, 3), wall(9, -70, 8, 12)
    near, far = (seen(Light.preset(name), (0, 2, 0), (0, 2, -away), *parts) for away in (10, 80))
    assert np.abs(near - far).mean() < 1e-3


@pytest.mark.parametrize(
    ("fog", "height", "hidden"),
    [
        ({"fog": 50}, 0.0, 0.5),
        ({"mist": 0.5, "mist_height": 4}, 0.0, 0.5),
        ({"mist": 0.5, "mist_height": 4}, 4.0, 1 - 0.5 ** np.exp(-1)),
        ({"mist": 0.5, "mist_height": 4}, 40.0, 0),
    ],
)
def test_fog_hides_what_its_controls_say_at_30_metres(fog, height, hidden):
    light = CLEAR.replace(fog_level=2, sun_strength=0, fog_colour="#808080", sun_azimuth=0, **fog)
    y = 2 + height
    shown = middle(seen(light, (0, y, 0), (0, y, -30), wall(0, -30, 9, 60, material=BLACK)))
    assert shown / 0.216 == pytest.approx(hidden, abs=0.03)


def test_the_sun_stands_where_it_is_set_and_the_sky_glows_round_it():
    light = Light(sun_azimuth=70, sun_elevation=9, clouds=0)
    eye, to_sun = np.array([0, 2, 0]), np.array(sky_of(light).to_sun)
    towards, away = (seen(light, eye, eye + 9 * to_sun * (side, 1, side)) for side in (1, -1))
    assert np.argwhere(towards[..., 2] > 0.7).mean(axis=0) == pytest.approx(79.5, abs=1)
    (red, _, blue), (far_red, _, far_blue) = (each[:100].mean((0, 1)) for each in (towards, away))
    assert red > 2 * blue and far_red < far_blue


def test_stars_show_only_on_a_clear_night():
    def stars(light):
        sky = seen(light, (0, 2, 0), (0, 12, 9), lens=12)[..., 0]
        return np.count_nonzero(sky[1:-1, 1:-1] > 0.03 + np.minimum(sky[:-2, :-2], sky[2:, 2:]))

    assert stars(CLEAR.replace(night=1)) > 20
    assert stars(CLEAR.replace(night=1, clouds=1)) == stars(CLEAR) == 0


def test_a_stop_of_exposure_halves_the_picture():
    usual, dim = (middle(seen(CLEAR.replace(exposure=e), (0, 5, 5), (0, 0, 0))) for e in (0, -1))
    assert dim == pytest.approx(usual / 2, rel=0.03)


def test_one_picture_has_a_twigs_shadow_at_its_feet_and_a_trees_far_away():
    twig, tree = wall(0, -5, 0.05, 2), wall(30, -280, 14, 60)
    light = CLEAR.replace(sun_elevation=20)
    lit = seen(light, (0, 4, 3), (0, 0, -14), wall(0, 900, 1, 1), lens=50, size=400)
    share = (seen(light, (0, 4, 3), (0, 0, -14), twig, tree, lens=50, size=400) / lit)[..., 0]
    sky = sky_of(light)
    shade = sky.ambient_above[0] / (sky.ambient_above[0] + sky.sunlight[0] * sky.to_sun[1])

    def pixel(x, z):
        ahead = np.array([0, -4, -17]) / np.hypot(4, 17)
        ray = np.array([x, -4, z - 3])
        across, up = x, ray @ np.cross((1, 0, 0), ahead)
        return (
            200 + 200 * np.array([-up, across]) / (ray @ ahead * np.tan(np.radians(25)))
        ).astype(int)

    row, column = pixel(0, -3)
    assert share[row, column - 1 : column + 1].min() < shade + 0.25
    assert np.count_nonzero(share[row] < 0.9) <= 6
    assert share[tuple(pixel(30, -200))] < shade + 0.15


def test_a_loops_frame_equals_a_still_though_far_maps_are_kept():
    from assetgen.preview.pictures import frames, still

    (blade,) = make("grass_strand").parts
    blades = [
        blade.replace(mesh=geometry.transform(blade.mesh, geometry.poses(at=at, scale=scale)))
        for at, scale in (((0, 0, -3), 4), ((20, 0, -200), 90))
    ]
    light = Light.preset("dusk")
    layout = layout_for(Asset(GROUND, *blades, shot=Shot((0, 9, 9), (0, 0, -20)), light=light))
    view = View(size=(SIZE, SIZE), supersample=False)
    first, second = frames(layout, view, [0.4, 1.7])
    assert (first != second).any()
    assert np.abs(second.astype(int) - still(layout, replace(view, time=1.7))).max() <= 1


def test_fog_in_the_shadow_of_a_low_sun_is_darker():
    light = Light.preset("dusk", sun_azimuth=90, mist=1, contact=0)
    screen = wall(0, -30, 9, 9, material=BLACK)
    beside = wall(0, 0, 90, 20)
    beside = beside.replace(
        mesh=geometry.transform(beside.mesh, geometry.poses(at=(15, 0, -15), turn=90))
    )
    lit, shaded = (
        middle(seen(light, (0, 2, 0), (0, 2, -30), screen, *more)) for more in ((), (beside,))
    )
    assert shaded[0] < 0.5 * lit[0]


def test_rays_spill_over_the_edge_beside_a_low_sun_but_not_when_it_is_hidden():
    def spill(top):
        light, screen = CLEAR.replace(sun_elevation=8), wall(0, -10, 40, top, material=BLACK)
        return middle(seen(light, (0, 2, 0), (0, 2.8, -10), screen))[0]

    assert spill(3.1) > 0.1 > 0.03 > spill(9)


def contact_shade(*parts):
    off, on = (
        seen(CLEAR.replace(contact=each), (0, 2, 4), (0, 0, 0), *parts, size=320) for each in (0, 1)
    )
    return (on / off)[..., 1]


def test_contact_shading_darkens_a_crease_smoothly_and_leaves_open_ground_alone():
    shade = contact_shade(wall(0, 0, 20, 3))
    assert shade[158:163, 40:280].mean() < 0.8
    assert shade[163, 40:280].std() < 0.01
    assert shade[200:].min() == shade[:120].min() == 1


def test_what_hangs_in_the_air_wears_no_halo():
    assert contact_shade(wall(0, 2, 0.5, 1.2, low=0.8)).min() > 0.97


def test_the_sky_over_a_valley_in_shadow_keeps_its_colours():
    dusk, view = Light.preset("dusk", sun_azimuth=0, clouds=0), ((0, 2, 0), (0, 40, -100))
    shaded, open_sky = middle(seen(dusk, *view, wall(0, 30, 900, 200))), middle(seen(dusk, *view))
    assert (shaded <= open_sky + 0.01).all() and (shaded > 0.3 * open_sky).all()
