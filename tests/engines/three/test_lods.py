"""A model changes level by its size on screen."""

import numpy as np
import pytest

from assetgen import Asset
from tests.bundle.samples import kit

pytestmark = pytest.mark.slow

FIND = 'const lod = bundle.getObjectByProperty("isLOD", true);'


@pytest.fixture(scope="module")
def oak(pair):
    return pair("tree", {"size": 128})


@pytest.mark.parametrize("size", [(200, 150), (200, 900)], ids=str)
def test_an_oak_changes_level_where_the_preview_does(oak, size):
    from assetgen.renderer.view import Camera

    script = f"""{FIND} shoot();
        const away = camera.position.distanceTo(lod.position);
        return [lod.getCurrentLevel(), lod.levels.slice(1).map((each) => away / each.distance)];
    """
    _, zooms = oak.run(script, size=size)
    assert len(zooms) == len(oak.asset.lods) > 0
    alone = [Asset(*parts) for parts in (oak.asset.parts, *oak.asset.lods)]
    for finer, zoom in enumerate(zooms):
        for level, near in ((finer, 1.03 * zoom), (finer + 1, 0.97 * zoom)):
            view = {"size": size, "camera": Camera(zoom=near)}
            assert oak.run(script, **view)[0] == level
            chosen = oak.preview(**view)
            matches = [np.array_equal(chosen, oak.preview(each, **view)) for each in alone]
            assert np.flatnonzero(matches).tolist() == [level]


def test_the_lens_and_the_scale_count_and_an_edited_distance_stays(pair):
    script = f"""{FIND}
        camera.position.copy(lod.position).z += 20, camera.lookAt(lod.position);
        const level = (through = camera, of = lod) => (shoot(through), of.getCurrentLevel());
        const lens = (to) => (Object.assign(camera, to).updateProjectionMatrix(), level());
        const flat = (half) => new THREE.OrthographicCamera(-half, half, half, -half);
        const seen = [lens({{ fov: 90 }}), lens({{ fov: 10 }}), lens({{ fov: 90, zoom: 12 }})];
        seen.push(lens({{ zoom: 1 }}), level(flat(1)), level(flat(20)));
        lod.scale.setScalar(12), seen.push(level()), lod.scale.setScalar(1);
        lod.levels[2].distance = 1000, seen.push(level());
        const twin = lod.clone();
        scene.add(twin), seen.push(level(camera, twin));
        lens({{ fov: 10 }}), seen.push(twin.getCurrentLevel());
        return seen;
    """
    assert pair(kit()).run(script) == [2, 0, 0, 2, 0, 2, 0, 1, 1, 0]


def test_one_level_is_drawn_at_a_time(pair):
    both = pair(kit())
    script = f"""{FIND} shoot();
        return lod.levels.map(({{ distance }}) => {{
            camera.position.copy(lod.position).z += 1.1 * distance || 5;
            camera.lookAt(lod.position), shoot();
            return renderer.info.render.triangles;
        }})"""
    levels = (both.asset.parts, *both.asset.lods)
    assert both.run(script) == [sum(len(p.mesh.triangles) for p in parts) for parts in levels]


def test_levels_share_their_images(oak):
    script = f"""
        const decode = createImageBitmap, sizes = [];
        createImageBitmap = (blob, options) => (sizes.push(blob.size), decode(blob, options));
        const other = new World(renderer);
        await other.load({oak.browser.url(oak.folder)!r});
        createImageBitmap = decode;
        other.dispose();
        return sizes;
    """
    decoded = oak.run(script)
    assert len(decoded) == len(set(decoded)) >= 3
    oak.run("shoot()")
    fetched = [url for url in oak.browser.requests if url.endswith(".png")]
    assert len(set(fetched)) == len(fetched) < len(decoded)
