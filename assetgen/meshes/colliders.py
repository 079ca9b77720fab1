"""Shapes for physics."""

from assetgen.asset import Mesh, Part
from assetgen.meshes.edit import merge


def collider_of(*parts: Part) -> Mesh:
    """One collider with exactly the shape of the parts, each where it stands."""
    return merge(*(Mesh(p.mesh.positions + p.at, p.mesh.triangles, p.mesh.normals) for p in parts))
