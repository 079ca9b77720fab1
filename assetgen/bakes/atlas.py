"""Whether a mesh's UVs can hold a bake, and whether a simpler mesh can wear the same images."""

import numpy as np

from assetgen.asset import Mesh, Part
from assetgen.bakes.coverage_shading import dot, normalised
from assetgen.bakes.raster import rasterise, signed_areas
from assetgen.core.arrays import Array

# The share of the surface that may lack texels of its own.
_SLACK = 0.005
_PROBE_SIDE = 256
_SIDE = 128
# A texel agrees if it lies within this share of the mesh's size, and faces within 45 degrees.
_REACH, _FACING = 0.1, 0.7
# The rest is what simplifying fills in, such as chipped corners.
_LEAST_AGREEING = 0.7


def sharing_atlas(lods: list[Part], finest: Mesh) -> list[Part]:
    """Those on which the same texels lie at about the same places, facing the same way."""
    if not lods or not is_atlas(finest, fine := atlas_corners(finest, finest)):
        return []
    wanted = np.full((6, _SIDE * _SIDE), np.nan, np.float32)
    pixels, values = _texels(finest, fine)
    wanted[:, pixels] = values
    reach = _REACH * np.linalg.norm(np.ptp(finest.positions, axis=0))

    def agrees(lod: Mesh) -> bool:
        coarse = atlas_corners(lod, finest)
        if coarse.min() < 0 or coarse.max() > 1 or not is_atlas(lod, coarse):
            return False
        pixels, values = _texels(lod, coarse)
        there = wanted.take(pixels, axis=1)
        near = np.linalg.norm(values[:3] - there[:3], axis=0) < reach
        facing = dot(normalised(values[3:]), normalised(there[3:])) > _FACING
        return bool(np.count_nonzero(near & facing) > _LEAST_AGREEING * len(pixels))

    return [lod for lod in lods if agrees(lod.mesh)]


def _texels(mesh: Mesh, corners: Array) -> tuple[Array, Array]:
    """The texels that the mesh covers, and (6, n) its position and normal at each."""
    table = np.hstack([mesh.positions, mesh.normals])[mesh.triangles]
    pixels, values = [np.zeros(0, np.intp)], [np.zeros((6, 0), np.float32)]
    for fragments in rasterise(corners, _SIDE, _SIDE):
        pixels.append(fragments.pixel)
        values.append(fragments.interpolated(table))
    return np.concatenate(pixels), np.hstack(values)


def atlas_corners(mesh: Mesh, finest: Mesh) -> Array:
    """Where the mesh's triangles lie in the images that are baked for `finest`."""
    low, high = uv_box(finest)
    return ((mesh.uvs - low) / (high - low))[mesh.triangles]


def uv_box(mesh: Mesh) -> tuple[Array, Array]:
    """UVs that leave the unit square are fitted into it."""
    return np.minimum(mesh.uvs.min(axis=0), 0), np.maximum(mesh.uvs.max(axis=0), 1)


def is_atlas(mesh: Mesh, corners: Array) -> bool:
    """Whether each place on the surface has its own place in the image."""
    in_image, in_space = np.abs(signed_areas(corners)), mesh.areas()
    # Also spares the rasteriser a thousand cards that each fill the image.
    if in_image.sum() > 1 + _SLACK or in_space[in_image == 0].sum() > _SLACK * in_space.sum():
        return False
    pixels = [each.pixel for each in rasterise(corners, _PROBE_SIDE, _PROBE_SIDE)]
    layers = np.bincount(np.concatenate(pixels)) if pixels else np.zeros(0)
    return bool(np.count_nonzero(layers > 1) < _SLACK * np.count_nonzero(layers))
