"""What a game does with a bundle: physics, its own instancing, weather and darkness."""

import numpy as np
import pytest

import assetgen as ag
from assetgen import geometry
from tests.engines.three.pair import colour_gap, overlap, picture

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def card(pair):
    return pair("grass_card", {"size": 128, "wind.bend_strength": 1})


@pytest.fixture(scope="module")
def field(pair):
    return pair("grass_field", {"count": 2000, "width": 2})


def test_colliders_are_handed_over_where_their_copies_stand(pair):
    crate = ag.Part(geometry.box(1, 2, 1))
    land = geometry.Land(ag.Random(1), lambda x, z: 0.1 * x, reach=20, segments=4)
    ground, model = land.painted("#446622"), ag.Asset(crate, collider=geometry.collider_of(crate))
    crates = land.stand("crates", model, (10, 0, 2, 30), (-5, 3, 1, 90))
    script = """
        const twin = bundle.clone();
        twin.position.y = 100;
        const near = await twin.colliders({ near: new THREE.Vector3(-4, 100, 3), within: 3 });
        return [await twin.colliders(), near].map((found) => found.map(({ id, geometry, matrix }) =>
          [id, geometry.index.count / 3, matrix.transpose().elements]));
    """
    (floor, *copies), near = pair(ag.Asset(*ground.parts, crates, collider=ground.collider)).run(
        script
    )
    assert [each[1] for each in (floor, *copies)] == [32, 12, 12]
    wanted = geometry.poses(at=(0, 100, 0)) @ crates.instances.matrices()
    np.testing.assert_allclose([each[2] for each in copies], wanted.reshape(2, 16), atol=1e-4)
    assert near == [floor, copies[1]]


@pytest.mark.parametrize(
    "many",
    [
        "new THREE.InstancedMesh(geometry, material.clone(), 1)",
        """new THREE.BatchedMesh(1, 999, 999, material);
           many.addInstance(many.addGeometry(geometry))""",
    ],
    ids=["instanced", "batched"],
)
def test_a_mesh_and_its_material_sway_and_cast_shadows_in_threes_instancing(card, many):
    script = f"""
        const sheet = new THREE.PlaneGeometry(4, 4);
        const floor = new THREE.Mesh(sheet, new THREE.MeshLambertMaterial());
        floor.rotateX(-Math.PI / 2).receiveShadow = true;
        const pose = new THREE.Matrix4().makeRotationY(2).setPosition(0.1, 0, 0.2);
        const [{{ geometry, material }}] = bundle.getObjectsByProperty("isMesh", true);
        const many = {many};
        many.setMatrixAt(0, pose);
        many.castShadow = many.receiveShadow = true;
        bundle.applyMatrix4(pose);
        scene.add(floor);
        const alone = shoot();
        scene.remove(bundle).add(many);
        shoot();
        const among = shoot();
        world.update(3);
        return [alone, among, shoot()];
    """
    alone, among, later = map(picture, card.run(script, mode="shaded"))
    assert colour_gap(alone, among) < 0.05 < 1 < colour_gap(alone, later)


def test_the_wind_changes_with_no_jump_and_then_loops(card):
    script = """
        bundle.position.x += 300, camera.position.x += 300;
        const at = (time) => (world.update(time), shoot());
        const before = at(600);
        Object.assign(world.wind, { speed: 4.3, direction: 140, strength: 1.5 });
        return [before, at(600.001), at(630), at(630 + 3600)];
    """
    before, changed, settled, looped = map(picture, card.run(script))
    assert overlap(before, changed) > 0.95
    assert overlap(before, settled) < 0.7
    assert overlap(settled, looped) > 0.99


def test_foliage_is_black_in_a_sealed_box_and_glows_when_backlit(field):
    script = """
        const unseen = new THREE.MeshBasicMaterial({ colorWrite: false, depthWrite: false });
        const box = new THREE.Mesh(new THREE.BoxGeometry(9, 0.1, 9), unseen);
        box.position.y = 1;
        box.castShadow = true;
        scene.add(box);
        const shaded = shoot();
        scene.traverse((each) => each.isLight && each !== sun && (each.intensity = 0));
        const sealed = shoot();
        scene.remove(box);
        sun.position.y *= -1;
        bundle.traverse((each) => each.parent.isField || (each.castShadow = false));
        return [shaded, sealed, shoot()];
    """
    shots = map(picture, field.run(script, mode="shaded"))
    shaded, sealed, backlit = (np.percentile(each[each[..., 3] > 250, 1], 95) for each in shots)
    assert shaded > 90 and backlit > 60
    assert sealed < 2


@pytest.mark.parametrize(
    ("recipe", "settings"), [("rock", {"size": 256}), ("grass_field", {"count": 50})]
)
def test_the_last_lod_ends(pair, recipe, settings):
    script = """
        camera.far = 1e6, camera.updateProjectionMatrix();
        renderer.shadowMap.enabled = false;
        return [20, 5000].map((away) => {
          camera.position.set(0, 0, away), camera.lookAt(0, 0, 0);
          shoot();
          return renderer.info.render.triangles;
        });
    """
    near, far = pair(recipe, settings).run(script)
    assert near > 10 and far == (2 if recipe == "grass_field" else 0)


def test_snow_settles_over_the_scene_and_the_preview_agrees(pair):
    worn = ag.Material(ag.Plain(tint="#406020"), layers=[ag.Snow(amount=0)])
    bare = ag.Asset(ag.Part(geometry.box(2, 0.1, 2), worn))
    script = """
        world.weather.cover = 1;
        return [1.701, 20].map((time) => (world.update(time), shoot()));
    """
    both = pair(bare)
    begun, settled = map(picture, both.run(script))
    assert colour_gap(begun, both.preview()) < 3
    assert colour_gap(settled, both.preview()) > 100
    snowy = pair(bare.replace(weather=ag.Weather(cover=1)))
    assert colour_gap(settled, snowy.preview()) < 3


def test_a_release_of_three_that_is_too_old_is_refused(card):
    script = """
        const source = (await (await fetch("/module/assetgen.js")).text())
          .replaceAll('"./', `"${location.origin}/module/`)
          .replace(", REVISION", "") + 'const REVISION = "168";';
        const blob = new Blob([source], { type: "text/javascript" });
        const older = await import(URL.createObjectURL(blob));
        try { new older.World(renderer); } catch (error) { return error.message; }
    """
    assert "needs three.js r169 or later, and this is r168" in card.run(script)
