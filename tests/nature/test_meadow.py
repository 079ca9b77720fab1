"""Grass that is not stored, from the layer to what the real vertex shader makes of it."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial import KDTree

import assetgen
from assetgen import Asset, AssetgenError, Part, Random, Shot, engines, geometry
from assetgen.asset.bounds import chunk_bounds
from assetgen.bundle.storage.store import store
from assetgen.commands.apply import applicable
from assetgen.effects.push.effect import Interactor
from assetgen.effects.weather.effect import Weather
from assetgen.preview.layouts import layout_for
from assetgen.renderer.layout import Placement
from assetgen.renderer.view import View
from tests.bundle.samples import packed
from tests.nature.meadows import BLADE, ground, grown, hillside
from tests.shader import picture, steady

pytestmark = pytest.mark.slow

LAWN = {"plants": BLADE, "density": 100}


def blades(scatter, eye, ahead=(0, -1, -0.01), lens=120, turn=0, scale=1, gust=0, pushed_at=None):
    """(n, vertices, 3) in the level: the blades that are drawn. The level is turned and scaled."""
    (patch,), tints = scatter.levels[0], scatter.instances.tints()
    mesh = geometry.transform(patch.mesh, geometry.poses(turn=np.zeros(len(tints))))
    tints = tints.repeat(len(patch.mesh.positions), axis=0)
    part = patch.replace(mesh=mesh.replace(attributes={**mesh.attributes, "tint": tints}))
    (level,) = geometry.poses(turn=turn, scale=scale).astype(float)
    shot = Shot(*(tuple(level[:3, :3] @ each) for each in (eye, np.add(eye, ahead))), lens)
    layout = replace(
        layout_for(Asset(ground(1), shot=shot)),
        placements=[Placement(part, level @ scatter.instances.matrices(slice(1)))],
        wind=assetgen.SceneWind(strength=gust),
        wind_map=steady(1),
    )
    pushers = (Interactor(tuple(level[:3] @ (*pushed_at, 1)), 0.8),) if pushed_at else ()
    from assetgen.renderer.readback import moved_vertices

    ((world,),) = moved_vertices(layout, View(interactors=pushers), [0])
    found = world[:, 0] @ np.linalg.inv(level[:3, :3]).T
    found = found.reshape(-1, len(patch.mesh.positions) // 256, 3)
    return found[np.ptp(found, axis=1).max(axis=1) > 1e-4]


def roots_of(found):
    return found[:, :2].mean(axis=1)


def round_about(found, x, z, radius=2.0):
    return found[np.hypot(*(roots_of(found)[:, ::2] - (x, z)).T) < radius]


def flat(x, z):
    return 0 * x


@pytest.fixture(scope="module")
def grass():
    return grown(ground(), tilt=20)[0]


@pytest.fixture(scope="module")
def wide():
    """Too wide for one lattice to cover."""
    return grown(ground(120, shape=flat))


@pytest.mark.parametrize(("turn", "scale"), [(0, 1), (70, 1.5)])
def test_blades_stay_put_as_the_camera_and_the_level_move(gl, grass, turn, scale):
    before = round_about(blades(grass, (4, 5, 3)), 4.5, 3, 1.2)
    after = blades(grass, (5.37, 5.2, 2.71), turn=turn, scale=scale)
    _, same = KDTree(roots_of(after)).query(roots_of(before))
    assert len(before) > 400
    assert np.abs(after[same] - before).max() < 2e-3


def test_blades_stand_on_the_ground_as_densely_as_asked_and_inside_the_bounds(gl, grass):
    found = round_about(blades(grass, (-6, 3.5, 7)), -6, 7, 2.5)
    x, y, z = roots_of(found).T
    assert np.abs(y - hillside(x, z)).max() < 2e-3
    assert len(found) / (np.pi * 2.5**2) == pytest.approx(100, rel=0.04)
    assert np.median(np.ptp(found[..., 1], axis=1)) == pytest.approx(0.36, rel=0.25)
    ((low, high),) = chunk_bounds(grass)
    assert (low < (-20, -3, -20)).all() and (high > (20, 9.5, 20)).all()


def test_neighbours_are_alike_and_no_pattern_repeats_with_the_patch(gl, grass):
    found = round_about(blades(grass, (0, 5, 0)), 0, 0, 3)
    places, heights = roots_of(found)[:, ::2], np.ptp(found[..., 1], axis=1)
    tree = KDTree(places)
    # It is about 0.4, and unrelated heights would give 0. Chance alone moves either by 0.02.
    assert np.corrcoef(heights, heights[tree.query(places, 2)[1][:, 1]])[0, 1] > 0.34
    patch = 16 * grass.levels[0][0].material.surface.spacing
    for step in ((patch, 0), (0, patch)):
        assert (tree.query(places + step)[0] < 2e-3).mean() < 0.01


def test_wind_and_push_bend_blades_where_they_stand(gl, grass):
    eye = (4, 5, 3)
    still, blown = (round_about(blades(grass, eye, gust=each), 4, 3, 4) for each in (0, 1))
    assert np.abs(roots_of(blown) - roots_of(still)).max() < 2e-3
    assert (blown - still)[:, -1, 0].mean() > 0.05
    pushed = round_about(blades(grass, eye, pushed_at=(5, hillside(5, 3), 3)), 4, 3, 4)
    moved = np.linalg.norm((pushed - still)[:, -1], axis=1)
    away = np.hypot(*(roots_of(still)[:, ::2] - (5, 3)).T)
    assert np.median(moved[away < 0.6]) > 0.05 and moved[away > 2].max() < 1e-3


@pytest.mark.parametrize("lens", [30, 75])
def test_turning_the_camera_changes_only_what_is_out_of_sight(gl, wide, lens):
    half = np.arctan(np.tan(np.radians(lens / 2)) * 16 / 9)

    def seen(turn):
        ahead = (np.sin(turn), 0, np.cos(turn))
        found = np.concatenate(
            [roots_of(blades(each, (0, 1, 0), ahead, lens)) for each in wide[:2]]
        )
        return found, np.arctan2(found[:, 0], found[:, 2]), np.hypot(*found[:, ::2].T)

    # The middle of one picture is the edge of the other.
    (first, bearing, away), (second, _, _) = seen(0), seen(0.9 * half)
    shared = first[(np.abs(bearing) < 0.09 * half) & (away > 5)]
    assert len(shared) > 1000 and away.max() > 55
    assert KDTree(second).query(shared)[0].max() < 2e-3
    assert np.abs(bearing[away > 10]).max() < half + 0.2


def test_a_blade_passes_from_the_near_mesh_to_the_far_one_without_a_jump(gl, wide):
    near, far, _ = wide
    before, after = (0, 1, 0), (0, 1, 0.05)
    curved = blades(near, before, (0, 0, -1), 60, gust=1)
    straight = blades(far, after, (0, 0, -1), 60, gust=1)
    gap, same = KDTree(roots_of(straight)).query(roots_of(curved))
    passed = gap < 1e-3
    assert 20 < passed.sum() < 100
    assert np.abs(straight[same[passed]] - curved[passed][:, [0, 1, -1]]).max() < 0.01
    assert (
        KDTree(roots_of(blades(far, before, (0, 0, -1), 60))).query(roots_of(curved))[0].min()
        > 1e-4
    )


def bare_and_grown(level, shot, **keys):
    """Pictures of the level without its far grass and with it."""
    grass = geometry.plant(Random(1), level, [geometry.Layer("grass", stored=False, **LAWN | keys)])
    both = (Asset(*level.parts, *each, shot=shot) for each in (grass[:1], grass))
    return [picture(each, size=(160, 90))[..., :3] for each in both]


@pytest.mark.parametrize("kind", ["plain", "ground effect"])
def test_from_high_up_the_grass_has_the_colour_of_the_ground(gl, kind):
    level = Asset(ground(500, shape=flat))
    if kind != "plain":
        settings = {"width": 500, "height": 10, "basin": 0, "water_level": 0, "size": 128}
        level = assetgen.make("terrain", settings=settings)
    bare, grassy = bare_and_grown(level, Shot((0, 70, 0), (0, 0, -40), 40), density=220)
    gaps = 255 * np.abs(grassy - bare).max(axis=2)
    assert (gaps > 0).mean() > 0.3
    assert gaps.mean() < 3.5 and np.quantile(gaps, 0.99) < 12


def test_near_blades_shade_the_ground_and_far_ones_are_not_asked_to(wide):
    assert [each.levels[0][0].material.casts_shadows for each in wide] == [True, False, False]


def test_plain_viewers_get_tufts_on_the_ground_which_our_renderers_leave_out():
    *drawn, tufts = grown(ground(8), where=lambda x, y, z: x < 0)
    x, y, z = tufts.instances.records["position"].T
    assert len(x) == pytest.approx(32 * 100 / 9, rel=0.1) and x.max() < 0.1
    assert np.abs(y - hillside(x, z)).max() < 0.03
    asset = Asset(*drawn, tufts)
    files = packed(asset, "lawn")
    assert len(files.manifest.scatters) == 3
    assert [each.entry.name for each in files.runtime.fields] == ["grass", "grass_far"]
    assert layout_for(asset).scatters == tuple(drawn)


def test_snow_on_the_ground_buries_the_grass_as_the_weather_spreads_it(gl):
    part = ground(8, shape=flat)
    part = part.replace(material=part.material.replace(layers=[assetgen.Snow(amount=0)]))
    field = Asset(*grown(part), shot=Shot((0, 1.5, 3), (0, 0, 0)))
    clear, snowy = (
        picture(field.replace(weather=Weather(cover=each)), backdrop=False) for each in (0, 1)
    )
    blue = [each[each[..., 3] == 1, 2].mean() for each in (clear, snowy)]
    assert snowy[..., 3].mean() < 0.7 * clear[..., 3].mean() and blue[1] > blue[0] + 0.05


def test_season_and_style_reach_the_blades(gl):
    def made(**shared):
        layer = geometry.Layer("grass", stored=False, **LAWN)
        return geometry.plant(Random(1), Asset(ground(8, shape=flat)), [layer], **shared)

    def redness(scatters):
        seen = picture(Asset(*scatters, shot=Shot((0, 1, 3), (0, 0, 0))), backdrop=False)
        red, green, _ = seen[seen[..., 3] == 1, :3].mean(axis=0)
        return red / green

    summer = redness(made())
    assert redness(made(season="autumn")) > summer + 0.15
    blade = assetgen.make("grass_strand", settings={"style": "lowpoly"})
    faceted = grown(ground(8, shape=flat), plants=blade)
    assert blades(faceted[0], (0, 2, 0)).shape[1] == 3
    assert redness(faceted) == pytest.approx(summer, abs=0.1)


def test_nothing_grows_against_the_rules_or_beyond_the_ground(gl):
    scatter, *_ = grown(
        ground(6, at=(300, 0, -200)), where=lambda x, y, z: (x < 300) + 0.4 * (x > 301)
    )
    x, _, z = roots_of(blades(scatter, (300.5, 5.5, -200))).T
    assert x.min() > 297 and x.max() < 303 and np.abs(z + 200).max() < 3
    assert not ((x > 300) & (x < 301)).any()
    full, thin = ((np.abs(x - middle) < 0.75).sum() for middle in (299, 302))
    assert thin / full == pytest.approx(0.4, abs=0.06)


def test_ground_under_ground_gets_stored_copies_and_no_blade_hangs_between(gl):
    top = ground(4, at=(0, 3, 0), name="ground_island", shape=flat)
    under = top.mesh.replace(
        positions=top.mesh.positions - (0, 0.3, 0),
        triangles=top.mesh.triangles[:, ::-1],
        normals=-top.mesh.normals,
    )
    placed, _, _, stored = grown(ground(12, shape=flat), top, Part(under, name="ground_underside"))
    x, y, z = stored.instances.records["position"].T
    assert np.abs(y).max() < 0.1 and np.abs([x, z]).max() < 2.3
    assert len(y) == pytest.approx(1600, rel=0.15)
    x, y, z = roots_of(blades(placed, (2, 4.5, 0))).T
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
    material = assetgen.load_bundle(tmp_path / "km").materials[0]
    assert material.surface == asset.materials[0].surface
    assert np.array_equal(material.maps["land"].pixels, asset.materials[0].maps["land"].pixels)


def test_dress_takes_it_as_a_setting_and_apply_refuses_it(tmp_path):
    rules = tmp_path / "lawn.toml"
    rules.write_text(f'[[layer]]\nname = "grass"\nplants = "{BLADE}"\ndensity = 500\n')
    store(tmp_path / "level", packed(Asset(ground(20)), "level"), False)
    options = {"settings": {"grass.stored": "false"}, "out": tmp_path, "preview": False}
    near, far, _ = assetgen.load_bundle(
        assetgen.dress(tmp_path / "level", rules, **options).folder
    ).scatters
    assert len(near.instances) + len(far.instances) < 1000
    assert near.levels[0][0].material.surface.spacing == pytest.approx(
        (1.25 / 500) ** 0.5, rel=0.03
    )
    with pytest.raises(AssetgenError, match="Use dress"):
        applicable("meadow")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"rows": 2}, "rows is only for stored plants"),
        ({"density": None, "count": 9}, "count is only for stored plants"),
        ({"plants": "fern(size=64)"}, "needs one blade of grass"),
        ({"plants": f"{BLADE}, fern"}, "takes one plant"),
        ({"min_height": 100}, "Nothing can grow"),
    ],
)
def test_what_it_cannot_do_is_refused(keys, message):
    with pytest.raises(AssetgenError, match=message):
        grown(ground(4), **keys)


@pytest.mark.parametrize("effect", ["moss", "grid"])
def test_an_effect_that_is_applied_to_the_level_leaves_its_blades_whole(gl, tmp_path, effect):
    lawn = Asset(ground(8), *grown(ground(8)), shot=Shot((0, 4.5, 3), (0, 3, 0)))
    store(tmp_path / "lawn", packed(lawn))
    bare = {"moss.amount": 0} if effect == "moss" else {}
    worn = assetgen.apply(effect, tmp_path / "lawn", settings=bare, out=tmp_path, preview=False)
    after = assetgen.load_bundle(worn.folder).replace(parts=lawn.parts)
    assert np.abs(picture(after, mode="unlit") - picture(lawn, mode="unlit")).mean() < 0.002


def test_a_block_out_leaves_it_out(grass):
    assert not geometry.blocked_out(Asset(ground(), grass)).scatters


def test_blades_too_small_for_the_grounds_precision_are_refused():
    with pytest.raises(AssetgenError, match=r"too small for ground \d+ m across. Raise scale"):
        grown(ground(8), scale=1e-6)
