"""The bake beside the real shader."""

from dataclasses import replace

import numpy as np
import pytest

import assetgen as ag
from assetgen.bakes.looks import look_of
from tests.shader import picture
from tests.sheets import ball, plain_view, sheet


def material(**controls):
    def noise(name):
        return ag.textures.noise(ag.Random().child(name), 128, octaves=1)

    def colour(name):
        return ag.Texture(np.dstack([noise(name + each) for each in "rgb"]), tiles=True)

    maps = {
        "overlay": colour("over"),
        "overlay_normal": ag.textures.normal_map(0.05 * noise("tufts"), green="down"),
        "mask": ag.Texture(noise("mask"), "mask", tiles=True),
    }
    defaults = {
        "direction": (0.3, 1.4, 0),
        "intensity": 0.5,
        "softness": 0.3,
        "main_tint": "#ff8080",
        "main_tiling": (2, 1),
        "main_offset": (0.3, 0.1),
        "overlay_tint": "#80ff80",
        "overlay_tiling": (1, 1.5),
        "overlay_offset": (0.6, 0.4),
        "mask_tiling": (2, 2),
        "bake_size": 1024,
    }
    bumps = ag.textures.normal_map(0.1 * noise("bumps"))
    return ag.Material(ag.Coverage(**defaults | controls), colour("main"), None, bumps, maps)


def assert_alike(part, mode, **view):
    view |= {"mode": mode, "backdrop": False, "size": (400, 400)}
    live, baked = picture(ag.Asset(part), **view), plain_view(part, look_of(part), **view)
    inside = live[..., 3] == 1
    error = np.abs(live - baked)[inside, :3] * 255
    assert live[inside, :3].std(axis=0).min() > 0.03
    assert error.mean() < 1.5 and np.quantile(error, 0.99) < 10


@pytest.mark.parametrize("mode", ["unlit", "normals"])
@pytest.mark.parametrize("triplanar", [False, True])
@pytest.mark.parametrize("uv_scale", [(1, 1), (-2, 1.5)], ids=["in the square", "mirrored beyond"])
@pytest.mark.slow
def test_the_bake_matches_the_shader(gl, uv_scale, triplanar, mode):
    mesh = replace(ball(), uvs=ball().uvs * uv_scale)
    assert_alike(ag.Part(mesh, material(triplanar=triplanar)), mode, azimuth=30, elevation=15)


def test_padding_hides_the_edges_of_islands():
    mesh = replace(sheet(1), uvs=sheet(1).uvs * 0.3 + 0.2)
    cover = ag.Coverage(direction=(0, 0, 2), overlay_tint="#336699", bake_size=64)
    look = look_of(ag.Part(mesh, ag.Material(cover)))
    assert (look.texture.pixels == (0x33, 0x66, 0x99)).all() and look.normal_map is None


def shared(mesh, scale):
    mesh = replace(mesh, uvs=mesh.uvs * scale)
    return ag.geometry.merge(mesh, mesh)


@pytest.mark.parametrize(
    "mesh",
    [
        replace(ball(), uvs=None),
        shared(ball(), 1),
        shared(ball(), 0.2),
        ag.geometry.merge(ball(), replace(ball(), uvs=None)),
    ],
    ids=["missing", "overlapping", "overlapping in a corner", "half missing"],
)
def test_vertices_hold_the_cover_where_uvs_cannot(mesh):
    cover = ag.Coverage(softness=0, intensity=0.55, main_tint="#ff0000", overlay_tint="#00ff00")
    look = look_of(ag.Part(mesh, ag.Material(cover)))
    amount = mesh.normals[:, 1] * (mesh.normals[:, 1] >= 0.45)
    assert look.texture is None
    assert look.vertex_colours == pytest.approx(np.c_[1 - amount, amount, 0 * amount], abs=1e-4)


def test_vertices_take_the_mean_of_detail_finer_than_they_are():
    checks = ag.Texture(np.indices((64, 64)).sum(axis=0) % 2 == 0, tiles=True)
    part = ag.Part(replace(ball(), uvs=None), ag.Material(ag.Coverage(intensity=0), checks))
    assert np.abs(look_of(part).vertex_colours - 0.5).max() < 0.01
