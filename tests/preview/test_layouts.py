from dataclasses import replace
from typing import get_args

import numpy as np
import pytest

from assetgen import Asset, Material, Part, Random, Shot, Texture, Water, geometry, make, textures
from assetgen.asset import Use
from assetgen.preview.layouts import layout_for
from assetgen.renderer.view import Camera, View
from tests.shader import picture

pytestmark = [pytest.mark.usefixtures("gl"), pytest.mark.slow]


def sample(use, seed):
    field = textures.noise(Random(seed), 32)
    if "normal" in use:
        return textures.normal_map(field * 0.3, use=use)
    return Texture(field, use, tiles=True)


def hills(side):
    return Part(geometry.heightfield(textures.noise(Random(), 17) * side / 8, side, side))


@pytest.mark.parametrize("use", get_args(Use))
def test_every_kind_of_texture_shows_in_its_scene(use):
    assets = [Asset(sample(use, seed)) for seed in (0, 1)]
    one, other = (picture(asset, size=(120, 68))[:, 40:] for asset in assets)
    assert (np.abs(one - other).max(axis=2) > 0.04).mean() > 0.01
    assert layout_for(assets[0]).moves == assets[0].moves


def test_a_colour_map_is_lit_with_its_normal_map():
    grey = Texture(np.full((4, 4, 3), 0.5), tiles=True)
    one, other = (picture(Asset(grey, sample("normal", seed)), size=(120, 68)) for seed in (0, 1))
    assert np.abs(one - other)[:, 40:].max() > 0.1


def test_only_water_on_its_own_gets_a_shore():
    water = Part(geometry.heightfield(np.zeros((2, 2)), 4, 4), Material(Water()))
    rock = Part(geometry.rock(Random()))
    assert len(layout_for(Asset(water)).placements) > 3
    assert [placement.part for placement in layout_for(Asset(water, rock)).placements] == [
        water,
        rock,
    ]


@pytest.mark.parametrize("side", [0.5, 2000])
def test_ground_is_centred_and_has_no_gap_under_its_rim(side):
    covered = picture(Asset(hills(side)), size=(160, 90), backdrop=False)[..., 3] > 0
    rows = np.flatnonzero(covered.any(axis=1))
    assert rows[0] == pytest.approx(89 - rows[-1], abs=2) and covered.mean() > 0.25
    layout = layout_for(Asset(hills(side)))
    (_, walls) = (placement.part.mesh for placement in layout.placements)
    assert walls.positions[:, 1].min() == layout.subject[:, 1].min()
    assert (np.einsum("ij,ij->i", walls.normals, walls.positions) > 0).all()


def test_a_big_asset_gets_a_finer_shadow_map():
    from assetgen.renderer.scene import Scene

    small, big = (Scene(layout_for(Asset(hills(side))), View()) for side in (1, 60))
    for scene in (small, big):
        scene.plan(rows=720)
    assert (small.shadows.size, big.shadows.size) == ((1024, 1024), (4096, 4096))


@pytest.mark.parametrize("recipe", ["water", "wind_noise", "grass_strand"])
def test_what_a_loop_keeps_between_frames_changes_no_pixel(recipe):
    from assetgen.preview.pictures import frames, still

    layout, view = layout_for(make(recipe)), View(size=(96, 54), supersample=False)
    *_, last = frames(layout, view, [0, 0.6, 1.2])
    assert np.array_equal(last, still(layout, replace(view, time=1.2)))
    assert not np.array_equal(last, still(layout, view))


def eye_in(asset, **camera):
    from assetgen.renderer.scene import Scene

    return Scene(layout_for(asset), View(camera=Camera(**camera))).pose[:3, 3]


def test_the_camera_stays_above_a_hill_and_stands_at_a_height():
    slope = Part(geometry.heightfield(np.tile([0.0, 20.0], (2, 1)), 40, 40), name="ground")
    scene = Asset(slope, shot=Shot((0, 12, 10), (0, 10, 0)))
    np.testing.assert_allclose(eye_in(scene, azimuth=-90), (-10, 12, 0), atol=1e-4)
    np.testing.assert_allclose(eye_in(scene, azimuth=90), (10, 16, 0), atol=0.05)
    np.testing.assert_allclose(eye_in(scene, azimuth=-90, height=1.7), (-10, 6.7, 0), atol=1e-4)


def test_the_camera_stays_under_a_roof():
    floor = geometry.heightfield(np.zeros((2, 2)), 40, 40)
    scene = Asset(Part(floor), Part(floor, at=(0, 3, 0)), shot=Shot((0, 1, 10), (0, 1, 0)))
    assert eye_in(scene, azimuth=30)[1] == pytest.approx(1)
    assert eye_in(scene, height=2)[1] == pytest.approx(2)
