"""Flat subjects seen square on, so that a test knows where each pixel lies. They need `gl`."""

import numpy as np

from assetgen import Asset, Material, Mesh, Part, geometry
from assetgen.core import colours
from assetgen.meshes.grid import grid_triangles
from assetgen.renderer.framing import corners
from assetgen.renderer.layout import Layout, Placement
from assetgen.renderer.view import View
from tests.shader import picture


def sheet(side, normal=(0, 0, 1)):
    """A square about the origin that faces +Z, with UVs 0 to 1. Its normals may lie."""
    at = np.array([[-1, -1, 0], [1, -1, 0], [-1, 1, 0], [1, 1, 0]]) / 2
    return Mesh(at * side, grid_triangles(1, 1), [normal] * 4, at[:, :2] * (1, -1) + 0.5)


def ball(rows=24):
    """A unit sphere with latitude and longitude for UVs."""
    u, v = np.meshgrid(np.linspace(0, 1, 2 * rows + 1), np.linspace(0.999, 0.001, rows + 1))
    ring, turn = np.sin(np.pi * v), 2 * np.pi * (u - 0.5)
    at = np.stack([ring * np.sin(turn), np.cos(np.pi * v), ring * np.cos(turn)], -1).reshape(-1, 3)
    return Mesh(at, grid_triangles(rows, 2 * rows), at, np.stack([u, v], -1).reshape(-1, 2))


def facing(mesh, material, *, span=2.0, pose=None, side=200, mode="unlit", **view):
    """The picture from +Z of about `span` metres, and the X of its columns on the plane Z = 0."""
    from assetgen.renderer.scene import Scene

    material = material if isinstance(material, Material) else Material(material)
    placement = Placement(Part(mesh, material), geometry.poses() if pose is None else pose)
    subject = corners(np.array([[-1, -1, 0], [1, 1, 0]]) * span / 2)
    layout = Layout([placement], subject, 0, 0)
    camera = Scene(layout, View(size=(side, side))).uniforms()
    x = ((np.arange(side) + 0.5) / side * 2 - 1) * camera["u_lens"][0]
    pixels = picture(layout, size=(side, side), mode=mode, backdrop=False, **view)
    return pixels, x * camera["u_camera_pose"][2, 3]


def linear(pixels):
    return colours.to_linear(pixels[..., :3])


def plain_view(part, look, **view):
    """The picture of a look, drawn as a viewer without our shaders would."""
    mesh = look.mesh or part.mesh
    uvs = mesh.uvs * look.uv_scale + look.uv_offset
    mesh = Mesh(mesh.positions, mesh.triangles, mesh.normals, uvs)
    material = Material(texture=look.texture, normal_map=look.normal_map)
    return picture(Asset(Part(mesh, material, part.name, part.at)), **view)
