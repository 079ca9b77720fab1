"""The baked grid beside the real shader."""

import numpy as np
import pytest

from assetgen import Asset, Grid, Material, Part, check, geometry, load_bundle
from assetgen.bakes.looks import look_of
from assetgen.core import colours
from assetgen.formats.gltf.glb import GlbReader
from tests.bundle.samples import packed, save
from tests.shader import picture
from tests.sheets import ball, plain_view


@pytest.mark.parametrize(
    "mesh",
    [geometry.ramp(2, 1.3, 2.2), geometry.stairs(2, 1.3, 2.2, 3), geometry.cylinder(2.3, 1.2)],
    ids=["ramp", "stairs", "cylinder"],
)
@pytest.mark.parametrize(
    "controls",
    [
        {"space": "object", "cell_size": (0.5,) * 3, "major_every": 3, "major_thickness": 0.14},
        {"space": "world", "cell_size": (0.7, 0.65, 0.75)},
    ],
)
def test_baked_lines_lie_where_the_shader_draws_them(gl, mesh, controls):
    grid = Grid(thickness=0.06, line_colour="#ffff00c0", **controls)
    part = Part(mesh, Material(grid), "piece", (-3.2, 0.4, 7.1))
    view = {"mode": "unlit", "backdrop": False, "azimuth": 40, "elevation": 35, "size": (300, 300)}
    live, baked = picture(Asset(part), **view), plain_view(part, look_of(part), **view)
    inside = live[..., 3] == 1
    assert np.corrcoef(live[inside, 0], baked[inside, 0])[0, 1] > 0.93
    assert live[inside].mean(axis=0) == pytest.approx(baked[inside].mean(axis=0), abs=0.02)


def test_shared_vertices_are_split_between_planes():
    mesh = look_of(Part(ball(), Material(Grid()))).mesh
    assert (mesh.positions[mesh.triangles] == ball().positions[ball().triangles]).all()
    in_image, in_space = (
        np.linalg.norm(np.diff(table[mesh.triangles], axis=1), axis=2)
        for table in (mesh.uvs, mesh.positions)
    )
    assert (in_image <= in_space + 1e-6).all()


def test_a_transparent_grid_has_no_dark_fringe():
    grid = Grid(transparent=True, thickness=0.001, line_colour="#ff8000")
    look = look_of(Part(ball(), Material(grid)))
    assert (look.alpha, look.double_sided, look.unlit) == ("BLEND", True, True)
    assert (look.texture.pixels[..., :3] == (255, 128, 0)).all()
    assert look.texture.alpha.mean() / 255 == pytest.approx(0.002, rel=0.02)


@pytest.mark.parametrize(("azimuth", "normal"), [(0, (0, 0, 1)), (90, (1, 0, 0))])
def test_vertex_colours_hold_the_shading(gl, azimuth, normal):
    grid = Grid(thickness=0, background_colour="#ffffff", shading=0.7)
    part = Part(geometry.box(1, 1, 1), Material(grid))
    live = picture(Asset(part), azimuth=azimuth, elevation=0, mode="unlit")[80, 80, 0]
    look = look_of(part)
    baked = look.vertex_colours[look.mesh.normals @ normal > 0.9]
    assert np.abs(baked - colours.to_linear(live)).max() < 0.01


@pytest.mark.parametrize("mesh", [geometry.box(2, 1, 3), ball()], ids=["box", "ball"])
def test_the_glb_counts_cells_from_the_worlds_origin(tmp_path, mesh):
    cell, at = np.array([0.7, 0.4, 1.1]), (-3.2, 0.3, 7.1)
    grid = Grid(space="world", cell_size=cell, major_every=0, shading=0.5)
    asset = Asset(Part(mesh, Material(grid), "piece", at))
    glb = GlbReader.decode((save(tmp_path, asset) / "plant.glb").read_bytes())
    (primitive,) = glb.document["meshes"][0]["primitives"]
    table = {key: glb.accessor(index) for key, index in primitive["attributes"].items()}
    texture = glb.document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
    uvs = table["TEXCOORD_0"] * texture["extensions"]["KHR_texture_transform"]["scale"]
    cells = (table["POSITION"] + at) / cell
    for normal, wanted in ((1, cells[:, [0, 2]]), (2, cells[:, :2] * (1, -1))):
        off = (uvs - wanted)[np.abs(table["NORMAL"][:, normal]) > 0.9]
        assert np.abs(off - off.round()).max() < 1e-4

    assert packed(asset).manifest.model.vertices == len(uvs) == len(table["COLOR_0"])
    assert check(tmp_path).ok
    loaded = load_bundle(tmp_path)
    back = loaded.parts[0].mesh
    assert np.array_equal(back.positions[back.triangles], mesh.positions[mesh.triangles])
    assert packed(loaded).files == packed(asset).files
