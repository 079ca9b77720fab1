"""Fields, judged on real renders."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from PIL import Image

import assetgen
from assetgen import Asset, Foliage, Material, Part, Plain, Random, Scatter, Wind, geometry
from assetgen.asset import Instances
from assetgen.asset.instances import RECORD
from assetgen.core.arrays import unit
from assetgen.preview.layouts import layout_for
from assetgen.renderer import framing
from assetgen.renderer.layout import Placement
from assetgen.renderer.view import Camera, View

pytestmark = pytest.mark.usefixtures("gl")

GREEN = Material(Foliage(tint="#70b040"), wind=Wind())


def blade(segments=3, material=GREEN, bend=40):
    strand = geometry.strands(height=0.5, width=0.03, bend=bend, twist=0, segments=segments)
    return Part(geometry.blades(strand), material)


@cache
def meadow(count=24_000, side=30):
    ground = geometry.heightfield(np.zeros((2, 2)), side, side)
    levels = tuple((blade(segments),) for segments in (5, 2, 1))
    blades = Scatter(levels, geometry.scatter(Random(), ground, count=count))
    return Asset(Part(ground, Material(Plain(tint="#808080"))), blades)


def scene_of(layout, eye, at=(0, 0, 0), backdrop=False, mode="shaded", **camera):
    from assetgen.renderer.scene import Scene

    view = View((320, 240), mode, camera=Camera(**camera), supersample=False, backdrop=backdrop)
    scene = Scene(layout, view, repeats=True)
    scene.camera.znear = 0.05
    scene.pose = framing.looking(unit(np.subtract(eye, at)), eye)
    return scene


def renderer():
    from assetgen.renderer.context import context

    return context().current_renderer()


def shot(*scene, **options):
    return renderer().frame(scene_of(*scene, **options)) / 255


def bare(asset):
    return replace(layout_for(asset), placements=[])


def one(part, **fields):
    records = np.zeros(1, RECORD)
    for name, value in ({"rotation": (0, 0, 0, 32767), "scale": 1, "tint": 128} | fields).items():
        records[name] = value
    return layout_for(Asset(Scatter(((part,),), Instances(records, np.array([0, 1])))))


def test_copies_stand_where_their_matrices_put_them():
    (rock,) = assetgen.make("rock").parts
    part = Part(rock.mesh, Material(Plain()))
    ground = geometry.heightfield(np.zeros((2, 2)), 8, 8)
    instances = geometry.scatter(Random(), ground, count=9)
    layout = layout_for(Asset(Scatter(((part,),), instances)))
    posed = replace(layout, placements=[Placement(part, instances.matrices())], scatters=())
    ours, expected = (shot(each, (0, 8, 12), mode="normals") for each in (layout, posed))
    assert expected[..., 3].mean() > 0.05
    assert np.abs(ours - expected).mean() < 1e-4


def test_a_copys_tint_multiplies_linear_colour():
    part = blade(material=Material(Foliage(root_blend=0)))
    picture = shot(one(part, tint=(128, 64, 16, 0)), (0, 0.3, 1), (0, 0.3, 0), mode="unlit")
    assert np.allclose(picture[picture[..., 3] == 1, :3].mean(axis=0), (1, 0.735, 0.39), atol=0.01)


def test_a_blade_keeps_over_half_its_width_from_every_side():
    layout = one(blade(material=Material(Foliage()), bend=0))
    eyes = [framing.direction(turn, 0) * 1.2 + (0, 0.25, 0) for turn in range(0, 360, 30)]
    areas = [shot(layout, eye, (0, 0.25, 0))[..., 3].sum() for eye in eyes]
    assert min(areas) > 0.55 * max(areas) > 100


def test_lod_keeps_coverage_and_brightness_at_every_distance():
    layout, drawn = bare(meadow()), []
    for lod in (-1, 0):
        picture = shot(layout, (0, 5, 15), (0, 0, 4), lod=lod)
        green = picture[..., 1] * picture[..., 3]
        bands = [each[48:].reshape(8, -1).mean(axis=1) for each in (picture[..., 3], green)]
        drawn.append((renderer().triangles_drawn, *bands))
    (few, cover, green), (many, full_cover, full_green) = drawn
    assert few < many / 4 and full_cover.min() > 0.1
    assert cover.mean() == pytest.approx(full_cover.mean(), rel=0.03)
    assert np.allclose(cover, full_cover, rtol=0.1)
    assert np.allclose(green / cover, full_green / full_cover, rtol=0.04)


def test_nothing_changes_all_at_once_as_detail_recedes(monkeypatch):
    from assetgen.renderer.field import Field

    usual, layout = Field.detail, bare(meadow())
    pictures = []
    for factor in np.geomspace(1, 2, 13):

        def receded(field, sight, factor=factor):
            detail = usual(field, sight)
            near, fine = detail.detail_distance * factor, detail.fine_distance * factor
            return replace(detail, detail_distance=near, fine_distance=fine)

        monkeypatch.setattr(Field, "detail", receded)
        pictures.append(shot(layout, (0, 3, 8))[..., 3])
    # A ring would put all of a step's change into a few rows.
    steps = np.abs(np.diff(pictures, axis=0)).reshape(12, 12, -1).mean(axis=2)[:, 1:9]
    assert steps.min() > 0 and (steps.max(axis=0) < 2.5 * steps.mean(axis=0)).all()


def test_the_far_field_holds_steadier_than_with_every_blade_drawn():
    def flicker(lod):
        first, second = (
            shot(layout_for(meadow()), (x, 14, 40), (x, 0, 0), lod=lod)[100:150, 80:240, 1]
            for x in (0, 0.025)
        )
        return np.abs(first - second).mean()

    assert 0 < flicker(-1) < 0.7 * flicker(0)


def test_far_blades_look_the_same_from_compute_shaders(monkeypatch):
    if not renderer().culls_hidden:
        pytest.skip("This GL has no compute shaders")
    pictures = []
    for computes in (False, True):
        monkeypatch.setattr(renderer(), "computes_far_leaves", computes)
        pictures.append(shot(layout_for(meadow()), (-20, 9, 20)))
    gaps = pictures[1] - pictures[0]
    assert np.abs(gaps.mean(axis=(0, 1))).max() < 0.002
    assert 0 < np.abs(gaps.reshape(60, 4, 80, 4, 4).mean(axis=(1, 3))).max() < 0.06


@pytest.mark.parametrize("eye", [(0, 1.5, 4), (13, 0.6, -2), (-20, 9, 20)])
def test_culling_changes_no_pixel(eye, monkeypatch):
    from assetgen.renderer.chunks import Chunks, Runs

    layout = layout_for(meadow())
    culled, triangles = shot(layout, eye, shadow_distance=1000), renderer().triangles_drawn

    def everything(chunks, *_, **__):
        starts, counts = np.tile([chunks.starts, chunks.counts], 3)
        levels = np.arange(3).repeat(len(chunks.starts))
        rows = np.int32([starts, starts + counts, starts, counts]).T
        return Runs(
            rows,
            np.zeros_like(levels),
            levels,
            np.tile(chunks.distances(np.array(eye, float))[0], 3),
        )

    monkeypatch.setattr(Chunks, "runs", everything)
    whole = shot(layout, eye, shadow_distance=1000)
    assert renderer().triangles_drawn > 1.3 * triangles
    # Where two blades cross, the order of drawing decides.
    assert (np.abs(whole - culled).max(axis=2) > 0.02).mean() < 1e-3


def test_shadows_end_at_their_distance_and_the_blades_beyond_are_no_brighter():
    asset, eye = meadow(12_000, 12), (0, 7, 7)
    layout = layout_for(asset)
    near, far = (shot(layout, eye, shadow_distance=metres) for metres in (0.1, 100))
    cover = shot(bare(asset), eye)[..., 3]
    assert far[cover == 0, 0].mean() < 0.93 * near[cover == 0, 0].mean()
    assert near[cover == 1, 1].mean() == pytest.approx(far[cover == 1, 1].mean(), rel=0.04)


def test_retuning_matches_a_new_scene():
    asset = meadow(2000, 4)
    red = asset.with_materials(lambda old: replace(old, surface=type(old.surface)(tint="#f00000")))
    scene = scene_of(layout_for(asset), (0, 3, 5))
    before = renderer().frame(scene)
    scene.retune(layout_for(red))
    after = renderer().frame(scene)
    assert (after != before).any()
    assert np.array_equal(after, renderer().frame(scene_of(layout_for(red), (0, 3, 5))))


def test_a_saved_field_looks_like_its_recipe(tmp_path):
    settings = {"count": 1500, "width": 4, "plants": "grass_strand:9,grass_card:1"}
    assetgen.build("grass_field", settings=settings, out=tmp_path, preview=False)
    assetgen.render("grass_field", "recipe.png", size=(240, 135), settings=settings)
    assetgen.render(tmp_path / "grass_field", "bundle.png", size=(240, 135))
    recipe, bundle = (np.asarray(Image.open(f"{name}.png"), int) for name in ("recipe", "bundle"))
    assert recipe.std() > 20 and np.abs(recipe - bundle).mean() < 0.05


def test_a_picture_too_wide_to_supersample_is_still_drawn():
    assetgen.render("grass_strand", "wide.png", size=(10_000, 20))
    assert Image.open("wide.png").size == (10_000, 20)
