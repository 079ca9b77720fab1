"""The cover's guarantees, read from rendered pixels."""

from dataclasses import replace

import numpy as np
import pytest

from assetgen import Coverage, Material, Texture, geometry
from assetgen.core import colours
from tests.sheets import ball, facing, linear, sheet

pytestmark = pytest.mark.usefixtures("gl")

NOISE = Texture(np.random.default_rng(0).random((16, 16)), "mask", tiles=True)
BUMPS = Texture(np.full((2, 2, 3), (0.5, 0.8, 0.9)), "normal", tiles=True)
RAMP = Texture(np.dstack([*np.meshgrid(*[np.linspace(0, 1, 64)] * 2), np.eye(64)]), tiles=True)


def amounts(cover, normal_map=None, mask=NOISE, **view):
    """The cover and the world normal of each pixel that lies well inside a ball."""
    material = Material(cover, normal_map=normal_map, maps={"mask": mask})
    amount, _ = facing(ball(), material, mode="coverage", side=100, **view)
    normals, _ = facing(ball(), Material(), mode="normals", side=100, **view)
    inside = (normals[..., 3] == 1) & (normals[..., 2] > 0.65)
    return amount[inside, 0], normals[inside, :3] * 2 - 1


def assert_formula(amount, normals, direction, intensity):
    d = normals @ direction
    expected = np.where(d < 1 - intensity, 0, d.clip(0, 1))
    clear = np.abs(d - (1 - intensity)) > 0.03 * np.linalg.norm(direction)
    assert expected.max() > 0.5
    assert np.abs(amount - expected)[clear].max() < 0.02


@pytest.mark.parametrize(
    ("direction", "intensity"),
    [((0, 1, 0), 1), ((0, 1, 0), 0.4), ((0, 2.5, 0), 0.3), ((-0.6, -0.3, 0.5), 0.7)],
)
def test_it_matches_the_formula(direction, intensity):
    cover = Coverage(direction=direction, intensity=intensity, softness=0, break_up=0)
    assert_formula(*amounts(cover, BUMPS), direction, intensity)


@pytest.mark.parametrize("soft", [0, 1])
@pytest.mark.parametrize(("direction", "intensity"), [((0, 5, 0), 0), ((0, 0, 0), 1)])
def test_no_intensity_or_no_direction_covers_nothing(direction, intensity, soft):
    cover = Coverage(direction=direction, intensity=intensity, softness=soft, break_up=soft)
    assert not amounts(cover, BUMPS)[0].any()


def test_the_cover_stays_on_top_of_a_turned_and_stretched_object():
    cos, sin = np.cos(2.2), np.sin(2.2)
    pose = np.eye(4)
    pose[:2, :2] = np.array([[cos, -sin], [sin, cos]]) * (1.1, 0.5)
    material = Material(Coverage(intensity=0.6, softness=0, break_up=0))
    posed, _ = facing(ball(), material, mode="coverage", pose=pose[None])
    normals, _ = facing(geometry.transform(ball(), pose), Material(), mode="normals")
    inside = (normals[..., 3] == 1) & (normals[..., 2] > 0.7)
    assert_formula(posed[inside, 0], normals[inside, :3] * 2 - 1, (0, 1, 0), 0.6)


def test_softness_is_the_width_of_the_edge():
    amount, normals = amounts(Coverage(intensity=0.5, softness=0.4, break_up=0))
    d = normals[:, 1]
    partly = d[(amount > 0.003) & (amount < d - 0.008)]
    assert (partly.min(), partly.max()) == pytest.approx((0.3, 0.7), abs=0.05)


@pytest.mark.parametrize("level", [0.0, 1.0])
def test_the_mask_moves_the_edge(level):
    mask = Texture(np.full((2, 2), level), "mask", tiles=True)
    amount, normals = amounts(Coverage(intensity=0.5, softness=0, break_up=0.4), mask=mask)
    assert normals[amount > 0, 1].min() == pytest.approx(0.5 - 0.4 * (level - 0.5), abs=0.02)


def test_with_break_up_the_cover_settles_on_bumps_that_face_it():
    material = Material(Coverage(break_up=1, softness=0), normal_map=BUMPS)
    pixels, _ = facing(sheet(4), material, mode="coverage")
    assert pixels[100, 100, 0] == pytest.approx(0.6, abs=0.01)


def test_colour_is_mixed_by_the_amount():
    cover = Coverage(direction=(0, 0, 0.3), main_tint="#ff0000", overlay_tint="#0000ff")
    assert linear(facing(sheet(4), cover)[0])[100, 100] == pytest.approx((0.7, 0, 0.3), abs=0.01)


@pytest.mark.parametrize("mapping", ["uvs", "triplanar", "no uvs"])
@pytest.mark.parametrize("layer", ["main", "overlay"])
def test_each_texture_has_its_own_tiling_and_offset(layer, mapping):
    placing = {f"{layer}_tiling": (2, 0.5), f"{layer}_offset": (0.25, 0.1)}
    direction = (0, 0, (layer == "overlay" and 2) or 0)
    cover = Coverage(direction=direction, triplanar=mapping == "triplanar", **placing)
    mesh = replace(sheet(4), uvs=None) if mapping == "no uvs" else sheet(4)
    pixels, x = facing(mesh, Material(cover, RAMP, maps={"overlay": RAMP}))
    along = x / 4 + 0.5 if mapping == "uvs" else x
    for seen, uv in ((pixels[9, :, 0], along * 2 + 0.25), (pixels[:, 9, 1], along * 0.5 + 0.1)):
        clear = np.abs(uv % 1 - 0.5) < 0.4
        assert np.abs(colours.to_linear(seen) - colours.to_linear(uv % 1))[clear].max() < 0.02
