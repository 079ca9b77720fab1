"""Whether a simpler mesh can wear the images that were baked for a finer one."""

import numpy as np

from assetgen.asset import Mesh
from assetgen.bakes.coverage import atlas_corners, is_atlas
from assetgen.bakes.coverage_shading import dot, normalised
from assetgen.bakes.raster import rasterise
from assetgen.core.arrays import Array

_SIDE = 128
# A texel agrees if it lies within this share of the mesh's size, and faces within 45 degrees.
_REACH, _FACING = 0.1, 0.7
# The rest is what simplifying fills in, such as chipped corners.
_LEAST_AGREEING = 0.7


def shares_atlas(lod: Mesh, finest: Mesh) -> bool:
    """Whether the same texels lie at about the same places on both, facing the same way."""
    fine, coarse = atlas_corners(finest, finest), atlas_corners(lod, finest)
    if coarse.min() < 0 or coarse.max() > 1:
        return False
    if not (is_atlas(finest, fine) and is_atlas(lod, coarse)):
        return False
    wanted = np.full((6, _SIDE * _SIDE), np.nan, np.float32)
    pixels, values = _texels(finest, fine)
    wanted[:, pixels] = values
    pixels, values = _texels(lod, coarse)
    wanted = wanted[:, pixels]
    reach = _REACH * np.linalg.norm(np.ptp(finest.positions, axis=0))
    near = np.linalg.norm(values[:3] - wanted[:3], axis=0) < reach
    facing = dot(normalised(values[3:]), normalised(wanted[3:])) > _FACING
    return bool(np.count_nonzero(near & facing) > _LEAST_AGREEING * len(pixels))


def _texels(mesh: Mesh, corners: Array) -> tuple[Array, Array]:
    """The texels that the mesh covers, and (6, n) its position and normal at each."""
    table = np.hstack([mesh.positions, mesh.normals])[mesh.triangles]
    pixels, values = [np.zeros(0, np.intp)], [np.zeros((6, 0), np.float32)]
    for fragments in rasterise(corners, _SIDE, _SIDE):
        pixels.append(fragments.pixel)
        values.append(fragments.interpolated(table))
    return np.concatenate(pixels), np.hstack(values)
