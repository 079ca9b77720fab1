"""Grass that is not stored, from the layer to what the real vertex shader makes of it."""

import numpy as np
import pytest
from scipy.spatial import KDTree

import assetgen
from assetgen import Asset, AssetgenError, Part, engines, geometry
from assetgen.asset.bounds import chunk_bounds
from assetgen.bundle.storage.store import store
from assetgen.commands.apply import applicable
from assetgen.effects.push.effect import Interactor
from assetgen.renderer.layout import Layout, Placement
from assetgen.renderer.view import View
from tests.bundle.samples import packed
from tests.nature.meadows import BLADE, ground, grown, hillside
from tests.shader import steady, vertices

pytestmark = pytest.mark.slow

STRAND_VERTICES = 7
# The copies come nearest first, and so many reach 4 m on every lattice.
NEAREST = 80


def blades(scatter, eye, turn=0, scale=1, gust=0.0, pushed_at=None):
    """(n, 7, 3) in the level: the blades near the eye. The level is turned and scaled."""
    from assetgen.renderer.scene import Scene

    (patch,), tints = scatter.levels[0], scatter.instances.tints(slice(NEAREST))
    mesh = geometry.transform(patch.mesh, geometry.poses(turn=np.zeros(NEAREST)))
    tints = tints.repeat(len(patch.mesh.positions), axis=0)
    part = patch.replace(mesh=mesh.replace(attributes={**mesh.attributes, "tint": tints}))

    # The camera is where it is, so the level moves instead.
    layout = Layout([Placement(part, geometry.poses())], part.mesh.positions)
    camera = Scene(layout, View()).uniforms()["u_camera_pose"][:3, 3]
    (level,) = geometry.poses(turn=turn, scale=scale).astype(float)
    level[:3, 3] = camera - level[:3, :3] @ eye
    poses = level @ scatter.instances.matrices(slice(1))
    pushers = [Interactor(tuple(level[:3] @ (*pushed_at, 1)), 0.8)] if pushed_at else []
    wind = assetgen.SceneWind(strength=gust)
    (world,), _ = vertices(
        part, poses=poses, wind=wind, wind_map=steady(1), interactors=tuple(pushers)
    )
    found = ((world - level[:3, 3]) @ np.linalg.inv(level[:3, :3]).T).reshape(
        -1, STRAND_VERTICES, 3
    )
    return found[np.ptp(found, axis=1).max(axis=1) > 1e-4]


def roots_of(found):
    return found[:, :2].mean(axis=1)


def round_about(found, x, z, radius=2.0):
    return found[np.hypot(*(roots_of(found)[:, ::2] - (x, z)).T) < radius]


@pytest.fixture(scope="module")
def grass():
    (scatter,) = grown(ground(), tilt=20)
    return scatter


@pytest.mark.parametrize(("turn", "scale"), [(0, 1), (70, 1.5)])
def test_blades_stay_put_as_the_camera_and_the_level_move(gl, grass, turn, scale):
    before = round_about(blades(grass, (4, 5, 3)), 4.5, 3)
    after = blades(grass, (5.37, 5.3, 2.21), turn, scale)
    _, same = KDTree(roots_of(after)).query(roots_of(before))
    assert len(before) > 1000
    assert np.abs(after[same] - before).max() < 2e-3


def test_blades_stand_on_the_ground_as_densely_as_asked_and_inside_the_bounds(gl, grass):
    found = round_about(blades(grass, (-6, 3, 7)), -6, 7, 3)
    x, y, z = roots_of(found).T
    assert np.abs(y - hillside(x, z)).max() < 2e-3
    assert len(found) / (np.pi * 9) == pytest.approx(100, rel=0.04)
    assert np.median(np.ptp(found[..., 1], axis=1)) == pytest.approx(0.36, rel=0.25)
    ((low, high),) = chunk_bounds(grass)
    assert (low < (-20, -3, -20)).all() and (high > (20, 9.5, 20)).all()


def test_neighbours_are_alike_and_no_pattern_repeats_with_the_patch(gl, grass):
    found = round_about(blades(grass, (0, 4, 0)), 0, 0, 4)
    places, heights = roots_of(found)[:, ::2], np.ptp(found[..., 1], axis=1)
    tree = KDTree(places)
    assert np.corrcoef(heights, heights[tree.query(places, 2)[1][:, 1]])[0, 1] > 0.4
    patch = 16 * (341 / 256 / 100) ** 0.5
    for step in ((patch, 0), (0, patch)):
        assert (tree.query(places + step)[0] < 2e-3).mean() < 0.01


def test_wind_and_push_bend_blades_where_they_stand(gl, grass):
    eye = (4, 5, 3)
    still, blown = blades(grass, eye), blades(grass, eye, gust=1.0)
    assert np.abs(roots_of(blown) - roots_of(still)).max() < 2e-3
    assert (blown - still)[:, -1, 0].mean() > 0.05
    pushed = blades(grass, eye, pushed_at=(5, hillside(5, 3), 3))
    moved = np.linalg.norm((pushed - still)[:, -1], axis=1)
    away = np.hypot(*(roots_of(still)[:, ::2] - (5, 3)).T)
    assert np.median(moved[away < 0.6]) > 0.05 and moved[away > 2].max() < 1e-3


def test_nothing_grows_against_the_rules_or_beyond_the_ground(gl):
    (scatter,) = grown(
        ground(6, at=(300, 0, -200)), where=lambda x, y, z: (x < 300) + 0.4 * (x > 301)
    )
    x, _, z = roots_of(blades(scatter, (300.5, 4, -200))).T
    assert x.min() > 297 and x.max() < 303 and np.abs(z + 200).max() < 3
    assert not ((x > 300) & (x < 301)).any()
    full, thin = ((np.abs(x - middle) < 0.75).sum() for middle in (299, 302))
    assert thin / full == pytest.approx(0.4, abs=0.06)


def test_ground_under_ground_gets_stored_copies_and_no_blade_hangs_between(gl):
    def flat(x, z):
        return 0 * x

    top = ground(4, at=(0, 3, 0), name="ground_island", shape=flat)
    under = top.mesh.replace(
        positions=top.mesh.positions - (0, 0.3, 0),
        triangles=top.mesh.triangles[:, ::-1],
        normals=-top.mesh.normals,
    )
    placed, stored = grown(ground(12, shape=flat), top, Part(under, name="ground_underside"))
    x, y, z = stored.instances.records["position"].T
    assert np.abs(y).max() < 0.1 and np.abs([x, z]).max() < 2.3
    assert len(y) == pytest.approx(1600, rel=0.15)
    x, y, z = roots_of(blades(placed, (2, 2, 0))).T
    assert (y > 1).any() and (y < 1).any()
    assert np.abs(y - 3 * (np.maximum(np.abs(x), np.abs(z)) < 2)).max() < 2e-3


def test_a_square_kilometre_for_every_engine_is_under_ten_megabytes(tmp_path):
    def hills(x, z):
        return np.random.default_rng(1).uniform(0, 5, x.shape) + 30 * np.sin(x / 90)

    asset = Asset(*grown(ground(1000, shape=hills), patches=30, patch_cover=0.9))
    files = packed(asset, "km")
    engines.equip(files, engines.names())
    store(tmp_path / "km", files, False)
    assert sum(file.stat().st_size for file in tmp_path.rglob("*") if file.is_file()) < 10e6
    assert assetgen.check(tmp_path / "km").ok
    (material,) = assetgen.load_bundle(tmp_path / "km").materials
    assert material.surface == asset.materials[0].surface
    assert np.array_equal(material.maps["land"].pixels, asset.materials[0].maps["land"].pixels)


def test_dress_takes_it_as_a_setting_and_apply_refuses_it(tmp_path):
    rules = tmp_path / "lawn.toml"
    rules.write_text(f'[[layer]]\nname = "grass"\nplants = "{BLADE}"\ndensity = 500\n')
    store(tmp_path / "level", packed(Asset(ground(20)), "level"), False)
    options = {"settings": {"grass.stored": "false"}, "out": tmp_path, "preview": False}
    (scatter,) = assetgen.load_bundle(
        assetgen.dress(tmp_path / "level", rules, **options).folder
    ).scatters
    assert len(scatter.instances) == 1120
    assert scatter.levels[0][0].material.surface.density == 500
    with pytest.raises(AssetgenError, match="Use dress"):
        applicable("meadow")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"rows": 2}, "rows is only for stored plants"),
        ({"density": None, "count": 9}, "count is only for stored plants"),
        ({"plants": "fern(size=64)"}, "needs one textured blade"),
        ({"plants": f"{BLADE}, fern"}, "takes one plant"),
        ({"min_height": 100}, "Nothing can grow"),
    ],
)
def test_what_it_cannot_do_is_refused(keys, message):
    with pytest.raises(AssetgenError, match=message):
        grown(ground(4), **keys)
