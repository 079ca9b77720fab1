"""`addLight` lights a scene as the preview is lit."""

import pytest

from tests.engines.lit import CLOSE, FAR_GROUND, NEAR_GROUND, gap, in_three, previewed, yard

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def dusk(pair):
    return pair(yard("dusk", exposure=0.3))


@pytest.mark.parametrize("preset", ["noon", "dusk", "mist", "night"])
def test_sky_and_ground_are_as_in_the_preview(pair, preset):
    both = pair(yard(preset, exposure=0.3))
    drawn, expected = in_three(both), previewed(both)
    wrong = previewed(both, asset=yard("morning", mist=0.3))
    for region, close in CLOSE:
        assert gap(drawn, expected, region) < close < gap(drawn, wrong, region)


def test_a_users_own_material_gets_the_same_haze(dusk):
    script = """
        const paint = new THREE.MeshLambertMaterial({ color: "#909080" });
        for (const mesh of bundle.getObjectsByProperty("isMesh", true)) mesh.material = paint
    """
    assert gap(in_three(dusk, script), previewed(dusk), FAR_GROUND) < 8


def test_a_users_own_fog_takes_the_place_of_the_haze(dusk):
    drawn = in_three(dusk, after='scene.fog = new THREE.FogExp2("#00ff00", 9)')
    assert drawn[NEAR_GROUND].mean(axis=(0, 1)) == pytest.approx((0, 255, 0), abs=2)


def test_a_far_tower_casts_a_shadow_and_a_near_wall_a_sharp_one(pair):
    both, view = pair(yard("noon", sun_azimuth=120, sun_elevation=20)), {"size": (480, 272)}
    reach = "light.shadowDistance = 150"
    lit = in_three(both, after="light.sun.castShadow = false", **view)
    shade = (lit - in_three(both, after=reach, **view))[..., 1]
    # Rows 144 to 152 are 70 to 140 m away.
    assert (shade[144:152] > 10).sum() > 50
    near = shade[190:] / shade[190:].max()
    assert (near > 0.8).sum() > 2 * ((near > 0.2) & (near <= 0.8)).sum() > 0


def test_dispose_puts_back_what_the_scene_had(dusk):
    script = """
        const { addLight } = await import("/module/light.js");
        const fog = (scene.fog = new THREE.Fog("red", 1, 50));
        const before = shoot()[0];
        const light = await addLight(world, scene, bundle);
        const lit = shoot()[0];
        light.dispose();
        return [lit === before, shoot()[0] === before, scene.fog === fog];
    """
    assert dusk.run(script, size=(64, 36), mode="shaded") == [False, True, True]
