"""The pond, and the calls that compose it."""

from dataclasses import replace

import numpy as np
import pytest

import assetgen as ag
from assetgen import AssetgenError, Grid, Random, Shot, geometry
from assetgen.authoring.folders import STOCK

pytestmark = pytest.mark.slow

SMALL = {"size": 256, "blades": 4000}


@pytest.fixture(scope="module")
def pond():
    return ag.make("pond", settings=SMALL)


def named(asset):
    return {scatter.name: scatter for scatter in asset.scatters}


def roots(asset, name):
    return named(asset)[name].instances.records["position"]


def mean_colour(asset, name):
    return named(asset)[name].levels[0][0].material.texture.pixels[..., :3].mean(axis=(0, 1))


def test_the_recipe_stays_short():
    assert len((STOCK / "pond.py").read_text().splitlines()) <= 70


def test_everything_stands_where_it_belongs(pond):
    grass = roots(pond, "grass")
    assert len(grass) == SMALL["blades"]
    assert grass[:, 1].min() > 0
    assert roots(pond, "rocks")[:, 1].max() < 0
    assert np.abs(roots(pond, "reeds")[:, 1]).max() < 0.35
    assert np.abs(roots(pond, "woods_tree_1")[:, ::2]).max(axis=1).min() >= 48


def test_the_blockout_has_the_same_layout_in_the_grid(pond):
    blocked = ag.make("pond", settings=SMALL | {"blockout": True})
    assert all(isinstance(material.surface, Grid) for material in blocked.materials)
    assert named(pond).keys() - named(blocked).keys() == {"grass"}
    for name in named(blocked):
        np.testing.assert_array_equal(roots(blocked, name), roots(pond, name))
    np.testing.assert_array_equal(blocked.parts[0].mesh.positions, pond.parts[0].mesh.positions)
    assert blocked.shot == pond.shot


def test_the_season_reaches_the_plants_and_moves_none(pond):
    autumn = ag.make("pond", settings=SMALL | {"season": "autumn"})
    for name in ("willow", "oaks", "birches", "bushes", "reeds", "grass"):
        (red, green, _), (late_red, late_green, _) = (mean_colour(a, name) for a in (pond, autumn))
        assert late_red / late_green > red / green + 0.1, name
        np.testing.assert_array_equal(roots(autumn, name), roots(pond, name))


def test_the_preview_is_from_the_shot_with_no_bare_backdrop_below_the_skyline(pond, gl):
    from assetgen.preview.layouts import layout_for
    from assetgen.preview.pictures import still
    from assetgen.renderer.scene import Scene
    from assetgen.renderer.view import View

    layout, view = layout_for(pond), View((160, 90), supersample=False, backdrop=False)
    np.testing.assert_allclose(
        Scene(layout, view).uniforms()["u_camera_pose"][:3, 3], pond.shot.eye
    )
    assert still(replace(layout, scatters=()), view)[32:, :, 3].min() == 255


def test_a_shot_is_kept_in_the_bundle(tmp_path):
    shot = Shot((1, 2, 3), np.zeros(3), 50, sun=(10, 20), walk=(4, 5))

    @ag.recipe
    def cube() -> ag.Asset:
        return ag.Asset(ag.Part(geometry.box(1, 1, 1)), shot=shot)

    assert ag.load_bundle(ag.build(cube, out=tmp_path, preview=False).folder).shot == shot


@pytest.mark.parametrize(
    "fault", [{"eye": (0, 0, 0)}, {"eye": (1, np.nan, 1)}, {"field_of_view": 180}, {"sun": (0, 0)}]
)
def test_an_impossible_shot_is_refused(fault):
    with pytest.raises(AssetgenError, match="shot"):
        Shot(**{"eye": (1, 1, 1), "target": (0, 0, 0)} | fault)


def test_land_grows_and_stands_things_on_its_surface():
    land = geometry.Land(Random(), lambda x, z: 0.1 * x, reach=50, segments=32)
    blade = ag.maker(Random(), season="winter")("grass_strand", segments=1)
    grown = land.grow("east", blade, 300, lambda x, y, z: (x > 2) * (np.hypot(x, z) < 9))
    x, y, z = grown.instances.records["position"].T
    assert (len(x), x.min() > 2, np.hypot(x, z).max() < 9) == (300, True, True)
    np.testing.assert_allclose(y, 0.1 * x, atol=1e-4)
    stood = land.stand("one", blade, (5, 1, 2, 90)).instances.matrices()
    np.testing.assert_allclose(stood, geometry.poses(at=(5, 0.5, 1), scale=2, turn=90), atol=1e-3)
    with pytest.raises(AssetgenError, match="Nothing can grow"):
        land.grow("nowhere", blade, 5, lambda x, y, z: x > 99)


def test_a_maker_refuses_a_setting_that_the_recipe_lacks():
    with pytest.raises(AssetgenError, match="species"):
        ag.maker(Random())("grass_strand", species="oak")


def test_software_gl_spares_a_planted_scene_its_loop(pond, gl):
    from assetgen.preview.pictures import bundle_previews
    from assetgen.renderer.view import View

    few = pond.replace(parts=pond.parts[:1], scatters=[named(pond)["grass"]])
    assert ("preview.webp" in bundle_previews(few, View((32, 18)))) != gl.software
