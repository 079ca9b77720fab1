from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from assetgen import (
    Asset,
    AssetgenError,
    Foliage,
    Light,
    Material,
    Part,
    Plain,
    Snow,
    Texture,
    Water,
    geometry,
    impostor,
    make,
)
from assetgen.bakes.looks import look_of
from assetgen.bundle.checks.measures import measure_asset
from assetgen.preview.layouts import layout_for
from assetgen.renderer.layout import Placement
from tests.shader import picture

# Azimuths and elevations, on pictures of the atlas and between them.
SIDES = ((0, 3), (52, 12), (130, 35), (200, 20), (290, 60), (20, 89))


def board(tint, z=0.0):
    return Part(geometry.crossed_cards(planes=1), Material(Plain(tint=tint)), at=(0, 0, z))


@cache
def tree(species="oak", **settings):
    return make("tree", seed=2, settings={"species": species} | settings)


def from_afar(parts, last, pixels=128, **view):
    """The mesh and its impostor, each about this many pixels high from the side."""
    points = np.concatenate([part.mesh.positions for part in parts])
    # The camera fits the picture to what it sees, so one size would enlarge a spire from above.
    up = np.radians(view.setdefault("elevation", 5))
    spans = np.ptp(points @ [[1, 0], [0, np.cos(up)], [0, np.sin(up)]], axis=0)
    side = int(1.15 * pixels * min(spans.max() / np.ptp(points, axis=0).max(), 1))
    # As in a picture of 1080 rows and 45 degrees. Fog would hide a difference in colour.
    light = view.pop("light", Light()).replace(fog=0, mist=0)
    whole = replace(layout_for(Asset(*parts)), field_of_view=side / 24, light=light)
    return [
        picture(
            replace(
                whole, placements=[p for p in layout_for(Asset(*each)).placements if p.part in each]
            ),
            size=(side, side),
            backdrop=False,
            **view,
        )
        for each in (parts, last)
    ]


def mean_colour(rgba):
    return 255 * np.average(rgba[..., :3].reshape(-1, 3), axis=0, weights=rgba[..., 3].ravel())


def assert_alike(whole, flat):
    # A thin crown is up to 8% out in software GL, and a GPU moves that by another 3%.
    assert flat[..., 3].sum() == pytest.approx(whole[..., 3].sum(), rel=0.12)
    assert mean_colour(flat) == pytest.approx(mean_colour(whole), abs=8)


@pytest.mark.parametrize(
    ("species", "season"),
    [
        ("oak", "summer"),
        ("pine", "summer"),
        ("birch", "autumn"),
        ("willow", "summer"),
        ("palm", "summer"),
        ("oak", "winter"),
        ("spruce", "winter"),
    ],
)
@pytest.mark.slow
def test_it_has_the_trees_area_and_colour_from_any_side_or_above(gl, species, season):
    made = tree(species, season=season)
    for azimuth, elevation in SIDES:
        whole, flat = from_afar(made.parts, made.lods[-1], azimuth=azimuth, elevation=elevation)
        assert_alike(whole, flat)
        alphas = np.stack([whole[..., 3], flat[..., 3]])
        # Bare twigs are too fine to land on the same pixels.
        least = 0.4 if (species, season) == ("oak", "winter") else 0.68
        assert alphas.min(axis=0).sum() / alphas.max(axis=0).sum() > least


@pytest.mark.slow
def test_it_follows_the_sun(gl):
    made, brightness = tree(season="summer"), []
    for light in (Light.preset("noon"), Light.preset("dusk"), Light.preset("overcast")):
        # With the sun behind the camera, and ahead of it.
        for azimuth in (light.sun_azimuth, light.sun_azimuth + 180):
            whole, flat = from_afar(made.parts, made.lods[-1], azimuth=azimuth, light=light)
            assert_alike(whole, flat)
            brightness.append(mean_colour(whole)[1])
    assert np.ptp(brightness) > 20


@pytest.mark.slow
def test_its_pictures_blend_as_the_camera_goes_round(gl):
    made = tree(season="summer")
    layout = replace(layout_for(Asset(*made.lods[-1])), field_of_view=8)
    turning = [
        picture(layout, azimuth=azimuth, elevation=4, size=(96, 96), backdrop=False)[..., 3]
        for azimuth in range(20)
    ]
    steps = np.abs(np.diff(turning, axis=0)).sum(axis=(1, 2))
    assert steps.max() < 0.45 * np.abs(turning[0] - turning[-1]).sum()


def test_it_bends_with_the_trunk(gl):
    gale = {"wind.lean": 0.8, "wind.trunk_sway": 1}
    shifts = []
    for settings in ({"wind.max_bend": 0}, gale):
        made = tree("pine", size=256, **settings)
        shown = from_afar(made.parts, made.lods[-1], azimuth=0)
        tops = [each[: len(each) // 2, :, 3].sum(0) for each in shown]
        shifts.append([np.average(range(len(top)), weights=top) for top in tops])
    whole, flat = np.diff(shifts, axis=0)[0]
    assert whole > 1
    assert flat == pytest.approx(whole, rel=0.4)


def test_a_mesh_that_was_moved_draws_as_a_copy_in_that_place_does(gl):
    (last,) = tree(size=128, triangles=1500).lods[-1]
    poses = geometry.poses(at=[(9, 1, -4), (-20, 0, 3)], turn=[70, 200], scale=[0.5, 2])
    poses[1, :3, :3] = poses[1, :3, :3] @ [[0.96, -0.28, 0], [0.28, 0.96, 0], [0, 0, 1]]
    merged = last.replace(mesh=geometry.transform(last.mesh, poses))
    whole = layout_for(Asset(merged))
    shown = [
        picture(replace(whole, placements=[each]), size=(96, 96), backdrop=False, time=1)
        for each in (Placement(merged), Placement(last, poses))
    ]
    assert shown[0][..., 3].sum() > 100
    assert np.abs(shown[0] - shown[1]).mean() < 2e-3


@pytest.mark.parametrize("size", [64, 131, 300])
def test_it_is_one_quad_and_passes_the_checks(size):
    last = impostor(tree(size=128, triangles=1500).parts, size=size)
    assert len(last.mesh.positions) == 4
    assert size / 2 < max(last.material.texture.pixels.shape) <= size
    assert [each for each in measure_asset(Asset(last)) if not each.ok] == []


@pytest.mark.parametrize("order", [1, -1])
def test_the_nearer_part_hides_the_further(order):
    last = impostor([board("#ff0000", 0.1), board("#0000ff")][::order], size=256)
    pixels = last.material.texture.pixels
    (left, bottom), _, (right, top), _ = (last.mesh.uvs * pixels.shape[1::-1]).astype(int)
    inside = pixels[top + 2 : bottom - 2, left + 2 : right - 2]
    assert (inside == (255, 0, 0, 255)).all()
    assert last.material.wind is None


def test_plain_viewers_get_crossed_cards_that_face_all_four_ways():
    (last,) = tree(size=128, triangles=1500).lods[-1]
    look = look_of(last, skin_size=32)
    (skin,) = look.skins
    corners = np.concatenate([mesh.positions[mesh.triangles] for mesh in (last.mesh, skin.mesh)])
    faces = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    ways = {tuple(np.rint(face / np.linalg.norm(face))) for face in faces}
    assert ways == {(1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1)}
    assert (look.alpha, skin.alpha, look.double_sided) == ("MASK", "MASK", False)
    assert 0.1 < (skin.texture.alpha > 255 * skin.alpha_clip).mean() < 0.7


def painted_colour(asset):
    return mean_colour(asset.lods[-1][0].material.texture.pixels / 255)


def test_a_tint_on_the_leaves_reaches_it_once():
    usual = tree(size=128, triangles=1500)
    red = tree(size=128, triangles=1500, **{"foliage.tint": "#ff2020"})
    assert painted_colour(red)[1] < 0.6 * painted_colour(usual)[1]
    on_all = usual.with_materials(lambda m: m.replace(surface=m.surface.replace(tint="#ff2020")))
    on_all = on_all.with_materials(lambda material: material.replace(name="again"))
    assert on_all.lods[-1][0].material.surface.tint == "#ff2020"
    assert (painted_colour(on_all) == painted_colour(usual)).all()


def test_snow_on_leaves_stays_a_layer_and_snow_on_wood_is_painted():
    leaves, wood = tree(size=128, triangles=1500).parts

    def snowy(part):
        return part.replace(material=part.material.replace(layers=[Snow(amount=1)]))

    bare, on_wood, on_both = (
        impostor(parts, size=128).material
        for parts in ([leaves, wood], [leaves, snowy(wood)], [snowy(leaves), snowy(wood)])
    )
    assert (on_wood.layers, on_both.layers) == ((), (Snow(amount=1),))
    assert np.array_equal(on_both.texture.pixels, bare.texture.pixels)
    assert on_wood.texture.pixels.sum() > bare.texture.pixels.sum()


def test_bad_input_is_named():
    mesh = geometry.crossed_cards()
    clear = Part(mesh, Material(Foliage(), Texture(np.zeros((4, 4, 4)))))
    level = Part(replace(mesh, positions=mesh.positions * (1, 0, 1)))
    for parts, options, named in [
        ([], {}, "one or more Parts"),
        (mesh, {}, "one or more Parts"),
        (Part(mesh), {"size": 8192}, "64 to 2048"),
        (Part(mesh, Material(Water())), {}, "not water"),
        (clear, {}, "transparent"),
        (level, {}, "height"),
    ]:
        with pytest.raises(AssetgenError, match=named):
            impostor(parts, **{"size": 128} | options)
    with pytest.raises(AssetgenError, match="taken from the plant"):
        tree(size=128, triangles=1500, **{"impostor.squareness": 1})


def test_a_solid_part_too_small_for_any_sample_changes_nothing():
    speck = Part(geometry.box(1e-5, 1e-5, 1e-5), Material(Plain()), at=(0, 0.2, 0))
    alone, both = (impostor([board("#ff0000"), *more], size=128) for more in ([], [speck]))
    assert both.material.texture.alpha.mean() == pytest.approx(
        alone.material.texture.alpha.mean(), rel=0.02
    )
