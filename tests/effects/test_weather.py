"""Weather that a game drives, read back from the real vertex shader."""

import numpy as np
import pytest

from assetgen import Asset, Foliage, Material, Part, SceneWind, Snow, Weather, Wind, geometry, make
from assetgen.asset.bounds import swaying_bounds
from assetgen.asset.steering import Steering
from assetgen.effects.uniforms import uniforms_of
from tests.effects.test_wind import blowing, placed, scattered, straight
from tests.shader import picture, vertices
from tests.sheets import sheet

pytestmark = pytest.mark.usefixtures("gl")

# Far out, where turning the gust map about the origin would race it past.
FAR = scattered()
FAR[:, :3, 3] += (400, 0, -300)


def tips(steering, seconds, **wind):
    steered = steering.step(seconds, uniforms_of(SceneWind(**wind)) | uniforms_of(Weather()))
    part = blowing(straight(segments=1))
    moved, _ = vertices(part, poses=FAR, time=seconds % 3600, steered=steered)
    return moved[:, -1] - placed(part.mesh, FAR)[:, -1]


def test_left_alone_steering_changes_nothing():
    wind = SceneWind(direction=33, speed=2.37)
    part = blowing(straight(segments=1))
    unsteered, _ = vertices(part, poses=FAR, time=71.5, wind=wind)
    steered = tips(Steering(), 71.5, direction=33, speed=2.37)
    assert np.abs(steered - (unsteered - placed(part.mesh, FAR))[:, -1]).max() < 1e-3


@pytest.mark.parametrize("change", [{"speed": 3.01}, {"direction": 170}, {"strength": 3}])
def test_a_change_makes_no_jump_and_then_loops_exactly(change):
    steering = Steering()
    before = tips(steering, 600)
    frames = [before, *(tips(steering, 600 + frame / 60, **change) for frame in range(1, 30))]
    assert np.abs(np.diff(frames, axis=0)).max() < 0.08
    assert np.abs(tips(Steering(), 600, **change) - before).max() > 0.2

    settled = tips(steering, 620, **change)
    assert np.abs(tips(steering, 620.5, **change) - settled).max() > 0.05
    assert np.abs(tips(steering, 620 + 3600, **change) - settled).max() < 1e-3


def test_gusts_travel_the_new_way_after_a_turn():
    steering, part = Steering(), blowing(straight(segments=1), flutter=0)
    poses = geometry.poses(at=[(x, 0, 2) for x in range(-4, 5)])

    def bends(seconds, direction, at):
        wanted = uniforms_of(SceneWind(direction=direction)) | uniforms_of(Weather())
        moved, _ = vertices(part, poses=at, steered=steering.step(seconds, wanted))
        return moved[:, -1] - at[:, :3, 3]

    bends(1, 0, poses)
    first = bends(30, 90, poses)
    assert np.ptp(first[:, 2]) > 0.05
    assert np.abs(bends(31, 90, geometry.poses(at=(0, 0, -3)) @ poses) - first).max() < 1e-3


def test_strength_goes_from_still_to_a_storm_that_blows_one_way():
    calm, usual, storm = (tips(Steering(), 5, strength=each) for each in (0, 1, 3))
    assert np.abs(calm).max() < 1e-4
    assert storm[:, 0].mean() > 2.5 * usual[:, 0].mean() > 0
    assert storm[:, 0].min() > 0


def test_a_tree_rests_in_a_calm_and_keeps_its_bounds_in_a_storm():
    for part in make("tree", settings={"size": 128, "triangles": 1500}).parts:
        calm, usual, storm = (
            vertices(part, wind=SceneWind(strength=each), time=2)[0][0] for each in (0, 1, 3)
        )
        assert np.abs(calm - part.mesh.positions).max() < 1e-4
        assert np.abs(storm - calm).mean() > 1.5 * np.abs(usual - calm).mean()
        low, high = swaying_bounds([part])
        assert (storm >= low - 1e-4).all() and (storm <= high + 1e-4).all()


@pytest.mark.parametrize("apart", [(12, 0), (0, 12), (12, 12), (24, 0), (0, 24), (36, 0)])
def test_plants_a_whole_map_apart_do_not_sway_in_step(apart):
    at = np.random.default_rng(3).uniform(-60, 60, (2000, 3)) * (1, 0, 1)
    part = blowing(straight(segments=1), flutter=0)
    here, there = (
        vertices(part, poses=geometry.poses(at=each), time=3)[0][:, -1, 0] - each[:, 0]
        for each in (at, at + np.insert(apart, 1, 0))
    )
    assert np.corrcoef(here, there)[0, 1] < 0.3


def whiteness(asset, cover, **view):
    """The share of it that is snow, seen from a little above."""
    asset = asset.replace(weather=Weather(cover=cover))
    pixels = picture(asset, elevation=40, mode="unlit", backdrop=False, **view)
    red, _, blue, _ = pixels[pixels[..., 3] > 0.99].T
    return np.mean((blue > 0.8) & (blue > red))


@pytest.mark.parametrize(
    ("recipe", "style"),
    [("rock", "stylised"), ("rock", "lowpoly"), ("log", "lowpoly"), ("fern", "lowpoly")],
)
def test_the_weather_spreads_and_clears_a_winter_recipes_snow(recipe, style):
    asset = make(recipe, settings={"season": "winter", "style": style, "size": 256})
    cleared, thawing, tuned, full = (whiteness(asset, cover) for cover in (-1, -0.5, 0, 1))
    assert cleared == 0 and thawing <= tuned and 0.1 < tuned < full - 0.03


def test_the_weather_leaves_a_rocks_moss_alone():
    rock = make("rock", settings={"size": 256})
    assert np.array_equal(*(picture(rock.replace(weather=Weather(cover=c))) for c in (-1, 1)))


def test_faceted_snow_stays_on_a_leaf_that_the_wind_tilts():
    leaf = geometry.sway_by_height(geometry.transform(sheet(1), geometry.poses(at=(0, 0.5, 0))))
    snow = Snow(amount=0.12, direction=(0, 0, 1), patchiness=0, softness=0.01, faceted=True)
    material = Material(Foliage(tint="#000000", root_blend=0), wind=Wind(lean=0.8), layers=[snow])
    asset = Asset(Part(leaf, material), wind=SceneWind(direction=90, strength=2))
    assert whiteness(asset, 0, azimuth=0) > 0.95
