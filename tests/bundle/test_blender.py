"""Blender's own importer and Cycles. On demand: see docs/development.md."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial import KDTree

from assetgen import Asset, Foliage, Material, Mesh, Part, Texture, build, load_bundle
from assetgen.bundle.models import write as gltf_write
from tests.bundle import samples

pytestmark = pytest.mark.blender

TO_Y_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])


def imported(file, *options):
    python = os.environ.get("BLENDER_PYTHON") or pytest.fail("Set BLENDER_PYTHON.")
    script = Path(__file__).with_name("in_blender.py")
    subprocess.run([python, script, file.resolve(), *options], check=True)
    with np.load("arrived.npz") as found:
        return dict(found)


def built(recipe, **settings):
    settings = samples.small(recipe) | settings
    return build(recipe, settings=settings, name="prés 2", preview=False).folder / "prés 2.glb"


def matched(found, mesh):
    """Our vertex for each of Blender's corners, which must lie on it."""
    u, v = found["uvs"][0].T
    theirs = np.c_[found["positions"] @ TO_Y_UP, u, 1 - v]
    gaps, rows = KDTree(np.c_[mesh.positions, mesh.uvs]).query(theirs)
    assert gaps.max() < 1.1 * gltf_write.BACK_FACE_GAP
    return rows


def test_a_lod_finds_its_images_in_the_bundle():
    folder = samples.save(Path("kit é"), samples.kit())
    found = imported(folder / "lods/plant_LOD1.glb")
    assert sorted(found["image_widths"]) == [8, 64]


@pytest.mark.parametrize("windmap_set", [1, 2])
@pytest.mark.parametrize("recipe", ["grass_card", "grass_strand"])
def test_the_windmaps_v_is_the_weight(recipe, windmap_set):
    file = built(recipe, windmap_set=windmap_set)
    found, mesh = imported(file), load_bundle(file.parent).parts[0].mesh
    rows, uvs = matched(found, mesh), found["uvs"]
    weight = mesh.sway.weight[rows]
    assert weight.min() == 0 and weight.max() > 0.8
    assert found["maps"][windmap_set] == f"UVMap.00{windmap_set}"
    assert uvs[windmap_set] == pytest.approx(np.c_[weight, weight], abs=1e-6)
    rest = np.hstack(uvs[windmap_set + 1 :] * (1, -1) + (0, 1))
    assert rest == pytest.approx(mesh.channels()[rows, 2:], abs=1e-6)
    assert np.array_equal(uvs[windmap_set - 1], uvs[0])


def test_the_wind_plays_and_loops(gl):
    frames = imported(built("grass_card", animate=True), "--play")["frames"]
    travel = np.ptp(frames, axis=0).max(axis=1)
    assert travel[frames[0, :, 2] < 1e-3].max() < 1e-3
    assert travel.max() > 0.02
    assert frames[-1] == pytest.approx(frames[0], abs=1e-5)


def test_a_metre_is_a_unit_and_z_is_up():
    found = imported(samples.save(Path("plant"), Asset(Part(samples.strip()))) / "plant.glb")
    assert np.array_equal(found["matrices"], [np.eye(4)])
    assert found["positions"].min(axis=0) == pytest.approx((0, 0, 0))
    assert found["positions"].max(axis=0) == pytest.approx((1, 0, 1))


@pytest.mark.parametrize("recipe", ["grass_card", "rock"])
def test_custom_normals_arrive(recipe):
    file = built(recipe)
    found, mesh = imported(file), load_bundle(file.parent).parts[0].mesh
    rows = matched(found, mesh)

    def degrees_off(normals):
        return np.degrees(np.arccos(np.sum(normals * mesh.normals[rows], axis=1).clip(-1, 1))).max()

    assert degrees_off(found["normals"] @ TO_Y_UP) < 1
    assert degrees_off(Mesh(mesh.positions, mesh.triangles).normals[rows]) > 10


@pytest.mark.parametrize("recipe", ["grass_card", "rock"])
def test_one_lod_shows_and_no_collider(recipe):
    file = built(recipe)
    manifest = json.loads(file.with_name("manifest.json").read_bytes())
    assert manifest["lods"] and (manifest["collider"] or recipe != "rock")
    for level in (manifest["model"], manifest["lods"][-1]):
        found = imported(file.parent / level["file"])
        assert found["shown"].tolist() == [True]
        assert found["faces"] == level["triangles"]


@pytest.mark.parametrize("clip", [0.3, 0.7])
def test_alpha_is_clipped_at_the_materials_value(clip):
    ramp = np.full((64, 64, 4), 255, np.uint8)
    ramp[..., 3] = np.linspace(0, 255, 64)
    material = Material(Foliage(alpha_clip=clip, flip_back_faces=False), Texture(ramp))
    asset = Asset(Part(samples.strip(), material, at=(-0.5, 0, 0)))
    found = imported(samples.save(Path("plant"), asset) / "plant.glb", "--render")
    assert found["culled"]
    front, behind = found["views"][:, 48, :, 3]
    across = np.linspace(0, 1, 96)
    for alpha in (front, behind[::-1]):
        assert alpha[across < clip - 0.03].max() == 0
        assert alpha[across > clip + 0.03][:-2].min() > 0.99


def test_cycles_lights_copied_back_faces_from_both_sides(monkeypatch):
    def greens(**settings):
        views = imported(built("grass_card", size=256, **settings), "--render")["views"]
        return views[..., 1].sum(axis=(1, 2)) / views[..., 3].sum(axis=(1, 2))

    # The card itself hides half the sky that an up normal faces.
    lit = greens()
    assert lit == pytest.approx(greens(normals="true") / 2, rel=0.15)
    monkeypatch.setattr(gltf_write, "BACK_FACE_GAP", 0)
    assert greens().min() < 0.6 * lit.min()
