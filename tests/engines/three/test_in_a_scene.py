"""What three.js adds: its lights, shadows, fog and instancing."""

import numpy as np
import pytest

from assetgen import Asset, make
from tests.engines.three.pair import colour_gap, overlap, picture
from tests.engines.three.scenes import pond, pond_with_plants

pytestmark = pytest.mark.slow

# The plant draws nothing, so the floor shows only its shadow.
SHADOWS = """
    const floor = new THREE.Mesh(new THREE.PlaneGeometry(9, 9), new THREE.MeshLambertMaterial());
    floor.rotateX(-Math.PI / 2).receiveShadow = true;
    scene.add(floor);
    const materials = bundle.getObjectsByProperty("isMesh", true).map((each) => each.material);
    for (const each of materials) each.colorWrite = each.depthWrite = false;
    camera.position.set(0.3, 3, -0.29);
    camera.lookAt(0.3, 0, -0.3);
    if (POINT) {
      const lamp = new THREE.PointLight(0xffffff, 30);
      lamp.position.set(-1, 1.5, 1);
      lamp.castShadow = true;
      sun.intensity = 0;
      scene.add(lamp);
    }
    const shots = [1, 2.3].map((time) => (world.update(time), shoot()));
    for (const each of materials) each.controls.u_foliage_alpha_clip.value = 0;
    shots.push(shoot());
    bundle.visible = false;
    return [...shots, shoot()];
"""


@pytest.fixture(scope="module")
def card(pair):
    return pair("grass_card", {"size": 256, "wind.bend_strength": 1})


@pytest.mark.parametrize("point", ["false", "true"])
def test_shadows_sway_and_are_cut_out(card, point):
    *shots, bare = map(picture, card.run(SHADOWS.replace("POINT", point), mode="shaded"))
    early, late, uncut = (each[..., 1] < bare[..., 1] - 25 for each in shots)
    assert late.sum() > 500
    assert (early & late).sum() < 0.85 * (early | late).sum()
    assert uncut.sum() > 1.2 * late.sum()


def test_a_fields_shadows_sway(pair):
    field = pair(Asset(*make("grass_field", settings={"count": 100, "width": 1}).scatters))
    early, late, _, bare = map(picture, field.run(SHADOWS.replace("POINT", "false"), mode="shaded"))
    early, late = (each[..., 1] < bare[..., 1] - 25 for each in (early, late))
    assert late.sum() > 500
    assert (early & late).sum() < 0.85 * (early | late).sum()


@pytest.mark.parametrize("name", ["card", "pond"])
def test_lights_fog_and_environment_are_threes(pair, card, name):
    script = """
        const shots = [shoot()];
        scene.traverse((each) => each.isLight && (each.intensity = 0));
        world.sky.horizon.set(0), world.sky.zenith.set(0);
        shots.push(shoot());
        const red = new Uint8Array(64 * 32 * 4).map((_, i) => (i % 4 % 3 ? 0 : 255));
        scene.environment = new THREE.DataTexture(red, 64, 32);
        scene.environment.mapping = THREE.EquirectangularReflectionMapping;
        scene.environment.needsUpdate = true;
        shots.push(shoot());
        scene.fog = new THREE.Fog(0x0000ff, 0, 0.01);
        return [...shots, shoot()];
    """
    shots = [*map(picture, (card if name == "card" else pair(pond())).run(script, mode="shaded"))]
    solid = shots[1][..., 3] > 250
    lit, dark, red, fogged = (np.median(each[solid, :3], axis=0) for each in shots)
    assert lit[1] > 60
    assert dark.max() < 2
    assert red[0] > 30 > red[1:].max()
    assert fogged == pytest.approx([0, 0, 255], abs=2)


def test_cut_outs_work_without_antialiasing(card):
    drawn = card.three(renderer={"antialias": False}, size=(800, 600))
    assert overlap(drawn, card.preview(size=(800, 600))) > 0.88


def test_clones_and_instances_bend_alike(card):
    script = """
        const pose = new THREE.Matrix4().makeRotationY(2).setPosition(0.1, 0, 0.2);
        const twin = bundle.clone(), [shape] = twin.getObjectsByProperty("isMesh", true);
        const many = new THREE.InstancedMesh(shape.geometry, shape.material, 1);
        twin.applyMatrix4(pose);
        many.setMatrixAt(0, pose);
        const first = shoot();
        scene.remove(bundle).add(twin);
        const second = shoot();
        scene.remove(twin).add(many);
        return [shape.customDepthMaterial.isMeshDepthMaterial, first, second, shoot()];
    """
    keeps_shadows, *shots = card.run(script)
    first, twin, instance = map(picture, shots)
    assert keeps_shadows
    assert overlap(twin, instance) > 0.99
    assert overlap(twin, first) < 0.8


def test_a_moved_clone_of_a_field_draws_the_same(pair):
    still = {"wind.bend_strength": 0, "wind.flutter": 0}
    field = pair("grass_field", {"count": 3000, "width": 4} | still)
    moved = "const twin = bundle.clone(); twin.position.x += 50; camera.position.x += 50"
    drawn = field.three(f"{moved}; scene.remove(bundle).add(twin)")
    assert colour_gap(drawn, field.three()) < 1


def test_a_large_field_takes_few_calls_and_a_share_of_its_triangles(pair):
    field = pair("grass_field", {"count": 300_000, "width": 60})
    (scatter,) = field.asset.scatters
    script = "const shot = shoot(); return [shot, { ...renderer.info.render }]"
    shot, drawn = field.run(script)
    assert drawn["calls"] <= 1 + len(scatter.levels)
    assert drawn["triangles"] < 0.1 * 300_000 * len(scatter.levels[0][0].mesh.triangles)
    assert colour_gap(picture(shot), field.preview()) < 5


def test_the_scene_is_drawn_once_more_however_much_water_there_is(pair):
    script = """
        scene.add(bundle.clone(), bundle.clone());
        const { frame } = renderer.info.render;
        renderer.render(scene, camera);
        return renderer.info.render.frame - frame;
    """
    assert pair(pond()).run(script) == 2


def test_water_draws_the_same_into_part_of_the_canvas(pair):
    both = pair(pond())
    part = both.three("renderer.setSize(500, 400); renderer.setViewport(100, 100, 400, 300)")
    assert colour_gap(part[:300, 100:], both.three()) < 0.5


def test_an_orthographic_view_is_like_a_long_lens(pair):
    script = """
        camera.translateZ(400);
        const lens = new THREE.PerspectiveCamera(1, 4 / 3, 300, 500);
        const half = camera.position.length() * Math.tan(Math.PI / 360);
        const flat = new THREE.OrthographicCamera(-half / 0.75, half / 0.75, half, -half, 300, 500);
        return [lens, flat].map((each) => {
          each.position.copy(camera.position), each.lookAt(0, 0, 0);
          return shoot(each);
        });
    """
    assert colour_gap(*map(picture, pair(pond_with_plants()).run(script))) < 6


def test_the_users_wind_outranks_a_bundles(card):
    script = f"""
        world.wind.speed = 7;
        await world.load({card.browser.url(card.folder)!r});
        return [world.wind.speed, world.wind.scale];
    """
    assert card.run(script) == [7, card.asset.wind.scale]


def test_a_walker_leaves_a_trail_behind_it(card):
    script = """
        const walker = new THREE.Object3D();
        world.addInteractor(walker);
        for (let step = 0; step <= 40; step++) {
          walker.position.set(0.2, 0, step / 8 - 1), world.update(1 + step * 0.7 / 40);
        }
        return shoot();
    """
    assert overlap(picture(card.run(script)), card.three()) < 0.8


def test_mistakes_are_named(card):
    script = """
        const mistakes = [
          () => new World(),
          () => world.update(),
          () => world.addInteractor({ x: 0 }),
          () => Array.from({ length: 33 }, () => world.addInteractor(bundle)),
        ];
        return mistakes.map((each) => { try { each() } catch (error) { return error.message } });
    """
    words = ["WebGLRenderer", "seconds", "Object3D", "32 interactors"]
    assert all(word in message for word, message in zip(words, card.run(script), strict=True))
    with pytest.raises(AssertionError, match="--engine three"):
        card.run("await world.load('/module')")
